"""Finds the puzzles in JSON of any shape, or in a table's row: records, links, IDs and grids."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from lampwright_solver.formats.entries import Entry, Item, Refusal
from lampwright_solver.formats.lines import Line, TooLong, excerpt
from lampwright_solver.formats.reading import records
from lampwright_solver.formats.reading.legend import Legend
from lampwright_solver.formats.reading.rows import DATE, MANY_SQUARES, row_of
from lampwright_solver.formats.reading.spelling import board_of
from lampwright_solver.formats.reading.titles import game_in
from lampwright_solver.formats.squares import LONGEST_SIDE, Grid, Size, require_declared
from lampwright_solver.games import game_named
from lampwright_solver.values import PuzzleError

PUZZLE_KEY = re.compile(
    r"(?:puzzle|initial|start)?[_ ]?(?:problem|puzzle|grid|board|cells|tiles|lights|map|layout)"
    r"|question|rows|.*link(?:_?url)?|url|desc|game[_ ]?id"
)
_ANSWER_KEY = re.compile(r"(?<![a-z])(?:solution|answer|solved|bulbs|presses|moves|steps|history)")
_MAY_HOLD_PUZZLE = re.compile(r"\n|[0-9]x[0-9]\w{0,30}+[:#%]|(?:[a-z:]/|%2F)[0-9]|penpa")
_SLASHED_ROWS = re.compile(r"[^/|a-wyz\n]++(?:[/|][^/|a-wyz\n]++)++")
_NO_PUZZLE = Refusal(1, "the record has no rows, and holds no link, ID or grid")
_DEEPEST = 20
# About 50,000 arrays and objects.
_MOST_WORK = 500_000
_MOST_LINES = 10_000


class Search:
    def __init__(self, legend: Legend, read_text: Callable[[str, Legend], Iterable[Item]]) -> None:
        """`read_text` reads the strings that may hold a puzzle."""
        self.legend, self.read_text = legend, read_text
        self.work = 0
        """Since the last puzzle."""

    def items(self, value: object) -> list[Item]:
        """The puzzles in a value, or one refusal."""
        return self._find(value, self.legend, 0, named=isinstance(value, list)) or [_NO_PUZZLE]

    def _find(self, value: object, legend: Legend, depth: int, *, named: bool) -> list[Item]:
        """`named`: the value's key says that it is a puzzle."""
        if isinstance(value, str):
            if not named and not _may_hold_puzzle(value):
                return []
        elif not isinstance(value, list | dict):
            return []
        self.work += 10 + (len(value) if isinstance(value, dict) else 0)
        if self.work > _MOST_WORK:
            raise TooLong
        try:
            if isinstance(value, str):
                found = self._in_text(value, legend, named)
            elif depth == _DEEPEST:
                raise PuzzleError(f"the JSON is nested over {_DEEPEST} deep")
            elif isinstance(value, list):
                found = self._in_list(value, legend, depth, named)
            else:
                found = self._in_object(value, legend, depth)
        except PuzzleError as error:
            return [Refusal(1, str(error))]
        if any(isinstance(item, Entry) for item in found):
            self.work = 0
        return found

    def _in_text(self, text: str, legend: Legend, named: bool) -> list[Item]:
        if _SLASHED_ROWS.fullmatch(text):
            text = re.sub("[/|]", "\n", text)
        if text.count("\n") > _MOST_LINES:
            raise PuzzleError(f"a string in the JSON is over the limit of {_MOST_LINES:,} lines")
        if not _may_hold_puzzle(text):
            return []
        self.work += 50 + 10 * text.count("\n")
        items = self.read_text(text, legend)
        # In other strings, such as a prompt, the words above a grid are no title.
        return [i if named or isinstance(i, Refusal) else replace(i, title=None) for i in items]

    def _in_list(self, values: list[Any], legend: Legend, depth: int, named: bool) -> list[Item]:
        if grid := self._grid(values, legend, named):
            return [Entry(board_of(legend.decode(grid), legend))]
        inner = [value for value in values if value and isinstance(value, str | list | dict)]
        groups = [self._find(value, legend, depth + 1, named=named) for value in inner]
        # Among objects that hold puzzles, one without is a bad item.
        missing = [_NO_PUZZLE] * any(groups)
        return [
            item
            for value, group in zip(inner, groups, strict=True)
            for item in group or (missing if isinstance(value, dict) else [])
        ]

    def _grid(self, values: list[Any], legend: Legend, named: bool) -> Grid | None:
        """The cells of a list of rows, each of them a list or a string."""
        start, codes = values[: LONGEST_SIDE + 1], legend.codes
        if len(values) < (1 if named else 2):
            return None
        if all(isinstance(row, list) and row for row in start):
            rows = [row[: LONGEST_SIDE + 1] for row in start]
            if any(isinstance(cell, list | dict) for row in rows for cell in row):
                return None
            grid = records.cells_of(rows)
            is_pairs = not named and all(len(row) == 2 for row in grid)
            is_flat = all(len(c) < 2 or c in codes or c == "-1" for row in grid for c in row)
            return grid if is_flat and not is_pairs else None
        if not all(isinstance(row, str) and not _MAY_HOLD_PUZZLE.search(row) for row in start):
            return None
        typed = [row_of(Line(1, text), codes) for text in start]
        others = sum(row.is_words or row.width < 2 or bool(DATE.match(row.text)) for row in typed)
        return [row.cells for row in typed] if 2 * others < len(typed) else None

    def _in_object(self, value: dict[str, Any], legend: Legend, depth: int) -> list[Item]:
        fields = {key[:100].strip().lower(): item for key, item in value.items()}
        rows = fields.get("rows")
        # Other programs have `rows` too, as a count.
        if isinstance(rows, list) or (isinstance(rows, str) and not rows.isdigit()):
            return [records.entry_of(fields, legend)]
        size, legend = _size(fields), _with_game(legend, fields)
        own, nested = {}, []
        for key, item in fields.items():
            named = bool(PUZZLE_KEY.fullmatch(key))
            inner = _in_rows(item, size) if named else item
            found = self._find(inner, legend, depth + 1, named=named)
            if found and (len(found) > 1 or _holds_objects(item)):
                nested += found
            elif found:
                own[key] = found[0]
        items = _puzzles_among(own)
        stated = next(filter(None, map(fields.get, ("game", "genre", "puzzle_type"))), None)
        if items and isinstance(stated, str) and stated.isalpha() and not game_in(stated):
            game_named(stated[:30])
        if size and len(items) == 1 and isinstance(items[0], Entry):
            require_declared(items[0].board, *size)
        items, credits = items + nested, _credits(fields)
        if len(items) > 1:
            del credits["title"]
        return [i.with_credits(credits) if isinstance(i, Entry) else i for i in items]


def _may_hold_puzzle(text: str) -> bool:
    return bool(_MAY_HOLD_PUZZLE.search(text) or MANY_SQUARES.search(text))


def _with_game(legend: Legend, fields: Mapping[str, Any]) -> Legend:
    """A field that names a game settles the grids beside it."""
    names = map(fields.get, ("game", "genre", "puzzle_type", "type"))
    games = [game for name in names if isinstance(name, str) and (game := game_in(name[:100]))]
    return replace(legend, game=games[0], mixed=True) if games and not legend.game else legend


def _puzzles_among(found: dict[str, Item]) -> list[Item]:
    """Of an object's fields that give one item each, those that are no solution or repeat."""
    named = {key: item for key, item in found.items() if PUZZLE_KEY.fullmatch(key)}
    others = {k: item for k, item in found.items() if k not in named and not _ANSWER_KEY.search(k)}
    if not named:
        return list((others or found).values())
    items = list({getattr(item, "board", item): item for item in named.values()}.values())
    boards = [item.board for item in items if isinstance(item, Entry)]
    return items + [
        Refusal(1, f"{excerpt(key)} may be a second puzzle; give it an object of its own")
        for key, item in others.items()
        if isinstance(item, Entry) and item.board not in boards
    ]


def _holds_objects(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and isinstance(value[0], dict))


def _size(fields: Mapping[str, Any]) -> Size | None:
    inner = fields.get("size")
    stated = {**inner, **fields} if isinstance(inner, dict) else fields
    width = next((stated[key] for key in ("width", "cols", "columns") if key in stated), None)
    height = next((stated[key] for key in ("height", "rows") if key in stated), None)
    sides = [str(side) for side in (width, height) if isinstance(side, int | str)]
    is_stated = len(sides) == 2 and all(re.fullmatch("[1-9][0-9]{0,8}", side) for side in sides)
    return (int(sides[0]), int(sides[1])) if is_stated else None


def _in_rows(value: object, size: Size | None) -> object:
    """Cut all of a board's squares, given in one list or string, into rows."""
    if not size or not isinstance(value, list | str) or len(value) != size[0] * size[1]:
        return value
    if min(size) < 2 or (isinstance(value, str) and _MAY_HOLD_PUZZLE.search(value)):
        return value
    return [value[start : start + size[0]] for start in range(0, len(value), size[0])]


def _credits(fields: Mapping[str, Any]) -> dict[str, object]:
    inner = map(fields.get, ("meta", "metadata", "info"))
    stated = {k: v for part in (*inner, fields) if isinstance(part, dict) for k, v in part.items()}
    return {"title": stated.get("title") or stated.get("name"), "author": stated.get("author")}
