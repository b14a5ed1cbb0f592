"""The board: bitboards, a position part-way through solving, and the rules."""
