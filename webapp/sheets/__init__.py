"""Score sheets. `description` says what is on one; each format renders that, and `read_back` reads them again."""
