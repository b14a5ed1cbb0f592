"""Links to puzz.link and its relatives, such as `https://puzz.link/p?akari/3/2/gdg./`."""

import re
from string import ascii_lowercase

from lampwright_solver.formats.entries import Entry
from lampwright_solver.formats.lines import Lines
from lampwright_solver.formats.squares import UNSUPPORTED, cut_into_rows, declared_size
from lampwright_solver.values import Board, PuzzleError

NAMES = ("akari", "lightup", "bijutsukan")
_SQUARES = {
    **{f"{5 * run + number:x}": f"{number}{'.' * run}" for run in range(3) for number in range(5)},
    **{letter: "." * run for run, letter in enumerate(ascii_lowercase[6:], 1)},
    ".": "#",
}
_CODES = {squares: code for code, squares in _SQUARES.items()}
_PIECE = re.compile(r"[0-4]\.{0,2}|\.{1,20}|#")
_FLAGS = r"(?:[^\s/0-9][^\s/]{0,30}/){0,4}"
# Another game's name counts only where a query or the line starts, and before a whole size.
_OTHER_NAME = rf"(?<![^?&])(?!pzprv3)[a-z][a-z0-9_-]{{0,30}}+(?=/{_FLAGS}(?:[0-9]{{1,3}}/){{2}})"
LINK = re.compile(
    rf"(?:(?<![\w/.%-])|(?<=%3F))(?:(?:{'|'.join(NAMES)})(?:_edit|_play)?|(?P<other>{_OTHER_NAME}))"
    rf"(?:/|%2F)(?={_FLAGS}[0-9]++(?:/|%2F))(?P<path>[^\s&?#=,;\"'<>()\[\]|`\\]*+)",
    re.IGNORECASE,
)
_MORE_SQUARES = re.compile(r"\s*(?=.*[a-z])[0-9a-eg-z.]++/*\s*")


def write(board: Board) -> list[str]:
    body = "".join([_CODES[piece] for piece in _PIECE.findall("".join(board.rows))])
    # Mail and chat programs would take a last "." for the end of a sentence.
    end = "/" if body.endswith(".") else ""
    return [f"https://puzz.link/p?akari/{board.width}/{board.height}/{body}{end}\n"]


def read(match: re.Match[str], lines: Lines) -> Entry:
    if match["other"]:
        raise PuzzleError(f"{match['other']} {UNSUPPORTED}")
    segments = re.split("/|%2[Ff]", match["path"], maxsplit=10)
    start = next((index for index, part in enumerate(segments) if part.isdigit()), len(segments))
    if len(segments) < start + 3:
        raise PuzzleError("the link ends before its squares")
    if any(part.lower().startswith(("v:", "v%3a")) for part in segments[:start]):
        raise PuzzleError("the link has rules of its own; without v: it is read as plain Akari")
    width, height = declared_size("akari", *segments[start : start + 2])
    area, (body, *closed) = width * height, segments[start + 2 :]
    if any(part.strip("./!*_") for part in closed):
        raise PuzzleError("the link goes on after its squares")
    if stranger := re.search("[^0-9a-eg-z.]", body):
        raise PuzzleError(f"{stranger[0]!r} is not valid in an Akari link")
    squares = "".join([_SQUARES[code] for code in body[: area + 2]])
    # The last run may overshoot, and a full stop may follow the link.
    if len(body) > area + 1 or squares[area:].removesuffix("#").strip("."):
        raise PuzzleError(f"the link holds more than the {area} squares of its size")
    entry = Entry(Board("akari", cut_into_rows(squares[:area].ljust(area, "."), width)))
    if len(squares) >= area:
        return entry
    if not closed and lines.skip_while(lambda line: _MORE_SQUARES.fullmatch(line.text)):
        raise PuzzleError("the link seems to go on in the next line; join the lines")
    return entry.with_warnings(
        f"the link covers {len(squares)} of {area} squares; the rest are white"
    )
