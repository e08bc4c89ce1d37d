"""Sudoku Poker's working workbook. The `*_formulas` modules are the only copy of the rules outside `scoring`.

Each formula is stored with its value, because previews show that value and some programs build on it after an edit.
"""
