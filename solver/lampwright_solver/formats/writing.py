"""Records as text, in every format that is not a picture."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from lampwright_solver.games import GAMES, game_named
from lampwright_solver.records import COLUMNS, FACTS
from lampwright_solver.values import MAX_SOLUTIONS, Board, PuzzleError, Record, Squares, Tile

RECORD_FORMATS = ("jsonl", "json", "csv", "text")
_NOTATIONS = dict.fromkeys(name for game in GAMES.values() for name in game.formats)
TEXT_FORMATS = (*RECORD_FORMATS, *_NOTATIONS)

MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "\\n"})
"""How programs write a cell without a value, in lower case."""
_NOT_TEXT = r"\s*[-=+@\uff0d\uff1d\uff0b\uff20].*|[\W\de]*|true|false"
_CREDITS = ("title", "author")
# A spreadsheet shows a longer number as 1.23457E+14, and saves what it shows.
_LONGEST_PLAIN_NUMBER = 10**11 - 1

_compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Frame(NamedTuple):
    """What a format puts before the first record, between two, and after the last."""

    header: str = ""
    separator: str = ""
    footer: str = ""


def frame(format: str) -> Frame:
    return Frame("[\n", ",\n", "\n]\n") if format == "json" else Frame(header(format))


def header(format: str) -> str:
    return ",".join(COLUMNS) + "\n" if format == "csv" else ""


def render(record: Record, format: str) -> str:
    """One whole record, to stand in its format's frame."""
    if format == "json":
        return _compact(record)
    if format == "jsonl":
        return _compact(record) + "\n"
    if format == "csv":
        risky = [name for name in _CREDITS if record.get(name) and needs_apostrophe(record[name])]
        cells = record | {name: f"'{record[name]}" for name in risky}
        return ",".join([_cell(cells.get(name)) for name in COLUMNS]) + "\n"
    board = Board(record["game"], tuple(record["rows"]))
    return _readable(board, record) if format == "text" else "".join(pieces(board, format))


def pieces(board: Board, format: str) -> Iterable[str]:
    """A board in one of its game's notations, a piece at a time."""
    from lampwright_solver.formats.notations import WRITERS

    require_format(board.game, format)
    return WRITERS[format](board)


def require_format(game_name: str, format: str) -> None:
    """Refuse a notation that cannot hold the game's boards."""
    game = game_named(game_name)
    if format in _NOTATIONS and format not in game.formats:
        choices = ", ".join((*RECORD_FORMATS, *game.formats))
        raise PuzzleError(f"{game.title} has no {format} format; its text formats are {choices}")


def with_arguments(record: Record, change: Callable[[Any], Any]) -> Record:
    """Changes the arguments of each message in a record's steps, which Parquet holds as text."""

    def changed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(changed, value))
        if not isinstance(value, dict):
            return value
        if "arguments" in value:
            return value | {"arguments": change(value["arguments"])}
        return value | {n: changed(value[n]) for n in ("messages", "nudge_message") if n in value}

    return record | {"steps": changed(record["steps"])} if "steps" in record else record


def needs_apostrophe(text: str) -> bool:
    """A spreadsheet would run "=1+1" and turn "1/2" into a date, and pandas would drop "NA"."""
    bare = text.lstrip("'").lower()
    return bare in MISSING or bool(re.fullmatch(_NOT_TEXT, bare, re.DOTALL))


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
    for name in (*FACTS, "difficulty", "teaches", "split", "id"):
        if record.get(name) is not None:
            details.append(f"{name.replace('_', ' ')} {record[name]}")
        elif name in ("stars", "par") and name in record and record["solution"] is not None:
            details.append(f"{name} unknown")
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
        grid = [list(row) for row in board.rows]
        for row, column in ambiguous:
            grid[row][column] = "?"
        lines += ["Ambiguous squares:", *_spaced(grid)]
    if steps := record.get("steps"):
        digits = len(str(len(steps))) + 2
        lines += ["Steps:", *[f"{n:{digits}}. {step['text']}" for n, step in enumerate(steps, 1)]]
    if stopped := record.get("stopped"):
        lines.append(stopped)
    return "\n".join(lines) + "\n\n"


def solved_grid(board: Board, solution: Squares) -> list[str]:
    return _spaced(map(_character, row) for row in GAMES[board.game].picture(board, solution))


def _character(tile: Tile) -> str:
    return "o" if tile.mark else tile.label or ("#" if tile.shade == "black" else ".")


def _spaced(rows: Iterable[Iterable[str]]) -> list[str]:
    return ["  " + " ".join(row) for row in rows]
