"""A board from one of our own records, whether JSON or a csv row carried it."""

import re
from collections.abc import Mapping, Sequence
from math import isnan
from typing import Any

from lampwright_solver.formats.entries import Entry, Refusal
from lampwright_solver.formats.lines import MAX_TYPED, excerpt
from lampwright_solver.formats.notations import EDITED
from lampwright_solver.formats.reading.legend import NO_LEGEND, Legend
from lampwright_solver.formats.reading.titles import game_in
from lampwright_solver.formats.squares import LONGEST_SIDE, TOO_LARGE, Grid
from lampwright_solver.games import GAMES, LEVELS, game_named
from lampwright_solver.sampling import MAX_SEED
from lampwright_solver.values import ID_PATTERN, PuzzleError

# In the rows of the largest board, with room for spaces and quotes.
_MOST_CHARACTERS = 10 * LONGEST_SIDE**2
_CHOICES = {
    "level": LEVELS,
    "style": ("scatter", "crafted"),
    "split": ("train", "validation", "test"),
    "teaches": GAMES["akari"].techniques,
}
_RANGES = {"stage": (1, 2**31 - 1), "generator": (0, 2**31 - 1), "seed": (0, MAX_SEED)}
# pandas writes the whole numbers of a column with gaps as "3.0", or "3,0" for some locales.
_WHOLE = re.compile(r"([0-9][0-9_]{0,30})(?:[.,]0+)?")
# As JSON, Python or NumPy prints it.
_PRINTED_LIST = re.compile(r"""\[(?:[\s,]*+["'][^"']*+["'])*+[\s,]*+\]""")
_ROUNDED = re.compile(r"[0-9](?:[.,][0-9]+)?[eE]\+?[0-9]+")


def read_record(record: Mapping[str, Any]) -> Entry:
    """A record that a program hands over. It may be a row of pandas or Arrow."""
    try:
        return entry_of({name: from_pandas(v) for name, v in record.items()}, NO_LEGEND)
    except PuzzleError as error:
        raise PuzzleError(Refusal(1, str(error)).naming("parse({}=…)").reason) from None


def from_pandas(value: Any) -> Any:
    """NumPy's arrays as lists, and the missing values of pandas as None."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, tuple):
        return list(value)
    is_missing = type(value).__name__ == "NAType" or (isinstance(value, float) and isnan(value))
    return None if is_missing else value


def entry_of(record: Mapping[str, Any], legend: Legend) -> Entry:
    stated_id, game = record.get("id"), str(record.get("game") or "")[:30].strip().lower()
    is_ours = isinstance(stated_id, str) and bool(re.fullmatch(ID_PATTERN, stated_id))
    grid = _grid(record.get("rows"))
    stated = (game_in(game) or game_named(game).name) if game else None
    board = legend.board(grid if is_ours else legend.decode(grid), stated)
    for name, found in (("width", board.width), ("height", board.height)):
        if record.get(name) is not None and _whole(name, record[name]) != found:
            raise PuzzleError(f"{name} is {excerpt(record[name])}, but the rows make it {found}")
    if is_ours and stated_id != board.id:
        return Entry(board, warnings=(EDITED.format(stated_id),)).with_credits(record)
    fields, warnings = _fields(record)
    return Entry(board, record=fields, warnings=warnings).with_credits(record)


def cells_of(rows: Sequence[Sequence[object]]) -> Grid:
    """Arrays of JSON's or Python's values, as a person would type them."""
    words = {"True": "1", "False": "0", "None": ""}
    texts = [[str(value).strip().removesuffix(".0") for value in row] for row in rows]
    return [[words.get(text, text) for text in row] for row in texts]


def _grid(rows: object) -> Grid:
    if rows is None:
        raise PuzzleError("the record has no rows")
    if isinstance(rows, str) and _PRINTED_LIST.fullmatch(rows[:_MOST_CHARACTERS]):
        rows = re.split("[\"']", rows)[1::2]
    if not isinstance(rows, list) or not all(isinstance(row, str | list) for row in rows):
        raise PuzzleError(f'rows must be a list such as [".3.", "..#"], not {excerpt(rows)}')
    if len(rows) > MAX_TYPED or sum(map(len, rows)) > _MOST_CHARACTERS:
        raise PuzzleError(TOO_LARGE)
    return rows if all(isinstance(row, str) for row in rows) else cells_of(rows)


def _fields(record: Mapping[str, Any]) -> tuple[dict[str, Any], tuple[str, ...]]:
    """What the record says that solving cannot tell, and warnings."""
    fields = {"reply": record["reply"]} if "reply" in record else {}
    warnings = []
    for name, choices in _CHOICES.items():
        if (value := record.get(name)) is None:
            continue
        if (choice := str(value).strip().lower()) in choices:
            fields[name] = choice
        else:
            warnings.append(f"{name} {excerpt(value)} is none of {', '.join(choices)}; left out")
    for name, (least, most) in _RANGES.items():
        if (value := record.get(name)) is None:
            continue
        is_rounded = value > 2**53 if isinstance(value, float) else _ROUNDED.fullmatch(str(value))
        if is_rounded:
            warnings.append(f"{name} {excerpt(value)} has lost digits to rounding; left out")
        elif least <= (number := _whole(name, value)) <= most:
            fields[name] = number
        else:
            raise PuzzleError(f"{name} must be from {least} to {most}, not {excerpt(value)}")
    steps = record.get("steps")
    if isinstance(steps, list) and all(isinstance(s, dict) and "text" in s for s in steps):
        fields["steps"] = steps
    return fields, tuple(warnings)


def _whole(name: str, value: object) -> int:
    if not (match := _WHOLE.fullmatch(str(value).strip())):
        raise PuzzleError(f"{name} must be a whole number, not {excerpt(value)}")
    return int(match[1].replace("_", ""))
