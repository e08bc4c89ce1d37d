"""Which card each one is, and which are in doubt."""
