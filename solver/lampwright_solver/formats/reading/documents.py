"""Finds the puzzles in JSON of any shape, or in a table's row: records, links, IDs and grids."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from io import StringIO
from typing import Any

from lampwright_solver.formats import notations
from lampwright_solver.formats.entries import AUTHOR_FIELDS, Entry, Item, Refusal
from lampwright_solver.formats.lines import (
    MAX_CHARACTERS,
    MAX_TYPED,
    MAX_VALUES,
    VALUE_COST,
    Lines,
    ReadingLimit,
    TooLong,
    excerpt,
    require_few_values,
)
from lampwright_solver.formats.reading import records
from lampwright_solver.formats.reading.legend import Legend
from lampwright_solver.formats.reading.rows import DATE, MANY_SQUARES, row_of
from lampwright_solver.formats.reading.titles import game_in
from lampwright_solver.formats.squares import LONGEST_SIDE, Grid, Size, require_declared
from lampwright_solver.games import game_named
from lampwright_solver.values import PuzzleError

OPENING = re.compile(r"""\s*+(?:\{\s*+(?![-0-9])|\[\s*+(?:[{\["']|$))""")
SOURCE_CODE = (
    r"[\[{]\|?\s*+(?:['\"]?-?[0-9][.0'\"]*+[\s,]++){2}|^\w+\([0-9]+, ?[0-9]+[,)]"
    r"|\([0-9]+, ?[0-9]+\),? \([0-9]"
)
PUZZLE_KEY = re.compile(
    r"(?:puzzle|initial|start)?[_ ]?(?:problem|puzzle|grid|board|cells|tiles|lights|map|layout)"
    r"|question|rows|.*link(?:_?url)?|url|desc|game[_ ]?id"
)
_GAME_KEYS = ("game", "genre", "puzzle_type")
_ANSWER_KEY = re.compile(r"(?<![a-z])(?:solution|answer|solved|bulbs|presses|moves|steps|history)")
_MAY_HOLD_PUZZLE = re.compile(r"\n|[0-9]x[0-9]\w{0,30}+[:#%]|(?:[a-z:]/|%2F)[0-9]|penpa")
_SLASHED_ROWS = re.compile(r"[^/|a-wyz\n]++(?:[/|][^/|a-wyz\n]++)++")
_TYPED_ROW = re.compile(r"""["'][-.#xX0-4 ]{3,}(?:["']\s*+[,\]]\s*+["'\]]|\\n)|\[\s*\[""")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BRACKET = re.compile(r"[][{}]")
_NEXT_VALUE = re.compile(r"[^\s,]")
_NO_PUZZLE = Refusal(1, "the record has no rows, and holds no link, ID or grid")
_DEEPEST = 20
_MOST_LINES = 10_000
_FIRST_WINDOW = 65_536


def read_json(first: str, lines: Lines, search: "Search") -> Iterator[Item]:
    """The puzzles in the JSON that starts with the line just taken."""
    number = lines.number
    if first.strip() == "[" and lines.peek().lstrip().startswith("{"):
        # An array with its records on lines of their own is read a record at a time.
        for line in lines.take_while(lambda line: line.lstrip()[:1] in ("", "{")):
            lines.budget.spend_on(line)
            yield from read_json(line, lines, search)
        if not lines.peek().lstrip().startswith("]"):
            yield Refusal(number, "the JSON array is cut short: it has no closing ]")
        return
    text, start = _gather(first, lines), 0
    try:
        for count, (value, end) in enumerate(_values(text), 1):
            start = end
            for item in search.items(value):
                if count > 1 and isinstance(item, Refusal):
                    item = Refusal(number, f"record {count}: {item.reason}")
                yield replace(item, line=number)
    except json.JSONDecodeError as error:
        where = f"line {number + error.lineno - 1}, column {error.colno}"
        problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        reason = f"the JSON is broken or cut short: {problem} at {where}"
        if re.search(SOURCE_CODE, text[:MAX_TYPED]):
            reason += ", and source code is not read"
        yield from (replace(item, line=number) for item in _links_in(text[start:], reason))
    except PuzzleError as error:
        yield Refusal(number, str(error))
    except (ValueError, RecursionError):
        yield Refusal(number, "the JSON is nested too deeply, or has too long a number")


def _links_in(text: str, reason: str) -> Iterator[Item]:
    """Links and IDs need no JSON around them. Anything else that it may hold is refused."""
    start, item = text[: notations.LONGEST_LINE], None
    warning = f"{reason}; only its links and IDs are read"
    for match in notations.find(start):
        item = notations.read(match, Lines([], ReadingLimit()))
        yield item.with_warning(warning) if isinstance(item, Entry) else item
    if not item or start != text or _depth(text) > 0 or _TYPED_ROW.search(text):
        yield Refusal(1, reason)


def _values(text: str) -> Iterator[tuple[object, int]]:
    """Each value with where it ends. The objects of an array come one by one.

    Each is decoded from a window of the text, which grows until the value fits in it.
    """
    array = re.match(r"\s*+\[\s*+(?=\{)", text)
    position, size = array.end() if array else 0, _FIRST_WINDOW
    while found := _NEXT_VALUE.search(text, position):
        if array and found[0] == "]":
            array, position = None, found.end()
            continue
        [window] = require_few_values([text[found.start() : found.start() + size]], ",:[{")
        try:
            value, length = json.JSONDecoder().raw_decode(window)
        except json.JSONDecodeError as error:
            if len(window) < size:
                raise json.JSONDecodeError(error.msg, text, found.start() + error.pos) from None
            size *= 4
            continue
        position, size = found.start() + length, _FIRST_WINDOW
        yield value, position
    if array:
        raise json.JSONDecodeError("Expecting ]", text, position)


def _gather(first: str, lines: Lines) -> str:
    """The lines up to the closing bracket, or up to a record that starts afresh."""
    if not _excess(first):
        return first
    text, depth = StringIO(), _depth(first)
    text.write(first)
    indent = first.find("{") if first.lstrip().startswith("{") else -1
    inside = lines.take_while(lambda line: "{" not in line[: indent + 1])
    while depth > 0 and (line := next(inside, None)):
        if text.tell() + len(line) > MAX_CHARACTERS:
            raise TooLong
        text.write(line)
        depth += _depth(line)
    return text.getvalue().rstrip()


def _depth(text: str) -> int:
    """How many more brackets open than close, outside strings."""
    return _excess(_STRING.sub("", text, count=MAX_VALUES)) if _BRACKET.search(text) else 0


def _excess(text: str) -> int:
    return text.count("{") + text.count("[") - text.count("}") - text.count("]")


@dataclass(frozen=True)
class Search:
    legend: Legend
    budget: ReadingLimit
    read_text: Callable[[str, Legend], Iterable[Item]]
    """Reads the strings that may hold a puzzle."""

    def items(self, value: object) -> list[Item]:
        """The puzzles in a value, or one refusal."""
        return self._find(value, 0, named=isinstance(value, list)) or [_NO_PUZZLE]

    def _find(self, value: object, depth: int, *, named: bool) -> list[Item]:
        """`named`: the value's key says that it is a puzzle."""
        try:
            if isinstance(value, str):
                return self._in_text(value, named)
            if not isinstance(value, list | dict):
                return []
            self.budget.spend(VALUE_COST)
            if depth == _DEEPEST:
                raise PuzzleError(f"the JSON is nested over {_DEEPEST} deep")
            if isinstance(value, list):
                return self._in_list(value, depth, named)
            return self._in_object(value, depth)
        except PuzzleError as error:
            return [Refusal(1, str(error))]

    def _in_text(self, text: str, named: bool) -> list[Item]:
        may_hold_puzzle = _MAY_HOLD_PUZZLE.search(text) or MANY_SQUARES.search(text)
        if (named or may_hold_puzzle) and _SLASHED_ROWS.fullmatch(text):
            text = re.sub("[/|]", "\n", text)
        elif not may_hold_puzzle:
            return []
        if text.count("\n") > _MOST_LINES:
            raise PuzzleError(f"a string in the JSON is over the limit of {_MOST_LINES:,} lines")
        self.budget.spend(5 * VALUE_COST)
        items = self.read_text(text, self.legend)
        # In other strings, such as a prompt, the words above a grid are no title.
        return [i if named or isinstance(i, Refusal) else replace(i, title=None) for i in items]

    def _in_list(self, values: list[Any], depth: int, named: bool) -> list[Item]:
        if grid := self._grid(values, named):
            board = self.legend.board(self.legend.decode(grid))
            self.budget.renew()
            return [Entry(board)]
        inner = [value for value in values if value and isinstance(value, str | list | dict)]
        groups = [self._find(value, depth + 1, named=named) for value in inner]
        # Among objects that hold puzzles, one without is a bad item.
        missing = [_NO_PUZZLE] * any(groups)
        return [
            item
            for value, group in zip(inner, groups, strict=True)
            for item in group or (missing if isinstance(value, dict) else [])
        ]

    def _grid(self, values: list[Any], named: bool) -> Grid | None:
        """The cells of a list of rows, each of them a list or a string."""
        start, codes = values[: LONGEST_SIDE + 1], self.legend.codes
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
        typed = [row_of(text, codes) for text in start]
        others = sum(row.is_words or row.width < 2 or bool(DATE.match(row.text)) for row in typed)
        return [row.cells for row in typed] if 2 * others < len(typed) else None

    def _in_object(self, value: dict[str, Any], depth: int) -> list[Item]:
        self.budget.spend(len(value) * VALUE_COST // 10)
        fields = {key[:100].strip().lower(): item for key, item in value.items()}
        rows = fields.get("rows")
        # Other programs have `rows` too, as a count.
        if isinstance(rows, list) or (isinstance(rows, str) and not rows.isdigit()):
            entry = records.entry_of(fields, self.legend)
            self.budget.renew()
            return [entry]
        # A field that names a game settles the grids beside it.
        stated = str(next(filter(None, map(fields.get, _GAME_KEYS)), ""))[:30]
        game, search = game_in(f"{stated} {excerpt(fields.get('type'))}"), self
        if game and not self.legend.game:
            search = replace(self, legend=replace(self.legend, game=game, mixed=True))
        size, own, nested = _size(fields), {}, []
        fields.pop("reply", None)  # A model's reply may quote a board, but does not set one.
        for key, item in fields.items():
            named = bool(PUZZLE_KEY.fullmatch(key))
            found = search._find(_in_rows(item, size) if named else item, depth + 1, named=named)
            if found and (len(found) > 1 or _holds_objects(item)):
                nested += found
            elif found:
                own[key] = found[0]
        items = _puzzles_among(own)
        if items and stated.isalpha() and not game_in(stated):
            game_named(stated)  # Refuses it.
        if size and len(items) == 1 and isinstance(items[0], Entry):
            require_declared(items[0].board, *size)
        for key in ("meta", "metadata", "info"):
            if isinstance(fields.get(key), dict):
                fields = fields[key] | fields
        if len(items := items + nested) > 1:
            fields = {key: fields.get(key) for key in AUTHOR_FIELDS}
        return [item.with_credits(fields) if isinstance(item, Entry) else item for item in items]


def _puzzles_among(found: dict[str, Item]) -> list[Item]:
    """Of an object's fields that give one item each, those that are no solution or repeat."""
    named = {key: item for key, item in found.items() if PUZZLE_KEY.fullmatch(key)}
    others = {k: item for k, item in found.items() if k not in named and not _ANSWER_KEY.search(k)}
    if not named:
        return list((others or found).values())
    by_board = {getattr(item, "board", item): item for item in named.values()}
    return list(by_board.values()) + [
        Refusal(1, f"{excerpt(key)} may be a second puzzle; give it an object of its own")
        for key, item in others.items()
        if isinstance(item, Entry) and item.board not in by_board
    ]


def _holds_objects(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and isinstance(value[0], dict))


def _size(fields: dict[str, Any]) -> Size | None:
    stated = fields["size"] | fields if isinstance(fields.get("size"), dict) else fields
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
