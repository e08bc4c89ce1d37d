"""The coach: hints during a game of Sudoku Poker, and the review after it."""
