"""From bytes to pixels and crops, and the quality of a photo."""
