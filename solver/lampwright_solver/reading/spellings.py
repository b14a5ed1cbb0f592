"""Which game a grid of cells belongs to, and the board that it spells."""

from collections.abc import Sequence
from dataclasses import dataclass

from lampwright_solver.games import GAMES, UNTITLED
from lampwright_solver.notation import require_size, spell
from lampwright_solver.reading import unsupported
from lampwright_solver.reading.entries import Entry
from lampwright_solver.reading.legend import NO_LEGEND, Legend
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

_LIGHTS_OUT, _AKARI = UNTITLED
# People also type Lights Out with Akari's signs: black for lit, and white for dark.
_AS_LIGHTS = {
    cell: {"#": "1", ".": "0"}[symbol]
    for cell, symbol in SPELLINGS[_AKARI].items()
    if not symbol.isdigit()
} | {"0": "0", "1": "1"}


def game_of(grid: Grid) -> str:
    """The first game that can spell the most of its cells, among those that need no title."""
    cells = set().union(*grid)
    return min(UNTITLED, key=lambda name: len(cells.difference(SPELLINGS[name])))


def can_spell(game: str, grid: Grid) -> bool:
    cells = set().union(*grid)
    return cells <= SPELLINGS[game].keys() or (game == _LIGHTS_OUT and _spell_lights(cells))


@dataclass(frozen=True, slots=True)
class Speller:
    """Turns grids into boards, by what the user has said and within the size limit."""

    legend: Legend = NO_LEGEND
    max_side: int | None = None

    @property
    def game(self) -> str | None:
        """The game of every grid, if the user has said."""
        return self.legend.game if self.legend.codes or not self.legend.mixed else None

    def side_limit(self, game: str) -> int:
        return min(GAMES[game].max_side, self.max_side or LONGEST_SIDE)

    def decode(self, grid: Grid) -> Grid:
        codes = self.legend.codes
        return [[codes.get(cell, cell) for cell in cells] for cells in grid] if codes else grid

    def entry(self, line: int, grid: Grid, game: str | None, hint: str | None = None) -> Entry:
        """`game` is what the input states. A `hint` counts only if the cells suit both games."""
        if not any(grid):
            raise PuzzleError("the board has no squares")
        doubts = []
        if not (game := game or self.game):
            game = game_of(grid)
            if game == _AKARI and _may_be_lights(grid):
                settled = self.legend.game or hint
                game = settled or game
                if not settled:
                    doubts.append(
                        "the grid was read as Akari, but it has no number, and may be Lights Out; "
                        "--game settles it, as does the game in a title"
                    )
            elif game == _AKARI and all(cell.isdigit() for cells in grid for cell in cells):
                doubts.append(
                    "every square was read as a numbered black one; if some numbers are codes, "
                    "--symbols names them, and a list of coordinates is not read"
                )
        return Entry(line, self._board(grid, game)).with_doubts(*doubts)

    def _board(self, grid: Grid, game: str) -> Board:
        require_size(max(map(len, grid)), len(grid), self.side_limit(game))
        cells = set().union(*grid)
        spelling = _AS_LIGHTS if game == _LIGHTS_OUT and _spell_lights(cells) else SPELLINGS[game]
        try:
            return Board(game, spell(grid, spelling))
        except PuzzleError as error:
            if unknown := cells.difference(spelling):
                raise PuzzleError(f"{error}. {unsupported.advice(grid, unknown)}") from None
            raise


def _are_lights(cells: set[str]) -> bool:
    """Whether there is at most one sign for lit and one for dark."""
    return cells <= _AS_LIGHTS.keys() and len({_AS_LIGHTS[cell] for cell in cells}) == len(cells)


def _spell_lights(cells: set[str]) -> bool:
    """Whether it is also clear which sign is lit. Of ■ and □, people use either for that."""
    return _are_lights(cells) and all(map(str.isascii, cells))


def _may_be_lights(grid: Grid) -> bool:
    cells = set().union(*grid)
    fits = max(len(grid), len(grid[0])) <= GAMES[_LIGHTS_OUT].max_side
    has_lit = bool(cells - WHITES - {""})
    return fits and has_lit and _are_lights(cells) and not any(map(str.isdigit, cells))
