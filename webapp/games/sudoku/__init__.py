"""Sudoku Poker, and Poker Squares, which is scored in the same ways."""
