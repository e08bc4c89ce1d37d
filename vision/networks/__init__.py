"""From crops to boxes, corners and class probabilities."""
