"""A decoded photo, its crops and its quality."""
