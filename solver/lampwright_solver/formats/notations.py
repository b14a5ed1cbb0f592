"""The ways of writing a board down that say what they are: links, IDs and other tools' files.

Each has a pattern that finds it in a line, and a reader that is given the match and the lines after
it. A reader takes all of its lines even when it refuses them, so that none is read as a grid.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from heapq import merge
from itertools import islice, product
from string import ascii_lowercase
from urllib.parse import unquote

from lampwright_solver.formats.entries import Entry, Item, Refusal
from lampwright_solver.formats.lines import LINE_COST, MAX_TYPED, Lines, excerpt
from lampwright_solver.formats.squares import (
    LONGEST_SIDE,
    cut_into_rows,
    declared_size,
    require_declared,
    spell,
)
from lampwright_solver.games import GAMES
from lampwright_solver.grid import neighbours
from lampwright_solver.values import ID_PATTERN, Board, PuzzleError

# Room for the ID of the largest Flip.
LONGEST_LINE = 2_000_000
_MOST_LINES = 10 * LONGEST_SIDE
_UNSUPPORTED = "is not a supported game; Lampwright reads Akari and Lights Out"
_AKARI_NAMES = ("akari", "lightup", "light up", "bijutsukan")
_NUMBERS = {number: number for number in "01234"}
_QUOTED_CREDIT = re.compile(r'\b(title|author)"?\s*+:?\s*+("(?:[^"\\]|\\.)*+")')


def _spaced_board(
    game: str, width: str, height: str, rows: Iterable[str], spelling: Mapping[str, str]
) -> Board:
    size = declared_size(game, width.strip(), height.strip())
    grid = [cells for row in rows if (cells := row[:MAX_TYPED].split())]
    return require_declared(spell(game, grid, spelling), *size)


def _encoded(board: Board, squares_by_code: Mapping[str, str]) -> str:
    """Each code stands for as many squares as it can."""
    codes = {squares: code for code, squares in squares_by_code.items()}
    longest_first = "|".join(map(re.escape, sorted(codes, reverse=True)))
    return "".join([codes[piece] for piece in re.findall(longest_first, "".join(board.rows))])


def _quoted_credits(line: str) -> dict[str, str]:
    """From `title "Dawn"`, or `"title": "Dawn"` in a line of JSON."""
    with suppress(ValueError):
        return {name: json.loads(text) for name, text in _QUOTED_CREDIT.findall(line[:MAX_TYPED])}
    return {}


# Links to puzz.link and its relatives, such as https://puzz.link/p?akari/3/2/gdg./

_FLAGS = r"(?:[^\s/0-9][^\s/]{0,30}/){0,4}"
# Another game's name counts only where a query or the line starts, and before a whole size.
_OTHER_NAME = rf"(?<![^?&])(?!pzprv3)[a-z][a-z0-9_-]{{0,30}}+(?=/{_FLAGS}(?:[0-9]{{1,3}}/){{2}})"
_LINK = re.compile(
    r"(?:(?<![\w/.%-])|(?<=%3F))"
    rf"(?:(?:{'|'.join(_AKARI_NAMES)})(?:_edit|_play)?|(?P<other>{_OTHER_NAME}))"
    rf"(?:/|%2F)(?={_FLAGS}[0-9]++(?:/|%2F))(?P<path>[^\s&?#=,;\"'<>()\[\]|`\\]*+)",
    re.IGNORECASE,
)
_LINK_CODES = {
    **{f"{5 * run + number:x}": f"{number}{'.' * run}" for run in range(3) for number in range(5)},
    **{letter: "." * run for run, letter in enumerate(ascii_lowercase[6:], 1)},
    ".": "#",
}
_REST_OF_LINK = re.compile(r"\s*(?=.*[a-z])[0-9a-eg-z.]++/*\s*")


def _write_link(board: Board) -> list[str]:
    body = _encoded(board, _LINK_CODES)
    # Mail and chat programs would take a last "." for the end of a sentence.
    end = "/" if body.endswith(".") else ""
    return [f"https://puzz.link/p?akari/{board.width}/{board.height}/{body}{end}\n"]


def _read_link(match: re.Match[str], lines: Lines) -> Entry:
    if match["other"]:
        raise PuzzleError(f"{match['other']} {_UNSUPPORTED}")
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
    squares = "".join([_LINK_CODES[code] for code in body[: area + 2]])
    # The last run may overshoot, and a full stop may follow the link.
    if len(body) > area + 1 or squares[area:].removesuffix("#").strip("."):
        raise PuzzleError(f"the link holds more than the {area} squares of its size")
    entry = Entry(Board("akari", cut_into_rows(squares[:area].ljust(area, "."), width)))
    if (covered := len(squares)) >= area:
        return entry
    if not closed and lines.skip_while(_REST_OF_LINK.fullmatch):
        raise PuzzleError("the link seems to go on in the next line; join the lines")
    return entry.with_warning(f"the link covers {covered} of {area} squares; the rest are white")


# The files that puzz.link saves: `pzprv3`, `lightup`, height, width, then the rows.

_PZPRV3 = re.compile(r"\s*pzprv3(?:\.[0-9]+)?\s*$")
# "Duplicate" on puzz.link puts the whole file into a link, with "/" for its line ends.
_PZPRV3_LINK = re.compile(r"(?<![^\s?&])pzprv3(?:\.[0-9]+)?(?:/|%2F)([^&\"'<>()]*+)")
_PZPRV3_LINE = re.compile(r"\s*+(?!pzprv3|https?://|[0-9]++x[0-9]\w*+:|begin\s*$)\S")
# The JSON after the rows holds the history of play, and perhaps a title and an author.
_PZPRV3_JSON = re.compile(r"\s*+(?:history|info):")
# "#" and "+" are a player's bulbs and dots.
_PZPRV3_SPELLING = {".": ".", "#": ".", "+": ".", "-": "#"} | _NUMBERS


def _write_pzprv3(board: Board) -> list[str]:
    rows = [" ".join(row.replace("#", "-")) + " " for row in board.rows]
    return [f"{line}\n" for line in ("pzprv3", "lightup", board.height, board.width, *rows, "")]


def _read_pzprv3(match: re.Match[str], lines: Lines) -> Entry:
    own = lines.take_while(lambda line: _PZPRV3_LINE.match(line) and not _PZPRV3_JSON.match(line))
    texts, credits = list(islice(own, _MOST_LINES)), {}
    lines.skip_while(str.isspace)
    if _PZPRV3_JSON.match(lines.peek()):
        for line in lines.take_while(_PZPRV3_LINE.match):
            credits.update(_quoted_credits(line))
    return Entry(_pzprv3_board(texts)).with_credits(credits)


def _read_pzprv3_link(match: re.Match[str], lines: Lines) -> Entry:
    before_json = re.split("history:|info:", unquote(match[1]), maxsplit=1)[0]
    return Entry(_pzprv3_board(re.split("[/\n]", before_json, maxsplit=_MOST_LINES)))


def _pzprv3_board(texts: list[str]) -> Board:
    if len(texts) < 3:
        raise PuzzleError("the pzprv3 file ends before its size")
    name, height, width, *rows = texts
    if name.strip() not in _AKARI_NAMES:
        raise PuzzleError(f"{excerpt(name)} {_UNSUPPORTED}")
    return _spaced_board("akari", width, height, rows, _PZPRV3_SPELLING)


# Simon Tatham's Light Up and Flip: IDs, `WIDTHxHEIGHT[options]:body`, and save files.

_ID = re.compile(
    r"(?<![\w.])(?P<width>[0-9]++)x(?P<height>[0-9]++)(?P<options>[a-z0-9]*+)"
    r"(?:(?P<seed>#|%23)\w|(?::|%3A)(?:(?P<matrix>[0-9a-f]++)(?:,|%2C)(?P<lights>[0-9a-f]++)\b"
    r"|(?P<body>[^\s,;\"'<>()\[\]|`\\]++)))"
)
_WHITE_RUNS = {letter: "." * run for run, letter in enumerate(ascii_lowercase, 1)}
_ID_CODES = _WHITE_RUNS | _NUMBERS | {"B": "#"}
_SAVE_FILE = re.compile(r"\s*SAVEFILE:41:")
_SAVED_FIELD = re.compile(r"\s*(?!SAVEFILE)[A-Z][A-Z ]{0,7}:[0-9]{1,9}:")


def _write_id(board: Board) -> list[str]:
    if board.game == "akari":
        return [f"{board.width}x{board.height}:{_encoded(board, _ID_CODES)}\n"]
    return [f"{board.width}x{board.height}:{_flip_matrix(board)},{_hex(''.join(board.rows))}\n"]


def _read_id(match: re.Match[str], lines: Lines) -> Entry:
    if match["seed"]:
        raise PuzzleError(
            "a seed is not a board: only Simon Tatham's own generator can expand it. "
            "Open it there and copy the game ID, which has a colon"
        )
    # Several games have IDs that look alike. Only a link's page or the options tell them apart.
    page, options = ("lightup", "[bsd][0-9]+|r") if match["body"] else ("flip", "[cr]")
    linked = re.search(r"(\w+)\.html#$", match.string[max(0, match.start() - 30) : match.start()])
    if linked and linked[1] != page:
        raise PuzzleError(f"the link is to {linked[1]}, and this is no ID of a supported game")
    if foreign := re.search("[a-z]+[0-9]*", re.sub(f"^(?:{options})*+", "", match["options"])):
        raise PuzzleError(
            f"{foreign[0][:20]} is no option of Light Up or Flip, so the ID is another game's"
        )
    return Entry(_light_up(match) if match["body"] else _flip(match))


def _read_save_file(match: re.Match[str], lines: Lines) -> Entry:
    """Its lines are `KEY     :LENGTH:VALUE`, and two of them are the halves of an ID."""
    fields = (map(str.strip, line.split(":", 2)) for line in lines.take_while(_SAVED_FIELD.match))
    saved = {key: value for key, _, value in fields}
    if not {"GAME", "CPARAMS", "DESC"} <= saved.keys():
        raise PuzzleError("the save file is cut short: it lacks GAME, CPARAMS or DESC")
    if saved["GAME"] not in ("Light Up", "Flip"):
        raise PuzzleError(f"{excerpt(saved['GAME'])} {_UNSUPPORTED}")
    if not (found := _ID.fullmatch(f"{saved['CPARAMS']}:{saved['DESC']}")):
        raise PuzzleError("the save file's CPARAMS and DESC are no game ID")
    return _read_id(found, lines)


def _light_up(match: re.Match[str]) -> Board:
    width, height = declared_size("akari", match["width"], match["height"])
    body = match["body"].rstrip(".!?*_")
    if stranger := re.search("[^a-zB0-4]", body):
        raise PuzzleError(f"{stranger[0]!r} is not valid in a Light Up ID; use a-z, B and 0-4")
    runs = [_ID_CODES[code] for code in body]
    if (covered := sum(map(len, runs))) != width * height:
        raise PuzzleError(f"the ID covers {covered} of {width * height} squares")
    return Board("akari", cut_into_rows("".join(runs), width))


def _flip(match: re.Match[str]) -> Board:
    width, height = declared_size("lightsout", match["width"], match["height"])
    area = width * height
    for part, bits in (("matrix", area * area), ("lights", area)):
        digits, given = (bits + 3) // 4, len(match[part])
        if given != digits:
            raise PuzzleError(f"a Flip ID of this size has {digits} digits of {part}, not {given}")
    lights = "".join([f"{int(digit, 16):04b}" for digit in match["lights"]])
    board = Board("lightsout", cut_into_rows(lights[:area], width))
    if match["matrix"] != _flip_matrix(board):
        raise PuzzleError("this Flip's presses are not the plus shape of Lights Out")
    return board


def _flip_matrix(board: Board) -> str:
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


# The puzzles of janko.at: `key value` lines and a `problem`, between `begin` and `end`.

_JANKO = re.compile(r"\s*begin\s*$")  # "Begin" may be a title.
_JANKO_SPELLING = {"-": ".", ".": ".", "x": "#", "X": "#"} | _NUMBERS


def _read_janko(match: re.Match[str], lines: Lines) -> Entry:
    sections: dict[str, list[str]] = {}
    section = sections["head"] = []
    inside = lines.take_while(lambda line: _keyword(line) not in ("begin", "end"))
    for line in filter(str.strip, islice(inside, _MOST_LINES)):
        if _keyword(line) in ("problem", "solution", "moves"):
            section = sections[_keyword(line)] = []
        else:
            section.append(line.strip()[:MAX_TYPED])
    if _keyword(lines.peek()) != "end":
        raise PuzzleError("the puzzle is cut short: its `begin` has no `end`")
    lines.take()
    head = {_keyword(key): " ".join(words) for key, *words in map(str.split, sections["head"])}
    if head.get("puzzle", "akari").lower() not in _AKARI_NAMES:
        raise PuzzleError(f"{excerpt(head['puzzle'])} {_UNSUPPORTED}")
    if "problem" not in sections:
        raise PuzzleError("the puzzle has no `problem` line before its rows")
    width, height = (head.get(key, head.get("size")) for key in ("cols", "rows"))
    if width is None or height is None:
        raise PuzzleError("the puzzle has no size: give `size`, or `rows` and `cols`")
    board = _spaced_board("akari", width, height, sections["problem"], _JANKO_SPELLING)
    return Entry(board).with_credits(head)


def _keyword(line: str) -> str:
    return line.strip().strip("[]").lower()


# DIMACS CNF, for SAT solvers. Comments carry the board, so that the file can be read back.

_VARIABLES = {"akari": "a bulb", "lightsout": "a press"}
_DIMACS = re.compile(rf"\s*(?:c ({'|'.join(_VARIABLES)}) board ([0-9]+)x([0-9]+)|p cnf )")
_DIMACS_COMMENT = re.compile(r"\s*c (?!\w+ board )")
_CLAUSE = re.compile(r"\s*(?:-?[1-9][0-9]*+\s++)*+0\s*")


def _write_dimacs(board: Board) -> Iterator[str]:
    clauses, meaning = GAMES[board.game].clauses, _VARIABLES[board.game]
    yield f"c {board.game} board {board.width}x{board.height}\n"
    yield from (f"c row {row}\n" for row in board.rows)
    yield f"c variable row*{board.width}+column+1 is {meaning}; rows and columns count from 0\n"
    # An open board has millions of clauses. They are made twice, so that none need be held.
    yield f"p cnf {board.width * board.height} {sum(1 for _ in clauses(board))}\n"
    lines = (" ".join(map(str, (*clause, 0))) + "\n" for clause in clauses(board))
    while piece := "".join(islice(lines, 1000)):
        yield piece


def _read_dimacs(match: re.Match[str], lines: Lines) -> Entry:
    comments = list(islice(lines.take_while(_DIMACS_COMMENT.match), _MOST_LINES))
    if problem := re.fullmatch(r"\s*p cnf [0-9]+ ([0-9]{1,9})\s*", lines.peek()):
        lines.take()
        # An open board has a clause for each two squares in a line, and a long one for each square.
        lines.budget.left += 2 * LINE_COST * min(int(problem[1]), LONGEST_SIDE**3)
    clauses = lines.skip_while(_CLAUSE.fullmatch)
    if not (game := match[1]):
        raise PuzzleError("a formula is not a board; only Lampwright's own can be read back")
    if not problem or clauses < int(problem[1]):
        lines.skip_while(re.compile(r"[-0-9 ]+$").match)
        raise PuzzleError("the formula is cut short")
    rows = [row[1] for line in comments if (row := re.match(r"\s*c row (\S+)", line))]
    return Entry(require_declared(spell(game, rows), *declared_size(game, match[2], match[3])))


# Our own `text` format: a heading with the id, the rows, then the solutions and the steps.

_BY_TITLE = {game.title: game for game in GAMES.values()}
HEADING = re.compile(rf'\s*({"|".join(_BY_TITLE)}) ([0-9]+)×([0-9]+): [^"]*?\bid ({ID_PATTERN})\b')
EDITED = "the id {} is another board's, so only the rows were read"


def _read_text(match: re.Match[str], lines: Lines) -> Entry:
    game = _BY_TITLE[match[1]]
    rows = list(islice(lines.take_while(lambda row: row.strip() and ":" not in row), _MOST_LINES))
    lines.skip_while(lambda line: line.strip() and not HEADING.match(line))
    board = _spaced_board(game.name, match[2], match[3], rows, game.spelling)
    entry = Entry(board).with_credits(_quoted_credits(match.string))
    return entry if board.id == match[4] else entry.with_warning(EDITED.format(match[4]))


WRITERS: dict[str, Callable[[Board], Iterable[str]]] = {
    "puzzlink": _write_link,
    "tatham": _write_id,
    "pzprv3": _write_pzprv3,
    "dimacs": _write_dimacs,
}
"""Each gives whole lines, in pieces, so that a large formula is never held whole."""

_FILES = {
    HEADING: _read_text,
    _PZPRV3: _read_pzprv3,
    _JANKO: _read_janko,
    _SAVE_FILE: _read_save_file,
    _DIMACS: _read_dimacs,
}
_CODES = {_LINK: _read_link, _PZPRV3_LINK: _read_pzprv3_link, _ID: _read_id}


def find(line: str) -> Iterator[re.Match[str]]:
    """The file that the line opens, or else its links and IDs from left to right."""
    if opened := next(filter(None, (opening.match(line) for opening in _FILES)), None):
        return iter([opened])
    return merge(*[code.finditer(line) for code in _CODES], key=re.Match.start)


def read(match: re.Match[str], lines: Lines) -> Item:
    number, reader = lines.number, (_FILES | _CODES)[match.re]
    try:
        return replace(reader(match, lines), line=number)
    except PuzzleError as error:
        return Refusal(number, str(error))
