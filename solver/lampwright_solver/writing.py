"""Records as text, in every format that is not a picture."""

import json
from collections.abc import Callable, Iterable, Sequence

from lampwright_solver.csv_text import escape
from lampwright_solver.games import GAMES, game_named
from lampwright_solver.values import MAX_SOLUTIONS, Board, PuzzleError, Record, Squares, Tile

RECORD_FORMATS = ("jsonl", "csv", "text")
_NOTATIONS = dict.fromkeys(name for game in GAMES.values() for name in game.formats)
TEXT_FORMATS = (*RECORD_FORMATS, *_NOTATIONS)

EXTRA_COLUMNS = ("split", "steps", "stars", "style", "title", "author")
"""The columns that a csv has only where its records have these fields."""
_CREDITS = ("title", "author")
_ALL_FACTS = dict.fromkeys(fact for game in GAMES.values() for fact in game.fact_names)
_FACTS = tuple(fact for fact in _ALL_FACTS if fact not in EXTRA_COLUMNS)
COLUMNS = (
    *("id", "game", "level", "width", "height", "rows"),
    *_FACTS,
    *("difficulty", "solution", "generator", "seed"),
)

# A spreadsheet shows a longer number as 1.23457E+14, and saves what it shows.
_LONGEST_PLAIN_NUMBER = 10**11 - 1

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def header(format: str, extra_columns: Sequence[str] = ()) -> str:
    """What comes before the first record. Name the EXTRA_COLUMNS that the records will have."""
    if format != "csv":
        return ""
    return ",".join([*COLUMNS, *[name for name in EXTRA_COLUMNS if name in extra_columns]]) + "\n"


def fitted(record: Record, extra_columns: Sequence[str]) -> Record:
    """The record with exactly these of the EXTRA_COLUMNS, so that it fits below their header."""
    kept = {name: value for name, value in record.items() if name not in EXTRA_COLUMNS}
    return kept | {name: record.get(name) for name in extra_columns}


def render(record: Record, format: str) -> str:
    """One whole record, with its line end."""
    if format == "jsonl":
        return _compact(record) + "\n"
    if format == "csv":
        names = [*COLUMNS, *[name for name in EXTRA_COLUMNS if name in record]]
        cells = record | {name: escape(record[name]) for name in _CREDITS if record.get(name)}
        return ",".join([_cell(cells.get(name)) for name in names]) + "\n"
    board = Board(record["game"], tuple(record["rows"]))
    return _readable(board, record) if format == "text" else "".join(pieces(board, format))


def pieces(board: Board, format: str) -> Iterable[str]:
    """A board in one of its game's notations, a piece at a time."""
    return _writer(board.game, format)(board)


def require_format(game: str, format: str) -> None:
    """Refuse a text format that cannot hold the game's boards."""
    if format not in RECORD_FORMATS:
        _writer(game, format)


def _writer(game_name: str, format: str) -> Callable[[Board], Iterable[str]]:
    game = game_named(game_name)
    writers = {notation.name: notation.write for notation in game.notations if notation.write}
    if format not in writers:
        choices = ", ".join([*RECORD_FORMATS, *writers])
        raise PuzzleError(f"{game.title} has no {format} format; its text formats are {choices}")
    return writers[format]


def _cell(value: object) -> str:
    """Lists go as JSON: no spreadsheet takes "[" for the start of a date, number or formula."""
    if value is None:
        return ""
    if isinstance(value, int):
        return f"{value:_}" if value > _LONGEST_PLAIN_NUMBER else str(value)
    if isinstance(value, str) and value.isalnum():
        return value
    text = value if isinstance(value, str) else _compact(value)
    return '"' + text.replace('"', '""') + '"'


def _readable(board: Board, record: Record) -> str:
    details = [record[name] for name in ("level", "status") if record.get(name)]
    if count := record.get("solutions"):
        details.append(
            f"{count} or more solutions" if count == MAX_SOLUTIONS else f"{count} solutions"
        )
    for name in (*_FACTS, "stars", "difficulty", "style", "split", "id"):
        if name in record:
            value = "unknown" if record[name] is None else record[name]
            details.append(f"{name.replace('_', ' ')} {value}")
    details += [
        f"{name} {json.dumps(record[name], ensure_ascii=False)}"
        for name in _CREDITS
        if record.get(name)
    ]
    heading = f"{GAMES[board.game].title} {board.width}×{board.height}"
    lines = [f"{heading}: {', '.join(details)}" if details else heading, *_spaced(board.rows)]
    for name in ("solution", "other_solution"):
        if record.get(name) is not None:
            squares = tuple((row, column) for row, column in record[name])
            lines += [name.replace("_", " ").capitalize() + ":", *solved_grid(board, squares)]
    if ambiguous := record.get("ambiguous"):
        lines += ["Ambiguous squares:", *_marked(board, ambiguous)]
    if steps := record.get("steps"):
        digits = len(str(len(steps))) + 2
        lines += ["Steps:", *[f"{n:{digits}}. {step['text']}" for n, step in enumerate(steps, 1)]]
    if stopped := record.get("stopped"):
        lines.append(stopped)
    return "\n".join(lines) + "\n\n"


def solved_grid(board: Board, solution: Squares) -> list[str]:
    return _spaced(map(_character, row) for row in GAMES[board.game].picture(board, solution))


def _marked(board: Board, squares: Iterable[Sequence[int]]) -> list[str]:
    grid = [list(row) for row in board.rows]
    for row, column in squares:
        grid[row][column] = "?"
    return _spaced(grid)


def _character(tile: Tile) -> str:
    return "o" if tile.mark else tile.label or ("#" if tile.shade == "black" else ".")


def _spaced(rows: Iterable[Iterable[str]]) -> list[str]:
    return ["  " + " ".join(row) for row in rows]
