"""Which game a grid of cells belongs to, and the board that it spells."""

from collections.abc import Sequence

from lampwright_solver.games import GAMES, UNTITLED
from lampwright_solver.notation import require_size, spell
from lampwright_solver.reading.entries import side_limit
from lampwright_solver.values import Board, PuzzleError

Grid = Sequence[Sequence[str]]

SPELLINGS = {game.name: game.spelling for game in GAMES.values()}
SQUARES = frozenset(cell for spelling in SPELLINGS.values() for cell in spelling if cell)
WHITES = frozenset(
    cell
    for spelling in SPELLINGS.values()
    for cell, symbol in spelling.items()
    if cell and symbol == spelling.get("")
)
"""The ways to write out what a spreadsheet would leave empty."""
LONGEST_SIDE = max(game.max_side for game in GAMES.values())


def game_of(grid: Grid) -> str:
    """The first game that can spell the most of its cells, among those that need no title."""
    cells = set().union(*grid)
    return min(UNTITLED, key=lambda name: len(cells.difference(SPELLINGS[name])))


def board_of(grid: Grid, game: str | None, max_side: int | None) -> Board:
    if not grid or not any(grid):
        raise PuzzleError("the board has no squares")
    name = game or game_of(grid)
    require_size(max(map(len, grid)), len(grid), side_limit(GAMES[name], max_side))
    return Board(name, spell(grid, SPELLINGS[name]))
