"""Score sheets. `sheet` says what is on one, and `formats` lists the ways to render it."""
