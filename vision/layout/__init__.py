"""Where cards lie: perspective, rows and columns, grids."""
