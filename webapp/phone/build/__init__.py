"""Builds the phone edition as static files."""
