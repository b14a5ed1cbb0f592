"""Records in our own csv, also after a trip through a spreadsheet or pandas."""

import csv
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lampwright_solver.notation.cells import MISSING, unescape
from lampwright_solver.notation.lines import MAX_CHARACTERS, MAX_TYPED, Line, Lines
from lampwright_solver.reading.entries import Entry
from lampwright_solver.reading.records import entry_of
from lampwright_solver.values import PuzzleError

_COMPANIONS = {"id", "game", "level", "width", "height", "solution"}
_MOST_LINES_IN_A_CELL = 500


@dataclass(frozen=True)
class Table:
    delimiter: str
    columns: tuple[str, ...]

    def is_gap(self, line: Line) -> bool:
        return not line.text.strip(f'{self.delimiter}" \t')

    def holds(self, line: Line) -> bool:
        return self.delimiter in line.text or line.text.startswith('"')

    def read(self, first: Line, lines: Lines, max_side: int | None) -> Entry:
        cells = self._cells(first, lines)
        # An editor may have stripped the tabs of empty cells at the end.
        least = self.columns.index("rows") + 1 if self.delimiter == "\t" else self._named
        if len(cells) < least or any(cells[len(self.columns) :]):
            raise PuzzleError(f"the row has {len(cells)} cells, and the header {self._named}")
        record: dict[str, Any] = {
            name: unescape(cell)
            for name, cell in zip(self.columns, cells, strict=False)
            if cell.lower() not in MISSING
        }
        if "steps" in record:
            with suppress(ValueError, RecursionError):
                record["steps"] = json.loads(record["steps"])
        return entry_of(record, first.number, max_side)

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


def table_headed_by(line: Line) -> Table | None:
    if len(line.text) > MAX_TYPED or "rows" not in line.text.lower():
        return None
    for delimiter in ",;\t|":
        with suppress(csv.Error):
            columns = tuple(name.lower() for name in _split(line.text, delimiter))
            if "rows" in columns and _COMPANIONS.intersection(columns):
                if columns.count("rows") > 1:
                    raise PuzzleError("the header has two columns named rows")
                return Table(delimiter, columns)
    return None


def _split(text: str, delimiter: str) -> list[str]:
    # The steps of a large board fill a cell beyond the module's default limit.
    if len(text) > csv.field_size_limit():
        csv.field_size_limit(MAX_CHARACTERS)
    text = re.sub(rf'(?<=") ++(?={re.escape(delimiter)}|$)', "", text) if '" ' in text else text
    reader = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
    return [cell.strip() for cell in next(reader, [])]
