"""Cuts an input into its parts, decides once what each is, and holds one at a time.

A part is a value of JSON, a row of a table with a header, a known notation, or a block: title
lines and a rectangle.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lampwright_solver.formats import notations
from lampwright_solver.formats.entries import Entry, Item, Refusal
from lampwright_solver.formats.lines import MAX_CHARACTERS, MAX_TYPED, Line, Lines, TooLong, excerpt
from lampwright_solver.formats.notations.text import HEADING
from lampwright_solver.formats.reading import documents, grids, rows, sheets, strays, tables, titles
from lampwright_solver.formats.reading.grids import Block
from lampwright_solver.formats.reading.legend import NO_LEGEND, Legend
from lampwright_solver.formats.reading.rows import Row
from lampwright_solver.formats.reading.searching import Search
from lampwright_solver.formats.reading.spelling import SQUARES
from lampwright_solver.formats.squares import LONGEST_SIDE
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, PuzzleError

NOTHING = Refusal(
    1, f"no puzzle found. {strays.WHAT_IS_READ}; --symbols names squares in codes of your own"
)
_TOO_LONG = "too much text in a row holds no puzzle, so the rest of the input is not read"
_BORDER = r"(?=.*[|+─━═])(?=.*(?:--|==|:-|-:|[─━═]))[-=:|+ \u2500-\u257f]++"
# The rule of a Markdown table, the border of a box, or the end of an array.
_LAYOUT = re.compile(rf"\s*+(?:{_BORDER}|[\]}})][\s\]}}),;]*+)")
_COMMENT = re.compile(r'\s*"?(?:#|//|```)')
_TABLE_GAP = re.compile(r"\s*+(?:# |//|\|[-:| ]++$)")
_MOST_TITLE_LINES = 8
_MOST_REMEMBERED = 100
# Text without a puzzle, in characters. A line counts as at least `_LEAST_LINE` of them.
_MOST_TEXT = 2_000_000
_LEAST_LINE = 100


def read(chunks: Iterable[str], legend: Legend = NO_LEGEND) -> Iterator[Item]:
    """Each puzzle in order, and at least one item. The text may come in pieces of any length."""
    item, wanted = None, None if legend.mixed else legend.game
    for item in _Reader(chunks, legend).items():
        if wanted and isinstance(item, Entry) and (found := item.board.game) != wanted:
            yield Refusal(item.line, f"this is {GAMES[found].title}, and not {GAMES[wanted].title}")
        else:
            yield item
    if item is None:
        yield NOTHING


def read_text(text: str, legend: Legend = NO_LEGEND) -> Iterator[Item]:
    return read([text], legend)


def is_code(text: str) -> bool:
    """Whether a line is meant as a puzzle that is no typed grid, readable or not."""
    text = text[:MAX_TYPED]
    return bool(documents.OPENING.match(text) or any(notations.find(text)) or strays.diagnose(text))


def _has_notation(line: Line) -> bool:
    return any(notations.find(line.text))


class _Reader:
    def __init__(self, chunks: Iterable[str], legend: Legend) -> None:
        self.lines, self.legend = Lines(chunks), legend
        self.search = Search(legend, lambda text, legend: _Reader([text], legend).items())
        self.table: tables.Table | None = None
        self.titles: list[Row] = []
        """The lines of text above the coming puzzle."""
        self.block: Block | None = None
        """A block waits for the next, which may be the rest of its grid."""
        self.coded: Entry | None = None
        """An ID or a link waits too, since its author may stand below it."""
        self.boards: deque[Board] = deque(maxlen=_MOST_REMEMBERED)
        self.end = 0
        """The last line of the last puzzle, or of the text that hangs below it."""
        self.in_records = self.has_titles = False
        self.number = self.wasted = 0

    def items(self) -> Iterator[Item]:
        try:
            while self.lines.peek():
                for item in self._part(self._take()):
                    self._count(_LEAST_LINE)
                    if isinstance(item, Entry):
                        self.wasted = 0
                        self.lines.note_progress()
                    yield item
            self._end_paragraph()
            yield from self._flush()
        except TooLong:
            yield from self._flush()
            yield Refusal(self.number, _TOO_LONG)
        if self.titles and titles.stated_size(self.titles[-1:], self.number + 2):
            yield Refusal(self.titles[-1].line.number, "no board follows this size")

    def _take(self) -> Line:
        line = self.lines.take()
        self.number = line.number
        self._count(min(max(len(line.text), _LEAST_LINE), MAX_TYPED))
        return line

    def _count(self, characters: int) -> None:
        self.wasted += characters
        if self.wasted > _MOST_TEXT:
            raise TooLong

    def _part(self, line: Line) -> Iterator[Item]:
        """Whatever starts on this line."""
        try:
            if found := self._self_described(line):
                yield from self._flush()
                yield from found
                self.titles, self.end = [], line.number
            elif not _LAYOUT.fullmatch(line.text[:MAX_TYPED]):
                yield from self._typed(self._row(line))
        except PuzzleError as error:
            yield from self._flush()
            yield Refusal(line.number, str(error))

    def _self_described(self, line: Line) -> Iterable[Item] | None:
        text = line.text
        is_json, in_table = documents.OPENING.match(text), self.table and self.table.holds(line)
        if len(text) > (limit := MAX_CHARACTERS if is_json or in_table else notations.LONGEST_LINE):
            raise PuzzleError(f"the line is over the limit of {limit:,} characters")
        if is_json and not (self.table and self.table.owns_bracket(line)):
            self.table, self.in_records = None, True
            return documents.read_json(line, self.lines, self.search)
        if self.table and self.table.is_markdown and line.blank:
            self.table, self.in_records = None, False
        if not HEADING.match(text) and (table := tables.headed_by(line)):
            self.table, self.in_records = table, True
            return iter(())
        if self.table and in_table and not HEADING.match(text):
            is_gap = _LAYOUT.fullmatch(text) or _TABLE_GAP.match(text)
            record = {} if is_gap else self.table.record(line, self.lines)
            found = self.search.items(record) if record else []
            return (replace(item, line=line.number) for item in found)
        if SQUARES.issuperset(text):
            return None
        if _has_notation(line):
            self.in_records = False
            return self._notations(line)
        if reason := strays.diagnose(text):
            # The other lines of source code may look like a grid.
            while reason == strays.SOURCE_CODE and (rest := self.lines.peek()):
                if rest.blank or _has_notation(rest):
                    break
                self._take()
            raise PuzzleError(reason)
        return None

    def _notations(self, line: Line) -> Iterator[Item]:
        for match, read_one in notations.find(line.text):
            item = notations.item_of(match, read_one, self.lines, line.number)
            yield from self._flush()
            if isinstance(item, Entry):
                self.boards.append(item.board)
                self.coded = item.with_credits(titles.credits_of_code(match, self.titles))
            else:
                yield item

    def _typed(self, row: Row) -> Iterator[Item]:
        if row.cells and not row.is_words and not self._is_title(row):
            yield from self._add(Block(self.titles, self._rectangle(row)))
        elif not row.text:
            self._end_paragraph()
        elif (author := titles.credits([row]).get("author")) and self._signs_last_puzzle(row):
            self._sign(author)
            self.end = row.line.number
        else:
            self._refuse_if_stray(row)
            if self.block and row.line.number == self.end + 1:
                self.block.below = [row]
            self.titles, self.has_titles = [*self.titles, row][-_MOST_TITLE_LINES:], True

    def _signs_last_puzzle(self, row: Row) -> bool:
        """Whether an author's line belongs to the puzzle above it, and not to the next."""
        is_unsigned = (self.coded and not self.coded.author) or (
            self.block and not (self.block.author or "author" in titles.credits(self.block.titles))
        )
        if self.titles or not is_unsigned:
            return False
        below = self.lines.peek()
        if row.line.number == self.end + 1:
            is_doubtful = below and self._is_puzzle(below)
        elif below and self._row(below).text:
            return False
        else:
            coming = filter(None, map(self.lines.peek, range(_MOST_TITLE_LINES)))
            is_doubtful = any(self._row(line).text for line in coming)
        if is_doubtful:
            raise PuzzleError(
                f"{excerpt(row.text)} may belong to the puzzle above or to the one below; let it "
                "touch its own puzzle, and put a blank line on its other side"
            )
        return True

    def _is_puzzle(self, line: Line) -> bool:
        row = self._row(line)
        return _has_notation(line) or bool(row.text and not row.is_words)

    def _sign(self, author: str | None) -> None:
        if self.block:
            self.block.author = self.block.author or author
        elif self.coded:
            self.coded = self.coded.with_credits({"author": author})

    def _end_paragraph(self) -> None:
        """Words that hang below a puzzle are about that one, and no title of the next."""
        if self.end and self.titles and self.titles[0].line.number == self.end + 1:
            self._sign(titles.credits(self.titles).get("author"))
            last = self.titles[-1]
            self.titles = [last] if grids.SOLUTION.search(last.text) or not last.is_words else []
        self.end = 0

    def _refuse_if_stray(self, row: Row) -> None:
        """Words among records, or amid a list of IDs without titles, are a damaged item."""
        if rows.MANY_SQUARES.search(row.text):
            raise PuzzleError("the words may hold a board; give each of its rows a line of its own")
        following, follows_code = self.lines.peek(), 0 < self.end == row.line.number - 1
        if self.in_records:
            is_stray = not self._peek()
        else:
            is_list = follows_code and not self.block and not self.has_titles
            is_stray = bool(is_list and following and _has_notation(following))
        if is_stray and not _COMMENT.match(row.line.text):
            raise PuzzleError(f"{excerpt(row.line.text)} is not a puzzle")

    def _row(self, line: Line) -> Row:
        return rows.row_of(line, self.legend.codes)

    def _peek(self, skip: int = 0) -> Row | None:
        """A coming line, if it may be a row."""
        line = self.lines.peek(skip)
        row = line and self._row(line)
        if not row or not row.cells or row.is_words:
            return None
        return None if not SQUARES.issuperset(row.text) and is_code(row.line.text) else row

    def _is_title(self, row: Row) -> bool:
        """Whether a line without words is a title all the same."""
        above, codes = self.titles[-1] if self.titles else None, self.legend.codes
        size = titles.stated_size(self.titles[-1:], row.line.number)
        is_promised = size and row.width in size and not rows.SIZE_LINE.fullmatch(row.text)
        if not row.text or row.delimiter == "|" or is_promised:
            return False
        if (below := self._peek()) and (below.text or row.delimiter):
            return rows.heads_grid(row, below, above, codes)
        neighbours = [self._peek(1), self.block.rows[-1] if self.block else None]
        return rows.stands_alone(row, list(filter(None, neighbours)), codes)

    def _rectangle(self, first: Row) -> list[Row]:
        found, has_white_row = [first], False
        while line := self.lines.peek():
            if "|" in first.delimiter + first.line.text and _LAYOUT.fullmatch(
                line.text[:MAX_TYPED]
            ):
                self._take()
                continue
            row, last = self._peek(), found[-1]
            if not row or rows.parts_grids(row, last, self.legend.codes):
                break
            if row.text and not last.text and not row.delimiter:
                break
            if not row.text and last.text and not has_white_row:
                if self._is_complete(found):
                    break
                has_white_row = True
            self._take()
            if len(found) <= 2 * LONGEST_SIDE:
                found.append(row)
        return found

    def _is_complete(self, found: list[Row]) -> bool:
        """Whether a row of empty cells ends the grid, since it cannot be white squares."""
        cells = self.legend.decode(sheets.without_labels([row.cells for row in found]))
        return not found[-1].delimiter or sheets.is_written_out(cells)

    def _add(self, block: Block) -> Iterator[Item]:
        if not any(row.text for row in block.rows):
            self._end_paragraph()
            return
        self.titles, self.end, self.table, self.in_records = [], self.number, None, False
        if self.block and self.block.may_go_on_in(block):
            self.block.last_part = len(self.block.rows)
            self.block.rows += block.rows
        else:
            yield from self._flush()
            self.block = block

    def _is_solution(self, block: Block) -> bool:
        if block.titles and grids.SOLUTION.search(block.titles[-1].text):
            for board in reversed(self.boards):
                self.wasted += 10 * board.width * board.height
                if block.solves(board):
                    self.wasted = 0
                    return True
        return False

    def _flush(self) -> Iterator[Item]:
        block, coded, self.block, self.coded = self.block, self.coded, None, None
        if coded:
            yield coded
        if block and not self._is_solution(block):
            try:
                entry = grids.entry_of(block, self.legend)
                self.boards.append(entry.board)
                yield entry
            except PuzzleError as error:
                yield Refusal(block.line, str(error))
