"""Boards as pictures, and puzzles as books."""
