"""Adds up the frames of a hand-held camera. All of it is a function of readings."""
