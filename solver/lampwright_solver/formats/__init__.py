"""Puzzles as text: `reading`, `writing`, and the `notations` of other tools."""
