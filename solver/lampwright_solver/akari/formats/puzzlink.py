"""Links to puzz.link and its relatives, such as `https://puzz.link/p?akari/3/2/gdg./`."""

import re
from string import ascii_lowercase

from lampwright_solver.notation import Notation, Reading, cut_into_rows, declared_size
from lampwright_solver.notation.lines import Lines
from lampwright_solver.values import Board, PuzzleError

_SQUARES = {
    **{f"{5 * run + number:x}": f"{number}{'.' * run}" for run in range(3) for number in range(5)},
    **{letter: "." * run for run, letter in enumerate(ascii_lowercase[6:], 1)},
    ".": "#",
}
_CODES = {squares: code for code, squares in _SQUARES.items()}
_PIECE = re.compile(r"[0-4]\.{0,2}|\.{1,20}|#")
_LINK = re.compile(
    r"(?:(?<![\w/.%-])|(?<=%3F))(?:akari|lightup|bijutsukan)(?:_edit|_play)?(?:/|%2F)"
    r"(?=(?:[^\s/0-9][^\s/]{0,30}/){0,4}[0-9]++(?:/|%2F))"
    r"(?P<path>[^\s&?#=,;\"'<>()\[\]|`]*+)",
    re.IGNORECASE,
)
_BODY = re.compile(r"[0-9a-eg-z.]*+")


def _write(board: Board) -> list[str]:
    body = "".join([_CODES[piece] for piece in _PIECE.findall("".join(board.rows))])
    # Mail and chat programs would take a last "." for the end of a sentence.
    end = "/" if body.endswith(".") else ""
    return [f"https://puzz.link/p?akari/{board.width}/{board.height}/{body}{end}\n"]


def _read(match: re.Match[str], lines: Lines, max_side: int) -> Reading:
    segments = re.split("/|%2[Ff]", match["path"], maxsplit=10)
    start = next((index for index, part in enumerate(segments) if part.isdigit()), len(segments))
    if len(segments) < start + 2:
        raise PuzzleError("the link ends before its size")
    width, height = declared_size(segments[start], segments[start + 1], max_side)
    area = width * height
    if len(segments) < start + 3:
        raise PuzzleError("the link ends before its squares")
    body, *closed = segments[start + 2 :]
    if any(part.strip("./!") for part in closed):
        raise PuzzleError("the link goes on after its squares")
    squares = _decode(body, area)
    warnings = []
    if any(part.startswith("v:") for part in segments[:start]):
        warnings.append("the link marks variant rules; it is read by the standard ones")
    if len(squares) < area:
        if not closed:
            _refuse_if_wrapped(lines, area - len(squares))
        warnings.append(f"the link covers {len(squares)} of {area} squares; the rest are white")
    return Reading(cut_into_rows(squares[:area].ljust(area, "."), width), tuple(warnings))


def _decode(body: str, area: int) -> str:
    if stranger := re.search("[^0-9a-eg-z.]", body):
        raise PuzzleError(f"{stranger[0]!r} is not valid in an Akari link")
    squares = "".join([_SQUARES[code] for code in body[: area + 2]])
    # The last run may overshoot, and a full stop may follow the link.
    if len(body) > area + 1 or squares[area:].removesuffix("#").strip("."):
        raise PuzzleError(f"the link holds more than the {area} squares of its size")
    return squares


def _refuse_if_wrapped(lines: Lines, missing: int) -> None:
    following = lines.peek()
    rest = following.text.strip().rstrip("/") if following else ""
    if re.search("[a-z]", rest) and _BODY.fullmatch(rest) and len(rest) <= missing:
        lines.skip_while(lambda line: not line.blank and _BODY.fullmatch(line.text.strip(" /")))
        raise PuzzleError("the link seems to go on in the next line; join the lines")


PUZZLINK = Notation("puzzlink", _write, _LINK, _read)
