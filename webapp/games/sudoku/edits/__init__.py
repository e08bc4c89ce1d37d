"""The edits of Sudoku Poker. Each takes a game and returns another, and does nothing else."""
