"""The files that puzz.link saves: `pzprv3`, `lightup`, height, width, then the rows."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from urllib.parse import unquote

from lampwright_solver.notation import Notation, Reading, declared_size, require_declared, spell
from lampwright_solver.notation.lines import MAX_TYPED, Line, Lines
from lampwright_solver.values import Board, PuzzleError

_NAMES = ("lightup", "akari", "bijutsukan")
# "#" and "+" are a player's bulbs and dots.
_SPELLING = {".": ".", "#": ".", "+": ".", "-": "#"} | {number: number for number in "01234"}
# "Duplicate" on puzz.link puts the whole file into a link.
_OPENING = re.compile(
    r"^\s*pzprv3(?:\.[0-9]+)?\s*(?:/(?P<inline>.*))?$"
    r"|[?&]pzprv3(?:\.[0-9]+)?(?:/|%2F)(?P<linked>[^&\"'<>()]*+)"
)
_CREDIT = re.compile(r'"(title|author)"\s*:\s*("(?:[^"\\]|\\.)*+")')
_HISTORY = re.compile(r"\s*(?:history|info):")
_NEXT_PUZZLE = re.compile(r"\s*(?:pzprv3|https?://|[0-9]++x[0-9]\w*+:|begin\s*$)")


def _write(board: Board) -> list[str]:
    rows = [" ".join(row.replace("#", "-")) + " " for row in board.rows]
    return [f"{line}\n" for line in ("pzprv3", "lightup", board.height, board.width, *rows, "")]


def _read(match: re.Match[str], lines: Lines, max_side: int) -> Reading | None:
    if (
        inline := match["inline"] if match["linked"] is None else unquote(match["linked"])
    ) is not None:
        name, *parts = re.split("[/\n]", inline, maxsplit=max_side + 4)
        return _board(iter(parts), max_side) if name.strip() in _NAMES else None
    if next((line.text.strip() for line in lines.ahead(3) if not line.blank), "") not in _NAMES:
        return None
    texts = (line.text for line in lines.take_while(_in_same_file) if not line.blank)
    try:
        reading = _board(islice(texts, 1, None), max_side)
    finally:
        credits = _take_rest(lines)
    return reading._replace(credits=credits)


def _take_rest(lines: Lines) -> dict[str, str]:
    """Take the JSON after the rows: the history of play, and perhaps a title and an author."""
    credits: dict[str, str] = {}
    for _ in range(2):
        for line in lines.take_while(lambda line: not line.blank and _in_same_file(line)):
            with suppress(ValueError):
                found = _CREDIT.findall(line.text[:MAX_TYPED])
                credits |= {name: json.loads(text) for name, text in found}
        lines.skip_while(lambda line: line.blank)
        if not ((after := lines.peek()) and _HISTORY.match(after.text)):
            break
    return credits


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
