"""The files that puzz.link saves: `pzprv3`, `lightup`, height, width, then the rows."""

import re
from itertools import islice
from urllib.parse import unquote

from lampwright_solver.formats import squares
from lampwright_solver.formats.entries import Entry
from lampwright_solver.formats.lines import MAX_TYPED, Line, Lines, excerpt
from lampwright_solver.formats.notations.puzzlink import NAMES
from lampwright_solver.formats.notations.text import quoted_credits
from lampwright_solver.values import Board, PuzzleError

OPENING = re.compile(r"\s*pzprv3(?:\.[0-9]+)?\s*$")
# "Duplicate" on puzz.link puts the whole file into a link, with "/" for its line ends.
LINK = re.compile(r"(?<![^\s?&])pzprv3(?:\.[0-9]+)?(?:/|%2F)([^&\"'<>()]*+)")
# "#" and "+" are a player's bulbs and dots.
_SPELLING = {".": ".", "#": ".", "+": ".", "-": "#"} | {number: number for number in "01234"}
_JSON = re.compile(r"\s*(?:history|info):")
_NEXT_PUZZLE = re.compile(r"\s*(?:pzprv3|https?://|[0-9]++x[0-9]\w*+:|begin\s*$)")
_MOST_LINES = squares.LONGEST_SIDE + 4


def write(board: Board) -> list[str]:
    rows = [" ".join(row.replace("#", "-")) + " " for row in board.rows]
    return [f"{line}\n" for line in ("pzprv3", "lightup", board.height, board.width, *rows, "")]


def read(match: re.Match[str], lines: Lines) -> Entry:
    own = lines.take_while(lambda line: _goes_on(line) and not _JSON.match(line.text))
    texts = [line.text for line in islice(own, _MOST_LINES)]
    lines.skip_while(lambda line: line.blank)
    # The JSON after the rows holds the history of play, and perhaps a title and an author.
    credits: dict[str, str] = {}
    if (after := lines.peek()) and _JSON.match(after.text):
        for line in lines.take_while(_goes_on):
            credits |= quoted_credits(line.text)
    return Entry(_board(texts)).with_credits(credits)


def read_link(match: re.Match[str], lines: Lines) -> Entry:
    before_json = re.split("history:|info:", unquote(match[1]), maxsplit=1)[0]
    return Entry(_board(re.split("[/\n]", before_json, maxsplit=_MOST_LINES)))


def _goes_on(line: Line) -> bool:
    return not line.blank and not _NEXT_PUZZLE.match(line.text)


def _board(texts: list[str]) -> Board:
    if texts and texts[0].strip() not in NAMES:
        raise PuzzleError(f"{excerpt(texts[0])} {squares.UNSUPPORTED}")
    if len(texts) < 3:
        raise PuzzleError("the pzprv3 file ends before its size")
    size = squares.declared_size("akari", texts[2].strip(), texts[1].strip())
    grid = [cells for text in texts[3:] if (cells := text[:MAX_TYPED].split())]
    return squares.require_declared(squares.spell("akari", grid, _SPELLING), *size)
