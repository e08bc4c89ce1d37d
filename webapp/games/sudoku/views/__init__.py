"""Sudoku Poker's pages and its public route."""
