"""What every part of the app shares: the game type, conflicts between phones, wording and files."""
