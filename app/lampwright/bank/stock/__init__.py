"""The puzzles that the bank holds: storing them, counting them by shelf, and handing them out."""
