"""Cuts an input into its parts, decides once what each is, and holds one at a time.

A part is a value of JSON, a row of a table with a header, a known notation, or a typed grid. The
last two may have titles above them and an author below.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from lampwright_solver.formats import notations
from lampwright_solver.formats.entries import Entry, Item, Refusal
from lampwright_solver.formats.lines import (
    MAX_CHARACTERS,
    MAX_TYPED,
    TYPED_COST,
    Lines,
    ReadingLimit,
    TooLong,
    excerpt,
)
from lampwright_solver.formats.reading import documents, rows, sheets, tables, titles
from lampwright_solver.formats.reading.blocks import SOLUTION, Block
from lampwright_solver.formats.reading.legend import NO_LEGEND, SQUARES, Legend
from lampwright_solver.formats.reading.rows import Row
from lampwright_solver.formats.squares import LONGEST_SIDE
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, PuzzleError

_WHAT_IS_READ = (
    "Lampwright reads typed grids, sheets, JSON, puzz.link links, pzprv3, janko, "
    "and Tatham's IDs and save files"
)
NOTHING = Refusal(1, f"no puzzle found. {_WHAT_IS_READ}; --symbols names squares in your own codes")
_TOO_LONG = "too much text in a row holds no puzzle, so the rest of the input is not read"
_SOURCE_CODE = f"source code and lists of coordinates are not read. {_WHAT_IS_READ}"
# Lines that were meant as puzzles, in a form that is not read, and what to say of each.
_UNREAD_FORMS = {
    r"^\s*[0-9]++[xX][0-9]++(?:\w*+: ?(?=\S*[0-9B])|;(?!;)|(?=[a-z]\w*B))\S+\s*$": (
        "this is not a game ID; one looks like 3x2:a3cB"
    ),
    r"^\s*[0-9]{1,3}/[0-9]{1,3}/[0-9.]*+[a-z][0-9a-z.]*+/*\s*$": (
        "a link needs akari/ in front, as in akari/3/2/gdg./"
    ),
    r"(?:puzz\.link|pzv\.jp|pzprxs\.[\w.]{1,30})/p(?:\.html)?\?": (
        "the link holds no board; one looks like https://puzz.link/p?akari/3/2/gdg./"
    ),
    r"(?i)/penpa[^\s?#]{0,40}[?#]": f"Penpa+ links are not read. {_WHAT_IS_READ}",
    r'^(?=.*[,\]}]\s*+$).*?"\s*+:\s*+["\[{0-9]': "this is a piece of JSON whose start is missing",
    r"^\s*<(?:\?xml|svg)": f"markup is not read. {_WHAT_IS_READ}",
    documents.SOURCE_CODE: _SOURCE_CODE,
}
_BORDER = r"(?=.*[|+─━═])(?=.*(?:-\+?-|==|:-|-:|[─━═]))[-=:|+ \u2500-\u257f]++"
# The rule of a Markdown table, the border of a box, or the end of an array.
_LAYOUT = re.compile(rf"\s*+(?:{_BORDER}|[\]}})][\s\]}}),;]*+)\n?")
_MOST_TITLE_LINES = 12
_MOST_REMEMBERED = 100


def read(chunks: Iterable[str], legend: Legend = NO_LEGEND) -> Iterator[Item]:
    """Each puzzle in order, and at least one item. The text may come in pieces of any length."""
    item, wanted = None, None if legend.mixed else legend.game
    for item in _Reader(chunks, legend, ReadingLimit()).items():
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
    return bool(documents.OPENING.match(text) or any(notations.find(text)) or _why_unread(text))


def _why_unread(line: str) -> str | None:
    start = line[:MAX_TYPED]
    return next((reason for form, reason in _UNREAD_FORMS.items() if re.search(form, start)), None)


class _Reader:
    def __init__(self, chunks: Iterable[str], legend: Legend, budget: ReadingLimit) -> None:
        self.lines, self.legend, self.budget = Lines(chunks, budget), legend, budget
        self.search = documents.Search(
            legend, budget, lambda text, inner: _Reader([text], inner, budget).items()
        )
        self.after_json = False
        self.block: Block | None = None
        """The last puzzle. It waits, since its author or the rest of its grid may follow."""
        self.gap: list[Row] = []
        """The lines of text since then, blank ones included."""
        self.boards: deque[Board] = deque(maxlen=_MOST_REMEMBERED)

    def items(self) -> Iterator[Item]:
        try:
            while self.lines.peek():
                for item in self._part(self._take()):
                    if isinstance(item, Entry):
                        self.budget.renew()
                    self.budget.spend_on("")
                    yield item
            last_words = [row for row in self.gap if row.text][-1:]
            blank = rows.row_of("")
            self.gap.append(blank)
            if titles.stated_size([*last_words, blank]):
                yield from self._finish([Refusal(self.lines.number, "no board follows the size")])
            yield from self._finish([])
        except TooLong:
            yield from self._finish([Refusal(self.lines.number, _TOO_LONG)])

    def _take(self) -> str:
        self.budget.spend_on(self.lines.peek())
        return self.lines.take()

    def _part(self, line: str) -> Iterator[Item]:
        """Whatever starts on this line."""
        number, is_json = self.lines.number, documents.OPENING.match(line)
        try:
            if len(line) > (limit := MAX_CHARACTERS if is_json else notations.LONGEST_LINE):
                raise PuzzleError(f"the line is over the limit of {limit:,} characters")
            if is_json:
                self.after_json = True
                yield from self._finish(documents.read_json(line, self.lines, self.search))
            elif not notations.HEADING.match(line) and (header := tables.columns_of(line)):
                yield from self._finish(tables.read_table(*header, self.lines, self.search))
            elif any(notations.find(line)):
                yield from self._notations(line)
            elif reason := _why_unread(line):
                # The other lines of source code may look like a grid.
                while reason == _SOURCE_CODE and (rest := self.lines.peek()).strip():
                    if any(notations.find(rest)):
                        break
                    self._take()
                raise PuzzleError(reason)
            elif not _LAYOUT.fullmatch(line[:MAX_TYPED]):
                yield from self._typed(rows.row_of(line, self.legend.codes))
        except PuzzleError as error:
            yield from self._finish([Refusal(number, str(error))])

    def _notations(self, line: str) -> Iterator[Item]:
        for match in notations.find(line):
            block = Block(self.lines.number, item=notations.read(match, self.lines))
            yield from self._add(block)
            is_crowded = len(line) - len(match[0]) > titles.LONGEST
            before, after = line[: match.start()][-titles.LONGEST :], line[match.end() :][:200]
            if is_crowded or match.re is notations.HEADING:
                block.above = []
            elif (title := titles.label_in(before.lstrip())) and isinstance(block.item, Entry):
                block.item = block.item.with_credits({"title": title})
            elif re.search("[,;\t|]", before.lstrip() + after.strip()):
                block.above = []  # The line above a table's row is no title.

    def _typed(self, row: Row) -> Iterator[Item]:
        if row.cells and not row.is_words and not self._is_title(row):
            block = Block(self.lines.number, self._rectangle(row))
            if any(each.text for each in block.rows):
                yield from self._add(block)
                return
        if rows.MANY_SQUARES.search(row.text):
            raise PuzzleError("the words may hold a board; give each of its rows a line of its own")
        # Among records, words that head no grid are a damaged one.
        if self.after_json and row.text and not (rows.COMMENT.match(row.text) or self._peek()):
            raise PuzzleError(f"{excerpt(row.line)} is not a puzzle")
        if row.text or not self.gap or self.gap[-1].text:
            self.gap.append(row)
            del self.gap[_MOST_TITLE_LINES:-_MOST_TITLE_LINES]

    def _peek(self, skip: int = 0) -> Row | None:
        """A coming line, if it may be a row."""
        row = rows.row_of(self.lines.peek(skip), self.legend.codes)
        if not row.cells or row.is_words:
            return None
        return row if SQUARES.issuperset(row.text) or not is_code(row.line) else None

    def _is_title(self, row: Row) -> bool:
        """Whether a line without words is a title all the same."""
        above, codes = self.gap[-1].text if self.gap else "", self.legend.codes
        size = titles.stated_size(self.gap[-1:])
        is_promised = size and row.width in size and not rows.SIZE_LINE.fullmatch(row.text)
        if not row.text or row.delimiter == "|" or is_promised:
            return False
        if (below := self._peek()) and (below.text or row.delimiter):
            return rows.heads_grid(row, below, above, codes)
        nearby = [self._peek(1), *(self.block.rows[-1:] if self.block else [])]
        return rows.stands_alone(row, list(filter(None, nearby)), codes)

    def _rectangle(self, first: Row) -> list[Row]:
        found, has_white_row = [first], False
        while line := self.lines.peek():
            if "|" in first.delimiter + first.line and _LAYOUT.fullmatch(line[:MAX_TYPED]):
                self._take()
                continue
            row, last = self._peek(), found[-1]
            if not row or rows.parts_grids(row, last, self.legend.codes):
                break
            if row.text and not last.text and not row.delimiter:
                break
            if not row.text and last.text and not has_white_row:
                # A row of empty cells ends a grid in which it cannot be white squares.
                cells = self.legend.decode(sheets.without_labels([each.cells for each in found]))
                if not last.delimiter or sheets.is_written_out(cells):
                    break
                has_white_row = True
            self._take()
            if len(found) <= 2 * LONGEST_SIDE:
                found.append(row)
        return found

    def _add(self, block: Block) -> Iterator[Item]:
        last, gap, self.gap, self.after_json = self.block, self.gap, [], False
        try:
            block.above = last.share(gap) if last else gap
        except PuzzleError as error:
            yield from self._finish([Refusal(block.line, str(error))])
        if self.block and self.block.may_go_on_in(block):
            self.block.last_part = len(self.block.rows)
            self.block.rows += block.rows
            self.block.below = []
        else:
            yield from self._finish([])
            self.block = block

    def _finish(self, following: Iterable[Item]) -> Iterator[Item]:
        """The waiting puzzle, with its share of the text below, and then the following items."""
        block, gap, self.block, self.gap = self.block, self.gap, None, []
        if block and not self._is_solution(block):
            if gap:
                block.keep(gap)
            try:
                item = block.item or Entry(block.board(self.legend), block.line)
            except PuzzleError as error:
                item = Refusal(block.line, str(error))
            if isinstance(item, Entry):
                self.boards.append(item.board)
                signed = {"author": titles.credits(block.below).get("author")}
                item = item.with_credits(signed | titles.credits(block.above))
            yield item
        yield from following

    def _is_solution(self, block: Block) -> bool:
        if block.rows and SOLUTION.search(block.last_title):
            for board in reversed(self.boards):
                self.budget.left -= 10 * TYPED_COST * board.width * board.height
                if block.solves(board):
                    self.budget.renew()
                    return True
        return False
