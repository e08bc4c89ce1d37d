"""Draws synthetic photos of cards on tables, with the truth about each card."""
