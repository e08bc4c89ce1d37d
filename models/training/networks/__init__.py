"""Turns scenes into training examples, trains the five networks and exports them."""
