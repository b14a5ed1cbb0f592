"""Finds the puzzles in JSON of any shape: records, links, IDs, and grids as text or as arrays.

The search goes down to the leaves, and ranks each find by how surely it was meant as a puzzle.
Of the finds in one object only the best rank counts. So the link in a record is not read a second
time, and a list of numbers beside a grid is not refused as a bad grid.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple

from lampwright_solver.games import game_named
from lampwright_solver.notation import require_declared
from lampwright_solver.notation.lines import MAX_TYPED, Line
from lampwright_solver.reading import arrays, records, unsupported
from lampwright_solver.reading.entries import Entry, Refusal
from lampwright_solver.reading.rows import row_of
from lampwright_solver.reading.spellings import LONGEST_SIDE, SQUARES, Grid, Speller
from lampwright_solver.reading.titles import DATE, game_in
from lampwright_solver.values import PuzzleError

TextReader = Callable[[str, Speller], Iterable[Entry | Refusal]]

_DEEPEST = 20
_MOST_LINES = 10_000
_PUZZLE_KEY = re.compile(
    r"(?:puzzle|initial|start)?[_ ]?(?:problem|puzzle|grid|board|cells|tiles|lights|map|layout)"
    r"|question|.*link(?:_?url)?|url|desc"
)
_ANSWER_KEY = re.compile(r".*(?:solution|answer|solved).*|bulbs|presses|moves|steps|history")
_MAY_HOLD_PUZZLE = re.compile(r"\n|[0-9]x[0-9]\w*+[:#%]|(?:[a-z]/|%2F)[0-9]|penpa")
_NO_ROWS = "the record has no rows, and holds no link, ID or grid"


class Rank(IntEnum):
    UNLIKELY = 0
    PUZZLE = 1
    RECORD = 2


class Find(NamedTuple):
    item: Entry | Refusal
    rank: Rank


@dataclass(frozen=True)
class Search:
    line: int
    speller: Speller
    read_text: TextReader

    def items(self, value: object) -> list[Entry | Refusal]:
        """The puzzles in a value, or one refusal."""
        return [find.item for find in self._finds(value, 0)] or [Refusal(self.line, _NO_ROWS)]

    def _finds(self, value: object, depth: int, *, named: bool = False) -> list[Find]:
        """`named`: the value's key says that it is a puzzle."""
        try:
            if isinstance(value, str):
                return self._in_text(value, named)
            if isinstance(value, list) and value and depth < _DEEPEST:
                return self._in_list(value, depth, named)
            if isinstance(value, dict) and records.is_record(value):
                return [Find(records.entry_of(value, self.line, self.speller), Rank.RECORD)]
            if isinstance(value, dict) and value and depth < _DEEPEST:
                return self._in_object({key.lower(): item for key, item in value.items()}, depth)
        except PuzzleError as error:
            rank = Rank.RECORD if records.is_record(value) else Rank.PUZZLE
            return [Find(Refusal(self.line, str(error)), rank)]
        return []

    def _in_text(self, text: str, named: bool) -> list[Find]:
        if named and re.fullmatch(r"[^/|a-wyz\n]+(?:[/|][^/|a-wyz\n]+)++", text[:MAX_TYPED]):
            text = re.sub("[/|]", "\n", text)
        if not _MAY_HOLD_PUZZLE.search(text):
            return []
        if text.count("\n") > _MOST_LINES:
            raise PuzzleError(f"a string in the JSON is over the limit of {_MOST_LINES:,} lines")
        finds = []
        for item in self.read_text(text, self.speller):
            if isinstance(item, Refusal):
                is_sure = "\n" not in text or named
                if item.reason != unsupported.NOTHING or (named and "\n" in text):
                    rank = Rank.PUZZLE if is_sure else Rank.UNLIKELY
                    finds.append(Find(replace(item, line=self.line), rank))
            elif named or item.board.height > 1 or not item.doubt:
                finds.append(Find(replace(item, line=self.line), Rank.PUZZLE))
        return finds

    def _in_list(self, values: list[Any], depth: int, named: bool) -> list[Find]:
        if grid := self._grid(values, named or depth == 0):
            try:
                return [Find(arrays.entry_of(self.line, grid, self.speller), Rank.PUZZLE)]
            except PuzzleError as error:
                has_signs = any(cell in SQUARES and not cell.isdigit() for r in grid for cell in r)
                rank = Rank.PUZZLE if named or has_signs else Rank.UNLIKELY
                return [Find(Refusal(self.line, str(error)), rank)]
        groups = [self._finds(value, depth + 1, named=named) or None for value in values]
        best = max((find.rank for group in groups if group for find in group), default=None)
        if best is None:
            return []
        # Among objects that hold puzzles, one without is a bad item.
        missing = [Find(Refusal(self.line, _NO_ROWS), best)]
        return [
            find
            for value, group in zip(values, groups, strict=True)
            for find in group or (missing if isinstance(value, dict) or best == Rank.RECORD else [])
        ]

    def _grid(self, values: list[Any], named: bool) -> Grid | None:
        """The cells of a list of rows, each of them a list or a string."""
        if len(values) < (1 if named else 2) or len(values) > MAX_TYPED:
            return None
        if all(isinstance(row, list) and 0 < len(row) <= MAX_TYPED for row in values):
            is_flat = all(arrays.is_cell(cell, self.speller) for row in values for cell in row)
            is_pairs = not named and all(len(row) == 2 for row in values)
            return arrays.cells_of(values) if is_flat and not is_pairs else None
        if not all(isinstance(row, str) and not _MAY_HOLD_PUZZLE.search(row) for row in values):
            return None
        codes = self.speller.legend.codes
        rows = [row_of(Line(0, text), codes) for text in values[: LONGEST_SIDE + 1]]
        if any(DATE.fullmatch(row.text) for row in rows) or not (named or rows[0].width > 1):
            return None
        is_grid = 2 * sum(row.likely for row in rows) > len(rows)
        return [row.cells for row in rows] if is_grid else None

    def _in_object(self, fields: dict[str, Any], depth: int) -> list[Find]:
        size = _size(fields)
        search = self._for_game(fields)
        groups = {}
        for key, value in fields.items():
            if not _ANSWER_KEY.fullmatch(key[:100]):
                named = bool(_PUZZLE_KEY.fullmatch(key[:100]))
                value = _in_rows(value, size) if named and size else value
                if found := search._finds(value, depth + 1, named=named):
                    groups[key] = found
        finds = _best(groups)
        if any(find.rank == Rank.PUZZLE for find in finds) and (other := _other_game(fields)):
            game_named(other)
        credits = _credits(fields) if len(finds) == 1 else {"author": _credits(fields)["author"]}
        match finds:
            case [Find(Entry(board=board), Rank.PUZZLE)] if size:
                require_declared(board.rows, *size)
        return [
            Find(item.with_credits(credits) if isinstance(item, Entry) else item, rank)
            for item, rank in finds
        ]

    def _for_game(self, fields: Mapping[str, Any]) -> "Search":
        """A field that names a game settles the grids beside it."""
        names = [fields.get(key) for key in ("game", "genre", "puzzle_type", "type", "title")]
        games = [game_in(name[:100]) for name in names if isinstance(name, str)]
        game = next(filter(None, games), None)
        if game is None or self.speller.legend.game:
            return self
        legend = replace(self.speller.legend, game=game, mixed=True)
        return replace(self, speller=replace(self.speller, legend=legend))


def _best(groups: dict[str, list[Find]]) -> list[Find]:
    """The finds of the best rank. Fields that give the same boards give them once."""
    ranks = {key: max(find.rank for find in group) for key, group in groups.items()}
    best = max(ranks.values(), default=None)
    keys = [key for key, rank in ranks.items() if rank == best]
    if best == Rank.PUZZLE and any(_PUZZLE_KEY.fullmatch(key[:100]) for key in keys):
        keys = [key for key in keys if _PUZZLE_KEY.fullmatch(key[:100]) or len(groups[key]) > 1]
    unique: dict[object, list[Find]] = {}
    for key in keys:
        entries = [find.item for find in groups[key] if isinstance(find.item, Entry)]
        boards = tuple(entry.board for entry in entries)
        if best != Rank.PUZZLE or len(entries) < len(groups[key]):
            unique[key] = groups[key]
        elif boards not in unique or not any(entry.doubt for entry in entries):
            unique[boards] = groups[key]
    return [find for group in unique.values() for find in group]


def _size(fields: Mapping[str, Any]) -> tuple[int, int] | None:
    inner = fields.get("size")
    stated = {**inner, **fields} if isinstance(inner, dict) else fields
    width = next((stated[key] for key in ("width", "cols", "columns") if key in stated), None)
    height = next((stated[key] for key in ("height", "rows") if key in stated), None)
    sides = [str(side) for side in (width, height) if isinstance(side, int | str)]
    is_stated = len(sides) == 2 and all(re.fullmatch("[1-9][0-9]{0,8}", side) for side in sides)
    return (int(sides[0]), int(sides[1])) if is_stated else None


def _in_rows(value: object, size: tuple[int, int]) -> object:
    """Cut all of a board's squares, given in one list or string, into rows."""
    width, height = size
    if not isinstance(value, list | str) or len(value) != width * height or min(size) < 2:
        return value
    if isinstance(value, str) and _MAY_HOLD_PUZZLE.search(value):
        return value
    return [value[start : start + width] for start in range(0, len(value), width)]


def _other_game(fields: Mapping[str, Any]) -> str | None:
    names = [fields.get(key) for key in ("game", "genre", "puzzle_type")]
    words = [name for name in names if isinstance(name, str) and name.isalpha()]
    return None if any(map(game_in, words)) else next((word[:30] for word in words), None)


def _credits(fields: Mapping[str, Any]) -> dict[str, object]:
    inner = [fields.get(key) for key in ("meta", "metadata", "info")]
    stated = {k: v for part in (*inner, fields) if isinstance(part, dict) for k, v in part.items()}
    return {"title": stated.get("title") or stated.get("name"), "author": stated.get("author")}
