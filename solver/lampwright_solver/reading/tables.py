"""Tables with a header: our own csv, also after a spreadsheet or pandas, and lists of links."""

import csv
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lampwright_solver.csv_text import MISSING, unescape
from lampwright_solver.notation.lines import (
    MAX_CHARACTERS,
    MAX_TYPED,
    Line,
    Lines,
    require_few_values,
)
from lampwright_solver.reading.entries import Entry
from lampwright_solver.reading.records import entry_of
from lampwright_solver.reading.spellings import Speller
from lampwright_solver.values import PuzzleError

_CREDITS = {"title", "name", "author"}
_LINKS = {"id", "link", "url", "puzzle", "game id"}
_COMPANIONS = {"id", "game", "level", "width", "height", "solution", "title", "author"}
_MOST_LINES_IN_A_CELL = 500


@dataclass(frozen=True)
class Table:
    delimiter: str
    columns: tuple[str, ...]

    def is_gap(self, line: Line) -> bool:
        return not line.text.strip(f'{self.delimiter}" \t')

    def holds(self, line: Line) -> bool:
        return self.delimiter in line.text or line.text.startswith('"')

    def read(self, first: Line, lines: Lines, speller: Speller) -> Entry:
        cells = self._cells(first, lines)
        # An editor may have stripped the tabs of empty cells at the end.
        least = self.columns.index("rows") + 1 if self.delimiter == "\t" else self._named
        if len(cells) < least or any(cells[len(self.columns) :]):
            raise PuzzleError(f"the row has {len(cells)} cells, and the header {self._named}")
        record = self._record(cells)
        if "steps" in record:
            with suppress(ValueError, RecursionError):
                record["steps"] = json.loads(record["steps"])
        return entry_of(record, first.number, speller)

    def credits(self, line: Line) -> dict[str, str]:
        """The title and the author that a row gives the link or the ID in it."""
        with suppress(csv.Error):
            if len(cells := _split(line.text, self.delimiter)) == len(self.columns):
                record = self._record(cells)
                return {"title": record.get("name", "")} | record
        return {}

    def _record(self, cells: list[str]) -> dict[str, Any]:
        pairs = zip(self.columns, cells, strict=False)
        return {name: unescape(cell) for name, cell in pairs if cell.lower() not in MISSING}

    @property
    def _named(self) -> int:
        return max(index for index, name in enumerate(self.columns, 1) if name)

    def _cells(self, first: Line, lines: Lines) -> list[str]:
        with suppress(csv.Error):
            return _split(first.text, self.delimiter)
        texts, quotes = [first.text], first.text.count('"')
        for line in lines.ahead(_MOST_LINES_IN_A_CELL):
            texts.append(line.text)
            if (quotes := quotes + line.text.count('"')) % 2 == 0:
                break
        with suppress(csv.Error):
            if len(cells := _split("\n".join(texts), self.delimiter)) == len(self.columns):
                for _ in texts[1:]:
                    lines.take()
                return cells
        raise PuzzleError("the row is broken or cut short: its quotes do not close")


def of_records(line: Line) -> Table | None:
    """The table that the line heads, if it has a column of rows."""
    if "rows" not in line.text[:MAX_TYPED].lower():
        return None
    table = _headed_by(line, {"rows"}, _COMPANIONS)
    if table and table.columns.count("rows") > 1:
        raise PuzzleError("the header has two columns named rows")
    return table


def of_links(line: Line) -> Table | None:
    """The table that the line heads, if it gives links or IDs a title or an author."""
    return _headed_by(line, _LINKS, _CREDITS)


def _headed_by(line: Line, some: set[str], others: set[str]) -> Table | None:
    for delimiter in ",;\t|":
        if len(line.text) <= MAX_TYPED and delimiter in line.text:
            with suppress(csv.Error):
                columns = tuple(name.lower() for name in _split(line.text, delimiter))
                if some.intersection(columns) and others.intersection(columns):
                    return Table(delimiter, columns)
    return None


def _split(text: str, delimiter: str) -> list[str]:
    require_few_values(text, f",[{{{delimiter}")
    # The steps of a large board fill a cell beyond the module's default limit.
    if len(text) > csv.field_size_limit():
        csv.field_size_limit(MAX_CHARACTERS)
    try:
        return _strictly(text, delimiter)
    except csv.Error:  # Spaces may follow a closing quote.
        return _strictly(re.sub(rf'(?<=") ++(?={re.escape(delimiter)}|$)', "", text), delimiter)


def _strictly(text: str, delimiter: str) -> list[str]:
    reader = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
    return [cell.strip() for cell in next(reader, [])]
