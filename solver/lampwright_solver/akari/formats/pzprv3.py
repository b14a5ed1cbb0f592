"""The files that puzz.link saves: `pzprv3`, `lightup`, height, width, then the rows."""

import re
from collections.abc import Iterator
from itertools import islice

from lampwright_solver.notation import Notation, Reading, declared_size, require_declared, spell
from lampwright_solver.notation.lines import MAX_TYPED, Line, Lines
from lampwright_solver.values import Board, PuzzleError

_NAMES = ("lightup", "akari", "bijutsukan")
# "#" and "+" are a player's bulbs and dots.
_SPELLING = {".": ".", "#": ".", "+": ".", "-": "#"} | {number: number for number in "01234"}
_OPENING = re.compile(r"^\s*pzprv3(?:\.[0-9]+)?\s*(?:/(?P<inline>.*))?$")
_HISTORY = re.compile(r"\s*(?:history|info):")
_NEXT_PUZZLE = re.compile(r"\s*(?:pzprv3|https?://|[0-9]++x[0-9]\w*+:|begin\s*$)")


def _write(board: Board) -> str:
    rows = [" ".join(row.replace("#", "-")) + " " for row in board.rows]
    return "\n".join(["pzprv3", "lightup", str(board.height), str(board.width), *rows]) + "\n\n"


def _read(match: re.Match[str], lines: Lines, max_side: int) -> Reading | None:
    if match["inline"] is not None:
        name, *parts = match["inline"].split("/", maxsplit=max_side + 4)
        return _board(iter(parts), max_side) if name.strip() in _NAMES else None
    if next((line.text.strip() for line in lines.ahead(3) if not line.blank), "") not in _NAMES:
        return None
    texts = (line.text for line in lines.take_while(_in_same_file) if not line.blank)
    try:
        return _board(islice(texts, 1, None), max_side)
    finally:
        _skip_history(lines)


def _skip_history(lines: Lines) -> None:
    for _ in range(2):
        lines.skip_while(lambda line: not line.blank and _in_same_file(line))
        lines.skip_while(lambda line: line.blank)
        if not ((line := lines.peek()) and _HISTORY.match(line.text)):
            return


def _in_same_file(line: Line) -> bool:
    return not _NEXT_PUZZLE.match(line.text)


def _board(texts: Iterator[str], max_side: int) -> Reading:
    size = [text.strip() for text in islice(texts, 2)]
    if len(size) < 2:
        raise PuzzleError("the pzprv3 file ends before its size")
    width, height = declared_size(size[1], size[0], max_side)
    grid = [text[:MAX_TYPED].split() for text in islice(texts, height)]
    rows = spell([cells for cells in grid if cells], _SPELLING)
    return Reading(require_declared(rows, width, height))


PZPRV3 = Notation("pzprv3", _write, _OPENING, _read)
