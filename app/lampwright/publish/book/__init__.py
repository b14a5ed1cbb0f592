"""A book of puzzles, as the two PDFs that a print-on-demand service asks for.

These modules decide what a book holds, and hand it as data to book.typ and cover.typ.

kdp         the print service's rules
design      what the publisher chose, and the margins that follow from it
manuscript  the author's own text
sections    the order of the puzzles
lessons     the tutorial, the techniques and the hints, from the games' reasoning
rows        how many boards stand side by side
interior, cover   the two documents
"""
