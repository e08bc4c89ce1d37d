"""XLSX. The `*_steps` modules are the only place outside `scoring` where the rules are written.

Each formula is stored with its value, because previews show that value and some programs build on it after an edit.
"""
