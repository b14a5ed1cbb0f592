"""The puzzles of janko.at: `key value` lines and a `problem`, between `begin` and `end`."""

import re
from itertools import islice

from lampwright_solver.formats.entries import Entry
from lampwright_solver.formats.lines import MAX_TYPED, Line, Lines, excerpt
from lampwright_solver.formats.squares import UNSUPPORTED, declared_size, require_declared, spell
from lampwright_solver.values import PuzzleError

# "Begin" may be a title.
OPENING = re.compile(r"\s*begin\s*$")
_NAMES = ("akari", "lightup", "light up", "bijutsukan")
_SPELLING = {"-": ".", ".": ".", "x": "#", "X": "#"} | {number: number for number in "01234"}
_MOST_LINES = 2000


def read(match: re.Match[str], lines: Lines) -> Entry:
    sections: dict[str, list[list[str]]] = {}
    section = sections["head"] = []
    inside = lines.take_while(lambda line: _keyword(line) not in ("begin", "end"))
    for line in islice(inside, _MOST_LINES):
        if _keyword(line) in ("problem", "solution", "moves"):
            section = sections[_keyword(line)] = []
        elif not line.blank:
            section.append(line.text[:MAX_TYPED].split())
    if not (last := lines.peek()) or _keyword(last) != "end":
        raise PuzzleError("the puzzle is cut short: its `begin` has no `end`")
    lines.take()
    head = {key.strip("[]").lower(): " ".join(words) for key, *words in sections["head"]}
    if head.get("puzzle", "akari").lower() not in _NAMES:
        raise PuzzleError(f"{excerpt(head['puzzle'])} {UNSUPPORTED}")
    if "problem" not in sections:
        raise PuzzleError("the puzzle has no `problem` line before its rows")
    width, height = (head.get(key, head.get("size")) for key in ("cols", "rows"))
    if width is None or height is None:
        raise PuzzleError("the puzzle has no size: give `size`, or `rows` and `cols`")
    size = declared_size("akari", width, height)
    board = require_declared(spell("akari", sections["problem"], _SPELLING), *size)
    return Entry(board).with_credits(head)


def _keyword(line: Line) -> str:
    return line.text.strip().strip("[]").lower()
