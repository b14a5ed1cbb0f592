"""What a setter decides before placing the first wall."""

from random import Random
from typing import NamedTuple

from lampwright_solver.akari.making.chance import by_weight, one_of
from lampwright_solver.akari.making.walls.geometry import Spacing
from lampwright_solver.akari.making.walls.motifs import AIRY, DOT, ORNAMENTS, SOLID
from lampwright_solver.values import Square

SMALL_AREA = 200
"""Up to this many squares, the eye takes in a board as one picture."""

_AIRY_GUIDES = {
    "none": 14,
    "frames": 1,
    "diamonds": 2,
    "diagonals": 1,
    "chequers": 1,
    "knight's lattice": 1.5,
}
_SOLID_GUIDES = {"none": 20, "margin": 2, "frames": 1.5, "wide frames": 1.5, "streets": 2}
_AIRY_SPACINGS = dict(zip(Spacing, (0, 1, 3, 1.5, 4), strict=True))
_SOLID_SPACINGS = dict(zip(Spacing, (2, 4, 3, 1, 3), strict=True))
_RHYTHMS = ((0, 3), (3, 0), (0, 4), (4, 0), (2, 2), (3, 3), (2, -2), (1, 3), (3, -1), (2, 3))


class Design(NamedTuple):
    """The defaults are single walls, spread evenly."""

    black: float = 22
    motifs: tuple[str, str] = (DOT, DOT)
    ornaments: tuple[str, ...] = ()
    """These are stamped first, once each."""
    guide: str = "none"
    spacing: Spacing = Spacing.NOT_SIDE_BY_SIDE
    airy: bool = False
    """Walls stand side by side only where a single one meets its own image."""
    one_way: bool = False
    """All copies of a motif face the same way."""
    rhythm: Square | None = None
    """A copy is repeated this many rows down and columns along, for as long as it fits."""
    even: bool = True
    """Each copy goes where the board is emptiest."""
    knights: bool = False
    """Copies are best a knight's move from a wall."""
    neat: bool = False
    """There are few dead ends, few walls on the edge, and few very long runs."""


def choose_design(width: int, height: int, random: Random) -> Design:
    def chance(on_small_boards: float, on_large_boards: float) -> bool:
        return random.random() < (on_small_boards if small else on_large_boards)

    small = width * height <= SMALL_AREA
    # Solid motifs make a small board interesting, and a large one heavy.
    airy = chance(0.33, 0.76)
    main = by_weight(AIRY if airy else SOLID, random)
    second = by_weight(AIRY if airy or chance(0.7, 0.5) else SOLID, random)
    # Density varies around its middle like the sum of two dice, and more on a small board.
    spread = (random.random() + random.random() - 1) * (1 + 95 / min(width, height))
    middle = (21.5 if small else 23.5) + (0 if airy else 2)
    if chance(0.12, 0.08):  # A sparse board.
        middle, spread = 13 if small else 14, spread / 2
    elif not airy and chance(0.08, 0):  # A heavy one.
        middle, spread = 34, spread / 2
    ornament = by_weight(ORNAMENTS, random)
    return Design(
        black=middle + spread,
        motifs=(main, one_of((main, second, second, second, DOT, DOT), random)),
        ornaments=(ornament,) * one_of((1, 1, 2), random) * chance(0.2, 0.25),
        guide=by_weight(_AIRY_GUIDES if airy else _SOLID_GUIDES, random),
        spacing=by_weight(_AIRY_SPACINGS if airy else _SOLID_SPACINGS, random),
        airy=airy,
        one_way=chance(0.3, 0.3),
        rhythm=one_of(_RHYTHMS, random) if chance(0.4, 0.25) else None,
        even=chance(0.45, 0.95),
        knights=airy and chance(0.05, 0.55),
        neat=chance(0.4, 0.85) if airy else chance(0.15, 0.5),
    )
