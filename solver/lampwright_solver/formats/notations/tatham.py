"""Simon Tatham's Light Up and Flip: IDs, `WIDTHxHEIGHT[options]:body`, and save files."""

import re
from itertools import product
from string import ascii_lowercase

from lampwright_solver.formats.entries import Entry
from lampwright_solver.formats.lines import Lines, excerpt
from lampwright_solver.formats.squares import (
    UNSUPPORTED,
    cut_into_rows,
    declared_size,
    has_impossible_number,
)
from lampwright_solver.grid import neighbours
from lampwright_solver.values import Board, PuzzleError

ID = re.compile(
    r"(?<![\w.])(?P<width>[0-9]++)x(?P<height>[0-9]++)(?P<options>[a-z0-9]*+)"
    r"(?:(?P<seed>#|%23)\w|(?::|%3A)(?:(?P<matrix>[0-9a-f]++)(?:,|%2C)(?P<lights>[0-9a-f]++)\b"
    r"|(?P<body>[^\s,;\"'<>()\[\]|`\\]++)))"
)
SAVE_FILE = re.compile(r"\s*SAVEFILE:41:")

_SQUARES = {
    **{letter: "." * run for run, letter in enumerate(ascii_lowercase, 1)},
    **{number: number for number in "01234"},
    "B": "#",
}
_CODES = {run: code for code, run in _SQUARES.items()}
_PIECE = re.compile(r"\.{1,26}|.")
_PAGE = re.compile(r"(\w+)\.html#$")
_SAVED_FIELD = re.compile(r"\s*(?!SAVEFILE)([A-Z][A-Z ]{0,7}):[0-9]{1,9}:(.*)")


def write(board: Board) -> list[str]:
    if board.game == "akari":
        body = "".join([_CODES[piece] for piece in _PIECE.findall("".join(board.rows))])
    else:
        body = f"{_matrix(board)},{_hex(''.join(board.rows))}"
    return [f"{board.width}x{board.height}:{body}\n"]


def read(match: re.Match[str], lines: Lines) -> Entry:
    if match["seed"]:
        raise PuzzleError(
            "a seed is not a board: only Simon Tatham's own generator can expand it. "
            "Open it there and copy the game ID, which has a colon"
        )
    # Several games have IDs that look alike. Only a link's page or the options tell them apart.
    page, options = ("lightup", "[bsd][0-9]+|r") if match["body"] else ("flip", "[cr]")
    linked = _PAGE.search(match.string[max(0, match.start() - 30) : match.start()])
    if linked and linked[1] != page:
        raise PuzzleError(f"the link is to {linked[1]}, and this is no ID of a supported game")
    if foreign := re.search("[a-z]+[0-9]*", re.sub(f"^(?:{options})*+", "", match["options"])):
        raise PuzzleError(
            f"{foreign[0][:20]} is no option of Light Up or Flip, so the ID is another game's"
        )
    return _light_up(match) if match["body"] else _flip(match)


def read_save_file(match: re.Match[str], lines: Lines) -> Entry:
    """Its lines are `KEY     :LENGTH:VALUE`, and two of them are the halves of an ID."""
    saved = {}
    for line in lines.take_while(lambda line: _SAVED_FIELD.match(line.text)):
        key, _, value = map(str.strip, line.text.split(":", 2))
        saved[key] = value
    if not {"GAME", "CPARAMS", "DESC"} <= saved.keys():
        raise PuzzleError("the save file is cut short: it lacks GAME, CPARAMS or DESC")
    if saved["GAME"] not in ("Light Up", "Flip"):
        raise PuzzleError(f"{excerpt(saved['GAME'])} {UNSUPPORTED}")
    if not (found := ID.fullmatch(f"{saved['CPARAMS']}:{saved['DESC']}")):
        raise PuzzleError("the save file's CPARAMS and DESC are no game ID")
    return read(found, lines)


def _light_up(match: re.Match[str]) -> Entry:
    width, height = declared_size("akari", match["width"], match["height"])
    body = match["body"].rstrip(".!?*_")
    if stranger := re.search("[^a-zB0-4]", body):
        raise PuzzleError(f"{stranger[0]!r} is not valid in a Light Up ID; use a-z, B and 0-4")
    covered = sum(len(_SQUARES[code]) for code in body)
    if covered != width * height:
        raise PuzzleError(f"the ID covers {covered} of {width * height} squares")
    entry = Entry(Board("akari", cut_into_rows("".join([_SQUARES[c] for c in body]), width)))
    # Singles, Filling and Range write small boards in the same letters, but never B or 0.
    if not match["options"] and not {*"B0"} & {*body} and has_impossible_number(entry.board):
        return entry.with_warnings("a number has too few white sides; the ID may be another game's")
    return entry


def _flip(match: re.Match[str]) -> Entry:
    width, height = declared_size("lightsout", match["width"], match["height"])
    area = width * height
    for part, bits in (("matrix", area * area), ("lights", area)):
        digits = -(-bits // 4)
        if len(match[part]) != digits:
            raise PuzzleError(
                f"a {width}×{height} Flip ID has {digits} digits of {part}, not {len(match[part])}"
            )
    lights = "".join([f"{int(digit, 16):04b}" for digit in match["lights"]])
    board = Board("lightsout", cut_into_rows(lights[:area], width))
    if match["matrix"] != _matrix(board):
        raise PuzzleError("this Flip's presses are not the plus shape of Lights Out")
    return Entry(board)


def _matrix(board: Board) -> str:
    """For each tile in turn, a bit for every tile: whether pressing the one flips the other."""
    area = board.width * board.height
    masks = [
        sum(1 << (area - 1 - r * board.width - c) for r, c in (tile, *neighbours(board, tile)))
        for tile in product(range(board.height), range(board.width))
    ]
    return _hex("".join([f"{mask:0{area}b}" for mask in masks]))


def _hex(bits: str) -> str:
    padded = bits + "0" * (-len(bits) % 4)
    return f"{int(padded, 2):0{len(padded) // 4}x}"
