"""Machines that meet at an MQTT broker: each publishes its tables, and a desk pairs them."""
