"""Draws synthetic scenes and trains the networks on them. Needs the `train` extra; the app never imports it."""
