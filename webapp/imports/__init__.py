"""Opens the files that games are read from."""
