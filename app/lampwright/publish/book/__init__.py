"""A book of puzzles, as the two PDFs that a print-on-demand service asks for.

design      what the publisher chose, and the margins and type that follow from it
manuscript  the author's own text
sections    the order of the puzzles
lessons     the tutorial, the techniques and the hints, from the games' reasoning
flow        text and figures that run from page to page
front, boards, interior   the inside pages
artwork, cover            the cover
"""
