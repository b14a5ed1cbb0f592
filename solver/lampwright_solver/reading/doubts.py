"""Grids that spell a board, but may have been meant as another."""

from lampwright_solver.games import GAMES
from lampwright_solver.notation import require_declared, require_size
from lampwright_solver.notation.lines import Line, excerpt
from lampwright_solver.reading.entries import Entry
from lampwright_solver.reading.rows import Row
from lampwright_solver.reading.spellings import SPELLINGS, WHITES, Grid, game_of
from lampwright_solver.reading.titles import DATE, RULE, Title
from lampwright_solver.values import Board, PuzzleError


def game_meant(title: Title | None, grid: Grid) -> str:
    """The game that the cells spell, unless a heading such as "Akari 2×2" says otherwise."""
    spelled, named = game_of(grid), title.game if title else None
    if named is None:
        _refuse_gaps_in_another_game(grid, spelled)
    elif named != spelled and not all(cell in SPELLINGS[named] for row in grid for cell in row):
        raise PuzzleError(
            f"the title says {GAMES[named].title}, whose squares are written "
            f"{' '.join(GAMES[named].symbols)}, but the grid looks like {GAMES[spelled].title}"
        )
    return named if named and title and title.promises_board else spelled


def require_stated_size(title: Title, board: Board) -> None:
    if title.size and not title.allows(board.width, board.height):
        require_size(*title.size, GAMES[board.game].max_side)
        require_declared(board.rows, *title.size)


def refuse_doubtful_edges(
    rows: list[Row], board: Board, above: Title | None, below: Line | None
) -> None:
    top, bottom = rows[0], rows[-1]
    if (top.empty and above and above.touches(top.line)) or (
        bottom.empty and below and not below.blank
    ):
        raise PuzzleError(
            "the empty row beside the title may be a gap or white squares; delete it, "
            "or type . in one of its cells"
        )
    for edge, others in ((top, rows[1:]), (bottom, rows[:-1])):
        if others and (DATE.fullmatch(edge.text) or _may_be_rule(edge, others, board, above)):
            raise PuzzleError(
                f"{excerpt(edge.text)} may be a row or part of a title; set it apart with a blank "
                f"line, or if it is a row, give the grid the title {board.width}x{board.height}"
            )
    indents = {len(row.line.text) - len(row.line.text.lstrip(" ")) for row in rows}
    has_whites = any(row.delimited or WHITES.intersection(row.cells) for row in rows)
    if len(indents) > 1 and not has_whites and "" in SPELLINGS[board.game]:
        raise PuzzleError(
            "the rows are indented unevenly and have no white square; "
            "write white as . and not as a space"
        )


def if_cut_in_two(earlier: Entry | None, later: Entry) -> tuple[str, ...]:
    """A warning for two grids in a row that would make one square board."""
    if earlier is None:
        return ()
    top, bottom = earlier.board, later.board
    # A spreadsheet's all-white row may have been saved as the blank line between them.
    if top.width == bottom.width and top.width - top.height - bottom.height in (0, 1):
        return (f"this grid and the one at line {earlier.line} may be one, cut in two",)
    return ()


def _refuse_gaps_in_another_game(grid: Grid, spelled: str) -> None:
    """Mostly 0s and 1s with an empty cell among them is no board of clues."""
    filled = [cell for row in grid for cell in row if cell]
    gaps = sum(map(len, grid)) - len(filled)
    if gaps and len(filled) > max(gaps, 4) and (other := game_of([filled])) != spelled:
        raise PuzzleError(
            f"the cells look like {GAMES[other].title}, but some are empty; fill them in, "
            f"or put the title {GAMES[spelled].title} above the grid"
        )


def _may_be_rule(edge: Row, others: list[Row], board: Board, title: Title | None) -> bool:
    """As "---" is above rows that write white as ".", or below a title of its length."""
    spelling, mark = SPELLINGS[board.game], edge.text[:1]
    if not RULE.fullmatch(edge.text) or mark in GAMES[board.game].symbols:
        return False
    used = {cell for row in others for cell in row.cells}
    has_synonym = any(spelling[cell] == spelling[mark] for cell in used)
    is_foreign = mark not in used and (has_synonym or game_of([list(used)]) != board.game)
    return is_foreign or (title is not None and title.is_underlined_by(edge.line, edge.text))
