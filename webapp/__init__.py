"""The command line, the pages, the stored games and the score sheets. Nothing here is public."""
