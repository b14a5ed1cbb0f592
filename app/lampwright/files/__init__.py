"""Puzzles into and out of files and pipes."""
