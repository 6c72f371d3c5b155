"""The desk: it runs tournaments on this server's tables, and on those of other machines."""
