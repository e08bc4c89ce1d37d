"""The trained networks (`weights/`) and the code that makes them (`training/`)."""
