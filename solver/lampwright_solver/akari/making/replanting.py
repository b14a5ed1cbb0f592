"""Planting for a puzzle to order, whose walls should stay and whose digits may be limited.

Each round numbers the walls and reasons as far as it can. The bulbs that were deduced stay, and
the rest are planted again. If that stops helping, some bulbs around the stuck squares are dug up
too, and only after that are walls moved.
"""

from collections.abc import Callable
from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers, bit, whole
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.chance import any_square, one_of, shuffled
from lampwright_solver.akari.making.planting import light_up
from lampwright_solver.akari.making.search import Budget, Planting, WallSource
from lampwright_solver.akari.making.spec import DIGITS
from lampwright_solver.akari.reasoning.stars import rate_stars

_ROUNDS_BEFORE_DIGGING = 2
_ROUNDS_BEFORE_MOVING_WALLS = 6
_ROUNDS_WITHOUT_PROGRESS = 24


def replant(
    source: WallSource,
    random: Random,
    budget: Budget,
    *,
    digits: str,
    stars: int,
    every_wall: bool,
    on_failure: Callable[[Position], None],
) -> Planting | None:
    """A planting that the reasoning of this many stars solves, with only these digits shown.

    With `every_wall`, each wall must have such a digit. `on_failure` is told the nearest miss.
    """
    squares = whole(source.width, source.height)
    walls, bulbs, layout, best, idle = source.choose(random), 0, None, None, 0
    while walls is not None and idle < _ROUNDS_WITHOUT_PROGRESS:
        if layout is None or layout.white != squares ^ walls:
            layout = Layout(source.width, source.height, squares ^ walls)
            bulbs &= layout.white
            bulbs &= ~layout.lit_twice(bulbs)
        budget.spend(passes=stars * stars)
        bulbs = _sow(layout, walls, bulbs, digits, random, eager=best is not None)
        counted = Numbers.counting(layout.tally(bulbs), walls)
        numbers = Numbers(
            *[shown * (d in digits) for d, shown in zip(DIGITS, counted, strict=True)]
        )
        position = Position.start(layout, numbers)
        rate_stars(position, stars)
        misnumbered = layout.around(walls ^ numbers.all) & layout.white if every_wall else 0
        if not (stuck := position.open | misnumbered):
            return Planting(layout, numbers, bulbs)
        idle += 1
        if best is None or stuck.bit_count() < best[0]:
            best, idle = (stuck.bit_count(), position), 0
        bulbs = position.bulbs & ~layout.light(misnumbered)
        if idle and idle % _ROUNDS_BEFORE_DIGGING == 0:
            near = layout.light(layout.around(stuck) & layout.white)
            bulbs &= ~(near & random.getrandbits(squares.bit_length()))
        if idle and idle % _ROUNDS_BEFORE_MOVING_WALLS == 0:
            walls = source.shift(walls, stuck, random)
    if best:
        on_failure(best[1])
    return None


def _sow(
    layout: Layout, walls: Bitboard, bulbs: Bitboard, digits: str, random: Random, *, eager: bool
) -> Bitboard:
    """Add bulbs until nothing is dark. Bulbs beside walls make the numbers tell."""
    if digits != DIGITS:
        bulbs, settled = _aim_at_digits(layout, walls, bulbs, digits, random)
        return light_up(layout, bulbs, ~settled, random)
    preferred = layout.around(walls)
    if not eager:
        preferred &= random.getrandbits(layout.white.bit_length())
    return light_up(layout, bulbs, preferred, random)


def _aim_at_digits(
    layout: Layout, walls: Bitboard, bulbs: Bitboard, digits: str, random: Random
) -> tuple[Bitboard, Bitboard]:
    """Give one wall after another an allowed count of bulbs. Also gives those walls' sides."""
    dark, settled = layout.white & ~layout.light(bulbs), 0
    for wall in shuffled(random, walls & layout.around(dark), walls):
        sides = layout.around(bit(wall))
        has, spots = (sides & bulbs).bit_count(), sides & dark & ~settled
        if counts := [n for n in map(int, digits) if 0 <= n - has <= spots.bit_count()]:
            for _ in range(one_of(counts, random) - has):
                spots ^= (bulb := any_square(spots, random))
                bulbs |= bulb
                dark &= ~layout.sight(bulb.bit_length())
            settled |= sides
    return bulbs, settled
