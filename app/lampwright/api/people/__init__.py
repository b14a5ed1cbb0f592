"""The routes of players and their groups."""
