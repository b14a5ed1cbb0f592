"""Recognising what an input is, and reading its boards."""

from lampwright_solver.notation.lines import excerpt, split_lines
from lampwright_solver.reading.entries import MAX_CREDIT, Entry, Refusal
from lampwright_solver.reading.legend import NO_LEGEND, Legend
from lampwright_solver.reading.reader import read, read_text
from lampwright_solver.reading.records import read_record
from lampwright_solver.reading.strays import is_code

__all__ = [
    "MAX_CREDIT",
    "NO_LEGEND",
    "Entry",
    "Legend",
    "Refusal",
    "excerpt",
    "is_code",
    "read",
    "read_record",
    "read_text",
    "split_lines",
]
