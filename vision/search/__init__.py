"""Turns the detector's boxes into cards, and looks again wherever one may have been missed."""
