"""Which game a grid of cells is, and the board that it spells. A user's legend says both."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lampwright_solver.formats.lines import excerpt
from lampwright_solver.formats.squares import Grid, spell
from lampwright_solver.games import GAMES, game_named
from lampwright_solver.values import Board, PuzzleError

Symbols = str | Mapping[str, str | int]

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
_MOST_CODES = 50
_LONGEST_CODE = 12


@dataclass(frozen=True, slots=True)
class Legend:
    game: str | None = None
    codes: Mapping[str, str] = field(default_factory=dict, hash=False)
    """From each code of the author's own to the symbol that it stands for, as {"-1": "."}."""
    mixed: bool = False
    """Whether the input may hold other games too. `game` then settles only what is in doubt."""

    @classmethod
    def of(
        cls, game: str | None = None, symbols: Symbols | None = None, *, mixed: bool = False
    ) -> "Legend":
        """Check `--game` and `--symbols`, which is "white=-1,black=5" or a mapping like it."""
        games = list(GAMES.values()) if game is None else [game_named(str(game))]
        if symbols is None:
            return cls(game and games[0].name, mixed=mixed)
        pairs = _pairs(symbols)
        names = {name for name, _ in pairs}
        named = next((each for each in games if names <= each.square_names.keys()), None)
        if named is None:
            choices = [f"{each.title} has {', '.join(each.square_names)}" for each in games]
            raise PuzzleError(
                f"symbols names {excerpt(', '.join(sorted(names)))}, but {', and '.join(choices)}; "
                "write the name first, as in white=-1"
            )
        codes: dict[str, str] = {}
        for name, code in pairs:
            if codes.setdefault(code, named.square_names[name]) != named.square_names[name]:
                raise PuzzleError(f"symbols gives {code!r} two meanings")
        return cls(named.name, codes, mixed)

    def decode(self, grid: Grid) -> Grid:
        if not self.codes:
            return grid
        return [[self.codes.get(cell, cell) for cell in row] for row in grid]

    def board(self, grid: Grid, stated: str | None = None) -> Board:
        """`stated` is the game that the input itself names."""
        cells = set().union(*grid)
        game = stated or (self.game if self.codes or not self.mixed else None)
        if not game and (doubt := _doubt(grid, cells)):
            if not self.game:
                raise PuzzleError(doubt)
            game = self.game
        game = game or ("lightsout" if cells <= LIGHTS else "akari")
        spelling = GAMES[game].spelling
        states = {_AS_LIGHTS[cell] for cell in cells if cell in _AS_LIGHTS}
        if game == "lightsout" and len(states) == len(cells):
            spelling = _AS_LIGHTS
        try:
            board = spell(game, grid, spelling)
        except PuzzleError as error:
            unknown = dict.fromkeys(cell for row in grid for cell in row if cell not in spelling)
            raise PuzzleError(f"{error}{_advice(list(unknown), game, stated)}") from None
        for colour, signs in (("black", cells & BLACKS), ("white", cells & WHITES)):
            if len({sign.lower() for sign in signs}) > 1:
                raise PuzzleError(
                    f"there are two signs for {colour}; one may stand for bulbs or marks. "
                    f"Write just one of {' '.join(sorted(signs))}, or name them with --symbols"
                )
        return board


NO_LEGEND = Legend()


def _pairs(symbols: object) -> list[tuple[str, str]]:
    if isinstance(symbols, Mapping):
        parts = [(str(name), "=", str(code)) for name, code in symbols.items()]
    else:
        parts = [part.partition("=") for part in str(symbols).strip(" ,").split(",", _MOST_CODES)]
    if len(parts) > _MOST_CODES:
        raise PuzzleError(f"symbols has over {_MOST_CODES} codes")
    if not parts or not all(equals for _, equals, _ in parts):
        raise PuzzleError(f"write symbols as white=-1,black=5, not as {excerpt(symbols)}")
    for _, _, code in parts:
        if len(code.strip()) > _LONGEST_CODE or re.search(r"[\s,;\"']", code.strip()):
            raise PuzzleError(
                f"{excerpt(code)} cannot be a square's code: one has up to {_LONGEST_CODE} "
                "characters, and no space, comma, semicolon or quote"
            )
    return [(name.strip().lower(), code.strip()) for name, _, code in parts]


def _doubt(grid: Grid, cells: set[str]) -> str | None:
    """Why the cells do not tell the game. Our own signs, # and ., always mean Akari."""
    if cells <= LIGHTS or not cells - {""} <= SQUARES:
        return None
    if cells & BLACKS and not cells <= {"#", "."} and not any(map(str.isdigit, cells)):
        return f"the grid has no number, and may be Lights Out; {_SETTLE}"
    if cells <= LIGHTS | {""}:
        # A sheet may leave its dark tiles empty, or have too many 0s and 1s for clues.
        filled = [cell for row in grid for cell in row if cell]
        if len(filled) > 4 and ("0" not in filled or 2 * len(filled) > sum(map(len, grid))):
            return f"the cells look like Lights Out, but some are empty; {_SETTLE}"
    if all(map(str.isdigit, cells)):
        return (
            "every square is a number; if some are codes, --symbols names them, "
            "and a list of coordinates is not read"
        )
    return None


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
