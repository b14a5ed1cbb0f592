"""Tables with a header: our own csv, also after a spreadsheet or pandas, and lists of links."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from lampwright_solver.formats.entries import CREDIT_FIELDS, Item, Refusal
from lampwright_solver.formats.lines import MAX_CHARACTERS, MAX_TYPED, Lines, require_few_values
from lampwright_solver.formats.notations import HEADING, find
from lampwright_solver.formats.reading.documents import PUZZLE_KEY, Search
from lampwright_solver.formats.reading.titles import BOLD
from lampwright_solver.formats.writing import MISSING, needs_apostrophe
from lampwright_solver.values import PuzzleError

_COMPANIONS = {"game", "level", "width", "height", "solution", "reply", *CREDIT_FIELDS}
# A comment, or the rule below a Markdown table's header.
_NO_ROW = re.compile(r"\s*+(?:\"?# |//|```|[-:+ ]*+\|[-:|+ ]++$)")
_MOST_LINES_IN_A_CELL = 500
_MOST_LINES_IN_A_REPLY = 50_000


def columns_of(line: str) -> tuple[str, list[str]] | None:
    """A header's delimiter and columns. It names puzzles and something known, or both credits."""
    delimiter = max(",;\t|", key=line[:MAX_TYPED].count)
    if len(line) > MAX_TYPED or delimiter not in line:
        return None
    columns = []
    with suppress(csv.Error):
        names = next(_reader([line], delimiter))
        columns = [BOLD.sub(r"\1", name).strip().lower() for name in names]
    of_puzzles = [name for name in columns if name == "id" or PUZZLE_KEY.fullmatch(name)]
    if len(set(of_puzzles)) < len(of_puzzles):
        raise PuzzleError("the header has two columns of puzzles with the same name")
    is_header = len(of_puzzles) > 1 or (of_puzzles and _COMPANIONS.intersection(columns))
    has_credits = set(map(CREDIT_FIELDS.get, columns)) == {"title", "author", None}
    return (delimiter, columns) if is_header or has_credits else None


def read_table(delimiter: str, columns: list[str], lines: Lines, search: Search) -> Iterator[Item]:
    """The rows below a header, up to a puzzle in another format. A blank line ends Markdown."""
    is_markdown = delimiter == "|" and not columns[0]

    def belongs(line: str) -> bool:
        if delimiter in line or line.startswith('"'):
            return not (line.lstrip().startswith("{") or HEADING.match(line))
        # A lone line among the rows is a damaged one.
        is_lone = delimiter in lines.peek(1) or not lines.peek(1).strip()
        is_gap = line.isspace() or bool(_NO_ROW.match(line))
        return not is_markdown and (is_gap or is_lone) and not any(find(line))

    for line in lines.take_while(belongs):
        lines.budget.spend_on(line)
        number = lines.number
        try:
            if header := columns_of(line):  # Of the next file, if several were joined.
                delimiter, columns = header
            elif not _NO_ROW.match(line) and any(cells := _cells(line, lines, delimiter, columns)):
                cells = [BOLD.sub(r"\1", cell) for cell in cells] if is_markdown else cells
                found = search.items(_record(cells, columns))
                yield from (replace(item, line=number) for item in found)
        except PuzzleError as error:
            yield Refusal(number, str(error))


def _record(cells: list[str], columns: list[str]) -> dict[str, Any]:
    record: dict[str, Any] = {"reply": ""} if "reply" in columns else {}  # A model may say nothing.
    for name, cell in zip(columns, cells, strict=False):
        if cell.lower() not in MISSING:
            record[name] = cell[1:] if cell[0] == "'" and needs_apostrophe(cell[1:]) else cell
    with suppress(KeyError, ValueError, RecursionError):
        record["steps"] = json.loads(record["steps"])
    return record


def _cells(first: str, lines: Lines, delimiter: str, columns: list[str]) -> list[str]:
    """Of the row that starts on this line. A broken one does not take the next rows with it."""
    most_lines = _MOST_LINES_IN_A_REPLY if "reply" in columns else _MOST_LINES_IN_A_CELL
    reader = _reader(chain([first], map(lines.peek, range(most_lines - 1))), delimiter)
    try:
        cells = [cell.strip() for cell in next(reader)]
    except csv.Error:
        raise PuzzleError("the row is broken or cut short: its quotes do not close") from None
    named = max(index for index, name in enumerate(columns, 1) if name)
    # An editor may have stripped the tabs of empty cells at the end.
    is_short = len(cells) < named and (delimiter != "\t" or reader.line_num > 1)
    if any(cells) and (is_short or any(cells[len(columns) :])):
        raise PuzzleError(f"the row has {len(cells)} cells, and the header {named}")
    for _ in range(reader.line_num - 1):
        lines.take()
    return cells


def _reader(texts: Iterable[str], delimiter: str) -> Any:
    # The steps of a large board fill a cell beyond the module's default limit.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
    spaces_after_quote = rf'"(?<=[^"]") ++(?=[{delimiter}\n])'
    checked = require_few_values(texts, "".join({*",[{", delimiter}))
    trimmed = (re.sub(spaces_after_quote, '"', text) for text in checked)
    return csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True)
