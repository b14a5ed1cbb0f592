"""The puzzles of janko.at: `key value` lines and a `problem`, between `begin` and `end`."""

import re

from lampwright_solver.notation import Notation, Reading, declared_size, require_declared, spell
from lampwright_solver.notation.lines import MAX_TYPED, Line, Lines
from lampwright_solver.values import PuzzleError

_NAMES = ("akari", "lightup", "light up", "bijutsukan")
_SPELLING = {"-": ".", ".": ".", "x": "#", "X": "#"} | {number: number for number in "01234"}
_SECTIONS = ("problem", "solution", "moves")
_OPENING = re.compile(r"^\s*begin\s*$", re.IGNORECASE)
_LONGEST_HEAD = 50


def _read(match: re.Match[str], lines: Lines, max_side: int) -> Reading | None:
    head = _head(lines)
    if head is None or head.get("puzzle", "akari").lower() not in _NAMES:
        return None
    grid: list[list[str]] = []
    section = ""
    for line in lines.take_while(lambda line: _keyword(line) not in ("begin", "end")):
        if _keyword(line) in _SECTIONS:
            section = _keyword(line)
        elif section == "problem" and not line.blank and len(grid) <= max_side:
            grid.append(line.text[:MAX_TYPED].split())
    last = lines.peek()
    if last is None or _keyword(last) != "end":
        raise PuzzleError("the puzzle is cut short: its `begin` has no `end`")
    lines.take()
    across, down = (head.get(key, head.get("size")) for key in ("cols", "rows"))
    if across is None or down is None:
        raise PuzzleError("the puzzle has no size: give `size`, or `rows` and `cols`")
    width, height = declared_size(across, down, max_side)
    return Reading(require_declared(spell(grid, _SPELLING), width, height), credits=head)


def _head(lines: Lines) -> dict[str, str] | None:
    """The keys and values before `problem`, if that line comes."""
    head: dict[str, str] = {}
    for line in lines.ahead(_LONGEST_HEAD):
        word, *value = line.text[:MAX_TYPED].strip().split(maxsplit=1) or [""]
        key = word.strip("[]").lower()
        if key in ("begin", "end", "problem"):
            return head if key == "problem" else None
        head[key] = "".join(value)
    return None


def _keyword(line: Line) -> str:
    return line.text.strip().strip("[]").lower()


JANKO = Notation("janko", None, _OPENING, _read)
