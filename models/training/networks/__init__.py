"""Turns scenes into training examples, trains the six networks and exports them."""
