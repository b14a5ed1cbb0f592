"""Tables with a header: our own csv, also after a spreadsheet or pandas, and lists of links."""

import csv
import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

from lampwright_solver.formats.csv_text import MISSING, unescape
from lampwright_solver.formats.lines import (
    MAX_CHARACTERS,
    MAX_TYPED,
    Line,
    Lines,
    require_few_values,
)
from lampwright_solver.formats.reading.searching import PUZZLE_KEY
from lampwright_solver.formats.reading.titles import without_bold
from lampwright_solver.values import PuzzleError

_COMPANIONS = {"game", "level", "width", "height", "solution", "title", "name", "author", "reply"}
_MOST_LINES_IN_A_CELL = 500
_MOST_LINES_IN_A_REPLY = 50_000


class Table(NamedTuple):
    delimiter: str
    columns: list[str]

    @property
    def is_markdown(self) -> bool:
        return self.delimiter == "|" and not self.columns[0]

    def holds(self, line: Line) -> bool:
        return self.delimiter in line.text or line.text.startswith('"')

    def owns_bracket(self, line: Line) -> bool:
        """Whether a leading bracket belongs to the first cell, as when pandas writes a list."""
        return self.columns[0] in ("rows", "reply") and line.text[:1] == "[" and self.holds(line)

    def record(self, first: Line, lines: Lines) -> dict[str, Any]:
        """The filled cells of the row that starts on this line, by the names of their columns."""
        cells = self._cells(first, lines)
        if self.is_markdown:
            cells = [without_bold(cell) for cell in cells]
        named = max(index for index, name in enumerate(self.columns, 1) if name)
        # An editor may have stripped the tabs of empty cells at the end.
        is_short = len(cells) < named and self.delimiter != "\t"
        if any(cells) and (is_short or any(cells[len(self.columns) :])):
            raise PuzzleError(f"the row has {len(cells)} cells, and the header {named}")
        pairs = zip(self.columns, cells, strict=False)
        record = {name: unescape(cell) for name, cell in pairs if cell.lower() not in MISSING}
        if record and "reply" in self.columns:  # A model may say nothing.
            record.setdefault("reply", "")
        with suppress(KeyError, ValueError, RecursionError):
            record["steps"] = json.loads(record["steps"])
        return record

    def _cells(self, first: Line, lines: Lines) -> list[str]:
        with suppress(csv.Error):
            return _split(first.text, self.delimiter)
        texts, quotes, length = [first.text], first.text.count('"'), len(first.text)
        most_lines = _MOST_LINES_IN_A_REPLY if "reply" in self.columns else _MOST_LINES_IN_A_CELL
        while (
            quotes % 2
            and len(texts) < most_lines
            and length < MAX_CHARACTERS
            and (line := lines.peek(len(texts) - 1))
        ):
            texts.append(line.text)
            quotes += line.text.count('"')
            length += len(line.text)
        with suppress(csv.Error):
            if len(cells := _split("\n".join(texts), self.delimiter)) == len(self.columns):
                for _ in texts[1:]:
                    lines.take()
                return cells
        raise PuzzleError("the row is broken or cut short: its quotes do not close")


def headed_by(line: Line) -> Table | None:
    """The table whose header this is: it has a column of puzzles, and another that is known."""
    delimiter = max(",;\t|", key=line.text[:MAX_TYPED].count)
    if len(line.text) > MAX_TYPED or delimiter not in line.text:
        return None
    try:
        columns = [without_bold(name).lower() for name in _split(line.text, delimiter)]
    except csv.Error:
        return None
    of_puzzles = [name for name in columns if name == "id" or PUZZLE_KEY.fullmatch(name)]
    if len(set(of_puzzles)) < len(of_puzzles):
        raise PuzzleError("the header has two columns of puzzles with the same name")
    is_header = len(of_puzzles) > 1 or (of_puzzles and _COMPANIONS.intersection(columns))
    return Table(delimiter, columns) if is_header else None


def _split(text: str, delimiter: str) -> list[str]:
    require_few_values(text, f",[{{{delimiter}")
    # The steps of a large board fill a cell beyond the module's default limit.
    if len(text) > csv.field_size_limit():
        csv.field_size_limit(MAX_CHARACTERS)
    if '" ' in text:  # Spaces may follow a closing quote.
        text = re.sub(rf'(?<=[^"]") ++(?={re.escape(delimiter)}|$)', "", text)
    reader = csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True)
    return [cell.strip() for cell in next(reader, [])]
