"""Grids as programs hold them: `[[0, 1], [1, 0]]`, `{6, 3, 6},` or NumPy's `[[0 1]`."""

import re
from collections.abc import Iterator, Sequence

from lampwright_solver.notation import require_size
from lampwright_solver.notation.lines import Line, Lines
from lampwright_solver.reading import unsupported
from lampwright_solver.reading.entries import Entry, Refusal
from lampwright_solver.reading.spellings import LONGEST_SIDE, Grid, Speller
from lampwright_solver.values import PuzzleError

_CELL = (
    r"""(?:[Tt]rue|[Ff]alse|null|None|-?[0-9]++(?:\.0*+)?|"""
    r""""(?:-[0-9]|[^"]?)"|'(?:-[0-9]|[^']?)')"""
)
_ROW = rf"[\[{{]\s*+({_CELL}(?:[\s,]++{_CELL})++)[\s,]*+[\]}}]"
# It may follow a name, as in "board = np.array([".
_NAME = r"(?:[\w\s\[\]]{1,60}+=)?\s*+(?:[\w.]{1,20}\()?"
_LINE = re.compile(rf"{_NAME}(?:(?:[\[{{]\s*+(?=[\[{{]))*+{_ROW}[\s,\]}}]*+)++[\s);]*+")
_OPENING = re.compile(rf"{_NAME}[\[{{]\s*+")
_TWO_DEEP = re.compile(r"[\[{]\s*+[\[{]")
_CLOSING = re.compile(r"\s*+[\]}][\s,\]});]*+")
_WORDS = {"true": "1", "false": "0", "null": "", "none": ""}
_LONGEST_LINE = 8 * LONGEST_SIDE**2


def is_array(line: Line | None) -> bool:
    """Whether the line is one or more rows in brackets."""
    return line is not None and len(line.text) <= _LONGEST_LINE and bool(_LINE.fullmatch(line.text))


def starts_array(line: Line, lines: Lines) -> bool:
    """One row in brackets, all by itself, is more likely a title."""
    if is_array(line):
        return bool(_TWO_DEEP.search(line.text)) or is_array(lines.peek())
    return bool(_OPENING.fullmatch(line.text)) and is_array(lines.peek())


def read_arrays(first: Line, lines: Lines, speller: Speller) -> Iterator[Entry | Refusal]:
    """The rows in this line and those after it. A grid ends where two brackets close in a row."""
    is_open = not is_array(first) or bool(_TWO_DEEP.search(first.text))
    line = start = first if is_array(first) else lines.take()
    grid: list[list[str]] = []
    while True:
        for row in re.finditer(rf"{_ROW}([\s,]*+[\]}}])?", line.text):
            start = start if grid else line
            if len(grid) <= LONGEST_SIDE:
                grid.append([_unquoted(cell) for cell in re.findall(_CELL, row[1])])
            if row[2]:
                yield _item(start, grid, speller)
                grid = []
        if not (grid and is_array(lines.peek())):
            break
        line = lines.take()
    is_closed = lines.skip_while(lambda line: _CLOSING.fullmatch(line.text))
    if grid and is_open and not is_closed:
        yield Refusal(start.number, "the array is broken or cut short: its brackets do not close")
    elif grid:
        yield _item(start, grid, speller)


def entry_of(line: int, grid: Grid, speller: Speller) -> Entry:
    """Unexplained pairs or triples of numbers are codes or coordinates, unless all are 0 or 1."""
    is_narrow = all(len(cells) <= 3 and all(map(str.isdigit, cells)) for cells in grid)
    if is_narrow and not set().union(*grid) <= {"0", "1"} and not speller.legend.codes:
        raise PuzzleError(
            f"--symbols names squares in codes of your own, but {unsupported.COORDINATES}"
        )
    return speller.entry(line, speller.decode(grid), None)


def is_cell(value: object, speller: Speller) -> bool:
    """Whether a value of JSON could be one square."""
    if isinstance(value, str):
        return len(value) < 2 or value in speller.legend.codes or value == "-1"
    return not isinstance(value, list | dict)


def cells_of(rows: Sequence[Sequence[object]]) -> Grid:
    require_size(max(map(len, rows)), len(rows), LONGEST_SIDE)
    return [[_cell(value) for value in row] for row in rows]


def _cell(value: object) -> str:
    """A value of JSON or Python as a person would type it."""
    text = str(value).strip()
    return _WORDS.get(text.lower(), re.sub(r"(?<=[0-9])\.0*$", "", text))


def _unquoted(token: str) -> str:
    return token[1:-1].strip() if token[0] in "\"'" else _cell(token)


def _item(line: Line, grid: Grid, speller: Speller) -> Entry | Refusal:
    try:
        return entry_of(line.number, grid, speller)
    except PuzzleError as error:
        return Refusal(line.number, str(error))
