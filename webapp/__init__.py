"""The command line, the pages, the stored games and the score sheets. docs/interface.md lists what is public."""
