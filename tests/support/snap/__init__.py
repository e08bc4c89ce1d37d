"""A third game, as small as one can be: the first to call snap twice wins."""
