"""Players, the solves that they own, and their groups."""
