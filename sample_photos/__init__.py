"""Synthetic photos of grids, rendered from our own drawn cards; `labels.jsonl` holds their true grids."""
