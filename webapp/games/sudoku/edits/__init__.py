"""Changes to a game of Sudoku Poker. Each takes a game and returns a `Change`."""
