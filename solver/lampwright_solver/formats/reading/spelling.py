"""Which game a grid of cells belongs to, and the board that it spells."""

from lampwright_solver.formats.lines import excerpt
from lampwright_solver.formats.reading.legend import Legend
from lampwright_solver.formats.squares import Grid, spell
from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, PuzzleError

_AKARI = GAMES["akari"].spelling
SQUARES = frozenset(filter(None, _AKARI))
WHITES = frozenset(sign for sign in SQUARES if _AKARI[sign] == ".")
BLACKS = frozenset(sign for sign in SQUARES if _AKARI[sign] == "#")
LIGHTS = frozenset("01")
# People also type Lights Out with Akari's signs. Of ■ and □, they use either for lit.
_AS_LIGHTS = {
    sign: "1" if sign in BLACKS or sign == "1" else "0"
    for sign in sorted(WHITES | BLACKS | LIGHTS | {""})
    if sign.isascii()
}
_SETTLE = "--game settles it, as does the game's name in a title"


def board_of(grid: Grid, legend: Legend, stated: str | None = None) -> Board:
    """`stated` is the game that the input itself names."""
    cells = set().union(*grid)
    game = stated or (legend.game if legend.codes or not legend.mixed else None)
    if not game and (doubt := _doubt(grid, cells)):
        if not legend.game:
            raise PuzzleError(doubt)
        game = legend.game
    game = game or ("lightsout" if cells <= LIGHTS else "akari")
    spelling = (
        _AS_LIGHTS if game == "lightsout" and _has_two_states(cells) else GAMES[game].spelling
    )
    try:
        board = spell(game, grid, spelling)
    except PuzzleError as error:
        in_order = dict.fromkeys(cell for row in grid for cell in row)
        unknown = [cell for cell in in_order if cell not in spelling]
        raise PuzzleError(f"{error}{_advice(unknown, game, stated)}") from None
    for colour, signs, other in (
        ("black", BLACKS, "bulbs or marks"),
        ("white", WHITES, "marks or a ruled line"),
    ):
        if len({sign.lower() for sign in cells & signs}) > 1:
            raise PuzzleError(
                f"there are two signs for {colour}; one may stand for {other}. "
                f"Write just one of {' '.join(sorted(cells & signs))}, or name them with --symbols"
            )
    return board


def _has_two_states(cells: set[str]) -> bool:
    return cells <= _AS_LIGHTS.keys() and len({_AS_LIGHTS[cell] for cell in cells}) == len(cells)


def _doubt(grid: Grid, cells: set[str]) -> str | None:
    """Why the cells do not tell the game. Our own signs, # and ., always mean Akari."""
    if cells <= LIGHTS or not cells - {""} <= SQUARES:
        return None
    if cells & BLACKS and not cells <= {"#", "."} and not any(map(str.isdigit, cells)):
        return f"the grid has no number, and may be Lights Out; {_SETTLE}"
    if cells <= LIGHTS | {""} and _is_mostly_lights(grid):
        return f"the cells look like Lights Out, but some are empty; {_SETTLE}"
    if all(map(str.isdigit, cells)):
        return (
            "every square is a number; if some are codes, --symbols names them, "
            "and a list of coordinates is not read"
        )
    return None


def _is_mostly_lights(grid: Grid) -> bool:
    """Whether a sheet has too many 0s and 1s for clues, or may leave its dark tiles empty."""
    filled = [cell for row in grid for cell in row if cell]
    return len(filled) > 4 and ("0" not in filled or 2 * len(filled) > sum(map(len, grid)))


def _advice(unknown: list[str], game: str, stated: str | None) -> str:
    if not unknown:
        return ""
    if unknown == ["?"]:
        return ". `generate --walls` fills in a shape with ?, and --symbols names other codes"
    if unknown == ["o"] and game == "akari":
        return ". If o marks a solution's bulbs, --symbols names it, as in white=o"
    if stated and SQUARES.issuperset(unknown):
        return f". The input says that this is {GAMES[game].title}; --game settles it"
    *some, last = [excerpt(cell)[1:-1][:12] or "''" for cell in unknown[:4]]
    if not some:
        return ". If it is a code of your own, --symbols names it, as in white=-1,black=5"
    return f". {', '.join(some)} and {last} are unknown squares; --symbols names them"
