"""Reads puzzles from text in any known format, many to an input, holding one at a time."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import repeat

from lampwright_solver.games import GAMES
from lampwright_solver.notation.lines import (
    MAX_CHARACTERS,
    MAX_CODE,
    Line,
    Lines,
    TooLong,
    excerpt,
    split_lines,
)
from lampwright_solver.reading import (
    arrays,
    credits,
    documents,
    drawn,
    edges,
    solutions,
    strays,
    tables,
    unsupported,
)
from lampwright_solver.reading.entries import Entry, Refusal
from lampwright_solver.reading.grids import GridReader
from lampwright_solver.reading.legend import NO_LEGEND, Legend
from lampwright_solver.reading.rows import row_of
from lampwright_solver.reading.spellings import Speller
from lampwright_solver.reading.titles import HEADING, Title
from lampwright_solver.values import Board, PuzzleError

_NOTATIONS = [
    (notation.opening, (game.name, notation.read))
    for game in GAMES.values()
    for notation in game.notations
    if notation.opening and notation.read
]
_COMMENT = re.compile(r'\s*"?(?:#|//|```)')
# Excel's hint at the delimiter.
_SEPARATOR_HINT = re.compile(r'"?sep=.', re.IGNORECASE)
_MOST_TITLE_LINES = 8


def read(
    lines: Iterable[str], max_side: int | None = None, legend: Legend = NO_LEGEND
) -> Iterator[Entry | Refusal]:
    """Each puzzle in order, and at least one item. `max_side` lowers the games' own limits."""
    return _Reader(Lines(lines), Speller(legend, max_side)).everything()


def read_text(
    text: str, max_side: int | None = None, legend: Legend = NO_LEGEND
) -> Iterator[Entry | Refusal]:
    return read(split_lines([text]), max_side, legend)


def _read_string(text: str, speller: Speller) -> Iterator[Entry | Refusal]:
    return read_text(text, speller.max_side, speller.legend)


class _Reader:
    def __init__(self, lines: Lines, speller: Speller) -> None:
        self.lines = lines
        self.speller = speller
        self.grids = GridReader(lines, speller)
        self.found = False
        self.titles: list[Title] = []
        """The lines of text since the last puzzle."""
        self.blank_after_puzzle: int | None = 0
        """The first blank line since the last puzzle. Any text before it is about that puzzle."""
        self.has_titles = False
        self.table: tables.Table | None = None
        self.link_table: tables.Table | None = None
        self.in_records = False
        self.last_code_line = -1
        self.last_width = 0
        self.unread_form: str | None = None

    def everything(self) -> Iterator[Entry | Refusal]:
        try:
            while self.lines.peek():
                for item in self._items(self.lines.take()):
                    self.found, self.titles, self.blank_after_puzzle = True, [], None
                    if isinstance(item, Entry):
                        self.last_width = item.board.width
                        self.lines.note_progress()
                    yield item
        except TooLong as error:
            yield Refusal(error.line, f"{error}, so the rest of the input is not read")
            return
        if self.titles and self.titles[-1].promises_board:
            yield Refusal(self.titles[-1].line.number, "no board follows this size")
        elif not self.found:
            yield Refusal(1, self.unread_form or unsupported.NOTHING)

    def _items(self, line: Line) -> Iterator[Entry | Refusal]:
        wanted = self.speller.legend.game if not self.speller.legend.mixed else None
        try:
            for item in self._from(line):
                if wanted and isinstance(item, Entry) and item.board.game != wanted:
                    found = GAMES[item.board.game].title
                    yield Refusal(item.line, f"this is {found}, and not {GAMES[wanted].title}")
                else:
                    yield item
        except PuzzleError as error:
            yield Refusal(line.number, str(error))

    def _from(self, line: Line) -> Iterator[Entry | Refusal]:
        """Whatever starts on this line."""
        text = line.text
        is_record = documents.OPENING.match(text) or (self.table and self.table.holds(line))
        if len(text) > (limit := MAX_CHARACTERS if is_record else MAX_CODE):
            raise PuzzleError(f"the line is over the limit of {limit:,} characters")
        if self.blank_after_puzzle is None and line.blank:
            self.blank_after_puzzle = line.number
        if not text or _SEPARATOR_HINT.match(text) or (self.table and self.table.is_gap(line)):
            return
        if HEADING.match(text):
            self.table, self.in_records, self.has_titles = None, False, True
            self.titles = [Title(line, text.strip().partition(":")[0])]
        elif arrays.starts_array(line, self.lines):
            self.table, self.in_records = None, False
            yield from arrays.read_arrays(line, self.lines, self.speller)
        elif documents.OPENING.match(text):
            self.table, self.in_records = None, True
            yield from documents.read_json(line, self.lines, self.speller, _read_string)
        elif table := tables.of_records(line):
            self.table, self.in_records = table, True
        elif self.table and is_record and not _COMMENT.match(text):
            yield self.table.read(line, self.lines, self.speller)
        elif drawn.starts_table(line, self.lines, self.speller.legend.codes):
            self.lines.put_back(drawn.as_sheet(line, self.lines, self.speller.legend.codes))
        elif not drawn.is_markdown_rule(line):
            claimed = False
            for item in self._notations(line):
                claimed, self.in_records, self.last_code_line = True, False, line.number
                yield item
            if not claimed:
                yield from self._grid_or_title(line)

    def _notations(self, line: Line) -> Iterator[Entry | Refusal]:
        searches = [zip(opening.finditer(line.text), repeat(how)) for opening, how in _NOTATIONS]
        for match, (game, read_one) in merge(*searches, key=lambda found: found[0].start()):
            try:
                reading = read_one(match, self.lines, self.speller.side_limit(game))
            except PuzzleError as error:
                yield Refusal(line.number, str(error))
                continue
            if reading:
                entry = Entry(line.number, Board(game, reading.rows), {}, reading.warnings)
                in_table = self.link_table.credits(line) if self.link_table else {}
                entry = entry.with_credits(reading.credits).with_credits(in_table)
                yield entry.with_credits(credits.around(match, self._captions))

    def _grid_or_title(self, line: Line) -> Iterator[Entry]:
        if reason := strays.diagnose(line, self.lines):
            raise PuzzleError(reason)
        if solutions.is_commented_row(line, self.last_width):
            return
        row, first = row_of(line, self.speller.legend.codes), not self.found
        title = Title(line, row.text)
        if not row.empty and self._is_out_of_place(title):
            raise PuzzleError(f"{excerpt(line.text)} is not a puzzle")
        above = self.titles[-1] if self.titles else None
        if edges.starts_grid(row, above, self.grids.coming, first=first):
            self.table, self.in_records = None, False
            if entry := self.grids.read(row, self.titles, first=first):
                entry = entry.with_credits(credits.above(self._captions))
                yield entry.with_credits(credits.below(self.lines))
        elif self.found and solutions.TITLE.fullmatch(row.text):
            solutions.skip(self.lines, self.last_width)
        elif not row.empty:
            self.titles, self.has_titles = [*self.titles, title][-_MOST_TITLE_LINES:], True
            self.link_table = tables.of_links(line) or self.link_table
            if first:
                self.unread_form = self.unread_form or unsupported.form_of(line.text)

    @property
    def _captions(self) -> list[Title]:
        """The titles that may name the coming puzzle."""
        return [each for each in self.titles if each.line.number > (self.blank_after_puzzle or 0)]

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
