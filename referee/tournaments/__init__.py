"""Tournaments: who meets whom, and how they stand. A match's result is a stored game's."""
