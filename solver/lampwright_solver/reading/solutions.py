"""Solutions that an input prints below its boards. They are passed over."""

import re

from lampwright_solver.notation.lines import MAX_TYPED, Line, Lines
from lampwright_solver.reading.drawn import skip_table
from lampwright_solver.reading.rows import row_of
from lampwright_solver.reading.titles import is_wordy

TITLE = re.compile(
    r"\W*+(?:(?:(?:other|the) )?(?:solution|answer)(?: (?:to|for|of))?(?: puzzle)?[\W0-9]*+"
    r"|ambiguous squares:)",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"\s*+(?:#++\s|//|%)\s*+(\S.*)")


def skip(lines: Lines, width: int) -> None:
    """Pass over the grid below a title such as "Solution". `width` is its board's."""
    lines.skip_while(lambda line: line.blank)
    skip_table(lines)
    lines.skip_while(lambda line: _is_row(line) or is_commented_row(line, width))


def is_commented_row(line: Line, width: int) -> bool:
    """Whether the line is a comment that holds one row of a solution, as "# b3b" does."""
    comment = _COMMENT.match(line.text[:MAX_TYPED])
    if not comment:
        return False
    row = row_of(Line(line.number, comment[1]))
    # "# . 3 ." may be a row that is one square too long.
    if row.width != width or row_of(line).valid:
        return False
    return all(len(cell) < 2 for cell in row.cells) and len(set(row.cells) - row.squares) <= 2


def _is_row(line: Line) -> bool:
    row = row_of(line)
    return bool(row.cells) and all(len(cell) < 2 for cell in row.cells) and not is_wordy(row.text)
