"""Tables that are drawn with bars, as in Markdown or in a box. They are read as sheets."""

import re
from collections.abc import Mapping

from lampwright_solver.notation.lines import MAX_TYPED, Line, Lines
from lampwright_solver.reading.spellings import LONGEST_SIDE, WHITES
from lampwright_solver.values import PuzzleError

_BAR = re.compile("[|│┃║]")
_BORDER = re.compile(r"(?=.*(?:--|==|:-|-:|[─━═]))[|+\u2500-\u257f][-=:|+ \u2500-\u257f]+")
_SQUARE_OR_LABEL = re.compile(r".?|-?[0-9]+")


def starts_table(line: Line, lines: Lines, codes: Mapping[str, str]) -> bool:
    """It takes two rows, since a title may have bars too."""
    if not _is_border(line) and not _cells(line, codes):
        return False
    start = [line, *lines.ahead(3)]
    kinds = ["R" if _cells(each, codes) else "-" if _is_border(each) else " " for each in start]
    return bool(re.match("-?R-?R", "".join(kinds)))


def is_markdown_rule(line: Line) -> bool:
    """Below the head of any table, such as one of links."""
    return line.text.count("|") > 2 and _is_border(line)


def skip_table(lines: Lines) -> None:
    lines.skip_while(lambda line: _is_border(line) or _cells(line, {}))


def as_sheet(first: Line, lines: Lines, codes: Mapping[str, str]) -> list[Line]:
    """Take the table that starts with `first`, and give its rows as lines of csv."""
    rows = [(first.number, top)] if (top := _cells(first, codes)) else []
    count, above = len(rows), first
    while line := lines.peek():
        if cells := _cells(line, codes):
            if (count := count + 1) <= LONGEST_SIDE + 1:
                # A top border lends its number, so that a title above it still touches the grid.
                rows.append((line.number if rows else first.number, cells))
        elif not _is_border(line) or _is_border(above):
            break
        above = lines.take()
    if count > len(rows):
        raise PuzzleError(f"the grid is over the size limit of {LONGEST_SIDE}×{LONGEST_SIDE}")
    if top:
        rows = _without_markdown_head(rows)
    return [Line(number, ",".join(cells)) for number, cells in rows]


def _without_markdown_head(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Markdown demands a head and a rule below it, and either may look like a row of whites."""
    (number, head), second, *rest = rows
    has_rule = second[0] > number + 1
    others = {cell for _, cells in [rows[0], *rest] for cell in cells}
    if not has_rule and set(second[1]) == {"-"} and "-" not in others:
        rows, has_rule = [rows[0], *rest], True
    if any(head) or not has_rule or len(rows) == 1 or len(rows) == len(head):
        return rows
    if len(rows) == len(head) + 1 or any(WHITES.intersection(cells) for _, cells in rows):
        return [(number, rows[1][1]), *rows[2:]]
    raise PuzzleError("the table's empty head may be a row; type . in the white squares")


def _is_border(line: Line) -> bool:
    return len(line.text) <= MAX_TYPED and bool(_BORDER.fullmatch(line.text.strip()))


def _cells(line: Line, codes: Mapping[str, str]) -> list[str] | None:
    """None unless the line has a bar at each end, and mostly squares or labels between."""
    left, *cells = [cell.strip() for cell in _BAR.split(line.text[:MAX_TYPED])]
    if left or len(cells) < 3 or cells.pop() or _is_border(line):
        return None
    squares = sum(cell in codes or bool(_SQUARE_OR_LABEL.fullmatch(cell)) for cell in cells)
    has_id_or_link = any(":" in cell or "/" in cell for cell in cells if cell not in codes)
    return cells if 2 * squares > len(cells) and not has_id_or_link else None
