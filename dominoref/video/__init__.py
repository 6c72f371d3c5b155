"""A game's video: recording a table, indexing a film, and making a film to share."""
