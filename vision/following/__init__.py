"""Reads a game's table again and again, from a phone that stays where it is."""
