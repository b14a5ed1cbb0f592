"""A book of puzzles, as the two PDFs that a print-on-demand service asks for.

These modules decide what a book holds, and hand it as data to book.typ and cover.typ.
"""
