"""The ways of writing a board down that say what they are: links, IDs and other tools' files.

Each has a pattern that finds it in a line, and a function that is given the match and the lines
after it. That takes all of its lines even when it refuses them, so that none is read as a grid.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from heapq import merge
from itertools import repeat

from lampwright_solver.formats.entries import Entry, Item, Refusal
from lampwright_solver.formats.lines import Lines
from lampwright_solver.formats.notations import dimacs, janko, puzzlink, pzprv3, tatham, text
from lampwright_solver.values import Board, PuzzleError

Reader = Callable[[re.Match[str], Lines], Entry]

# Room for the ID of the largest Flip.
LONGEST_LINE = 2_000_000

WRITERS: dict[str, Callable[[Board], Iterable[str]]] = {
    "puzzlink": puzzlink.write,
    "tatham": tatham.write,
    "pzprv3": pzprv3.write,
    "dimacs": dimacs.write,
}
"""Each gives whole lines, in pieces, so that a large formula is never held whole."""

_FILES: dict[re.Pattern[str], Reader] = {
    text.HEADING: text.read,
    pzprv3.OPENING: pzprv3.read,
    janko.OPENING: janko.read,
    tatham.SAVE_FILE: tatham.read_save_file,
    dimacs.OPENING: dimacs.read,
}
_CODES: dict[re.Pattern[str], Reader] = {
    puzzlink.LINK: puzzlink.read,
    pzprv3.LINK: pzprv3.read_link,
    tatham.ID: tatham.read,
}


def find(line: str) -> Iterator[tuple[re.Match[str], Reader]]:
    """The file that the line opens, or else its links and IDs from left to right."""
    for opening, read in _FILES.items():
        if match := opening.match(line):
            return iter([(match, read)])
    searches = [zip(code.finditer(line), repeat(read)) for code, read in _CODES.items()]
    return merge(*searches, key=lambda found: found[0].start())


def item_of(match: re.Match[str], read: Reader, lines: Lines, number: int) -> Item:
    try:
        return replace(read(match, lines), line=number)
    except PuzzleError as error:
        return Refusal(number, str(error))
