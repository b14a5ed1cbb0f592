"""Reads puzzles from text in any known format, many to an input, holding one at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lampwright_solver.games import GAMES
from lampwright_solver.notation.lines import MAX_CHARACTERS, Line, Lines, excerpt, split_lines
from lampwright_solver.reading import documents, doubts, grids, strays
from lampwright_solver.reading.entries import Entry, Refusal, side_limit
from lampwright_solver.reading.legend import NO_LEGEND, Legend
from lampwright_solver.reading.rows import row_of
from lampwright_solver.reading.tables import Table, table_headed_by
from lampwright_solver.reading.titles import HEADING, SOLUTION, Title
from lampwright_solver.values import Board, PuzzleError

__all__ = ["Entry", "Refusal", "read", "read_text"]

_NOTATIONS = [
    (game, notation.opening, notation.read)
    for game in GAMES.values()
    for notation in game.notations
    if notation.opening and notation.read
]
_COMMENT = re.compile(r'\s*"?(?:#|//|```)')
# Excel's hint at the delimiter.
_SEPARATOR_HINT = re.compile(r'"?sep=.', re.IGNORECASE)


def read(
    lines: Iterable[str], max_side: int | None = None, legend: Legend = NO_LEGEND
) -> Iterator[Entry | Refusal]:
    """Each puzzle in order, and at least one item. `max_side` lowers the games' own limits."""
    return _Reader(Lines(lines), max_side, legend).everything()


def read_text(
    text: str, max_side: int | None = None, legend: Legend = NO_LEGEND
) -> Iterator[Entry | Refusal]:
    return read(split_lines([text]), max_side, legend)


class _Reader:
    def __init__(self, lines: Lines, max_side: int | None, legend: Legend) -> None:
        self.legend = legend
        self.lines = lines
        self.max_side = max_side
        self.found = False
        self.title: Title | None = None
        self.has_titles = False
        self.table: Table | None = None
        self.in_records = False
        self.last_code_line = -1
        self.last_grid: Entry | None = None

    def everything(self) -> Iterator[Entry | Refusal]:
        while self.lines.peek():
            line = self.lines.take()
            try:
                for item in self._from(line):
                    self.found, self.title = True, None
                    yield item
            except PuzzleError as error:
                self.found, self.title = True, None
                yield Refusal(line.number, str(error))
        if self.title and self.title.promises_board:
            yield Refusal(self.title.line.number, "no board follows this size")
        elif not self.found:
            yield Refusal(1, "no puzzle found")

    def _from(self, line: Line) -> Iterator[Entry | Refusal]:
        """Whatever starts on this line."""
        text = line.text
        if len(text) > MAX_CHARACTERS:
            raise PuzzleError(f"the line is over the limit of {MAX_CHARACTERS:,} characters")
        if not text or _SEPARATOR_HINT.match(text) or (self.table and self.table.is_gap(line)):
            return
        if HEADING.match(text):
            self.table, self.in_records = None, False
            self.title, self.has_titles = Title(line, text.strip().partition(":")[0]), True
        elif documents.OPENING.match(text):
            self.table, self.in_records = None, True
            yield from documents.read_json(line, self.lines, self.max_side)
        elif table := table_headed_by(line):
            self.table, self.in_records = table, True
        elif self.table and self.table.holds(line) and not _COMMENT.match(text):
            yield self.table.read(line, self.lines, self.max_side)
        else:
            claimed = False
            for item in self._notations(line):
                claimed, self.in_records, self.last_code_line = True, False, line.number
                yield item
            if not claimed:
                yield from self._grid_or_title(line)

    def _notations(self, line: Line) -> Iterator[Entry | Refusal]:
        matches = [
            (match, game, read_one)
            for game, opening, read_one in _NOTATIONS
            for match in opening.finditer(line.text)
        ]
        for match, game, read_one in sorted(matches, key=lambda found: found[0].start()):
            try:
                if reading := read_one(match, self.lines, side_limit(game, self.max_side)):
                    yield Entry(line.number, Board(game.name, reading.rows), {}, reading.warnings)
            except PuzzleError as error:
                yield Refusal(line.number, str(error))

    def _grid_or_title(self, line: Line) -> Iterator[Entry]:
        if reason := strays.diagnose(line, self.lines):
            raise PuzzleError(reason)
        row, first = row_of(line), not self.found
        title = Title(line, row.text)
        if not row.empty and self._is_out_of_place(title):
            raise PuzzleError(f"{excerpt(line.text)} is not a puzzle")
        if grids.starts_grid(row, self.title, self.lines, first=first):
            self.table, self.in_records = None, False
            if entry := grids.read_grid(
                row, self.title, self.lines, self.max_side, self.legend, first=first
            ):
                warnings = (*entry.warnings, *doubts.if_cut_in_two(self.last_grid, entry))
                self.last_grid = None if self.title and self.title.size else entry
                yield replace(entry, warnings=warnings)
        elif self.found and SOLUTION.fullmatch(row.text):
            grids.skip_solution(self.lines)
        elif not row.empty:
            self.title, self.has_titles = title, True

    def _is_out_of_place(self, title: Title) -> bool:
        """A lone line among records, or amid a list of IDs without titles, is a bad item."""
        following = self.lines.peek()
        if self.in_records:
            heads_grid = following is not None and not following.blank and row_of(following).valid
            is_bad = not heads_grid
        else:
            amid_list = title.line.number == self.last_code_line + 1 and not self.has_titles
            is_bad = amid_list and following is not None and strays.opens_something(following)
        return is_bad and not _COMMENT.match(title.line.text)
