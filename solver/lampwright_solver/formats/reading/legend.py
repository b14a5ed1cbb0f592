"""What a user says an input is, in place of a guess: its game, and the codes of its squares."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lampwright_solver.formats.lines import excerpt
from lampwright_solver.formats.squares import Grid
from lampwright_solver.games import GAMES, game_named
from lampwright_solver.values import PuzzleError

Symbols = str | Mapping[str, str | int]

MAX_CODES = 50
LONGEST_CODE = 12
_CODE = re.compile(rf"[^\s,;\"']{{0,{LONGEST_CODE}}}")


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
        game = None if game is None else game_named(str(game)).name
        if symbols is None:
            return cls(game, mixed=mixed)
        pairs = _pairs(symbols)
        games = [game] if game else list(GAMES)
        named = {name for name, _ in pairs}
        game = next((g for g in games if named <= GAMES[g].square_names.keys()), None)
        if game is None:
            choices = [f"{GAMES[g].title} has {', '.join(GAMES[g].square_names)}" for g in games]
            shown = excerpt(", ".join(sorted(named)))
            raise PuzzleError(
                f"symbols names {shown}, but {', and '.join(choices)}; "
                "write the name first, as in white=-1"
            )
        codes: dict[str, str] = {}
        for name, code in pairs:
            symbol = GAMES[game].square_names[name]
            if codes.setdefault(code, symbol) != symbol:
                raise PuzzleError(f"symbols gives {code!r} two meanings")
        return cls(game, codes, mixed)

    def decode(self, grid: Grid) -> Grid:
        return (
            [[self.codes.get(cell, cell) for cell in row] for row in grid] if self.codes else grid
        )


NO_LEGEND = Legend()


def _pairs(symbols: object) -> list[tuple[str, str]]:
    if isinstance(symbols, Mapping):
        parts = [(str(name), "=", str(code)) for name, code in symbols.items()]
    else:
        parts = [part.partition("=") for part in str(symbols).strip(" ,").split(",", MAX_CODES)]
    if len(parts) > MAX_CODES:
        raise PuzzleError(f"symbols has over {MAX_CODES} codes")
    if not parts or not all(equals for _, equals, _ in parts):
        raise PuzzleError(f"write symbols as white=-1,black=5, not as {excerpt(symbols)}")
    for _, _, code in parts:
        if not _CODE.fullmatch(code.strip()):
            raise PuzzleError(
                f"{excerpt(code)} cannot be a square's code: one has up to {LONGEST_CODE} "
                "characters, and no space, comma, semicolon or quote"
            )
    return [(name.strip().lower(), code.strip()) for name, _, code in parts]
