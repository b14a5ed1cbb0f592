"""Puzzles as text. Each game brings its notations; what all games share is here."""
