"""Reading puzzles from text in any known format. What could mean two things is refused."""

from lampwright_solver.formats.entries import MAX_CREDIT, Entry, Item, Refusal
from lampwright_solver.formats.lines import excerpt
from lampwright_solver.formats.reading.legend import NO_LEGEND, Legend
from lampwright_solver.formats.reading.reader import NOTHING, is_code, read, read_text
from lampwright_solver.formats.squares import require_size

__all__ = [
    "MAX_CREDIT",
    "NOTHING",
    "NO_LEGEND",
    "Entry",
    "Item",
    "Legend",
    "Refusal",
    "excerpt",
    "is_code",
    "read",
    "read_text",
    "require_size",
]
