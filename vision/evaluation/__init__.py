"""Measures the reader against labelled photos."""
