"""Puzzles for paper and screens: pictures, books, a day's print sheet and a link's preview."""
