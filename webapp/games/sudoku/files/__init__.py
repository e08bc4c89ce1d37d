"""Sudoku Poker in files: the sheets that are written, and the inputs that are read."""
