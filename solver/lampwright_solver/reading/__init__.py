"""Recognising what an input is, and reading its boards."""

from lampwright_solver.notation.lines import excerpt, split_lines
from lampwright_solver.reading.entries import Entry, Refusal
from lampwright_solver.reading.reader import read, read_text
from lampwright_solver.reading.strays import is_code

__all__ = ["Entry", "Refusal", "excerpt", "is_code", "read", "read_text", "split_lines"]
