"""Planting for a puzzle to order, whose walls should stay and whose numbers follow a taste.

Each round numbers the walls and reasons as far as it can. The bulbs that were deduced stay, and
the rest are planted again. If that stops helping, some bulbs around the stuck squares are dug up
too, and only after that are walls moved.
"""

from collections.abc import Callable
from operator import and_
from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers, bit, whole
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.chance import any_square, one_of, shuffled
from lampwright_solver.akari.making.planting import light_up
from lampwright_solver.akari.making.search import Budget, Planting, WallSource
from lampwright_solver.akari.making.spec import DIGITS
from lampwright_solver.akari.making.taste import Taste
from lampwright_solver.akari.reasoning.overlap import corners
from lampwright_solver.akari.reasoning.stars import rate_stars

# These count the rounds since one last left fewer squares stuck than any before it.
_ROUNDS_BEFORE_DIGGING = 2
_ROUNDS_BEFORE_MOVING_WALLS = 4
_ROUNDS_BEFORE_GIVING_UP = 20
# A source tries every square before it finds that it cannot place enough walls.
_PASSES_TO_MISS_A_DENSITY = 30


def replant(
    source: WallSource,
    random: Random,
    budget: Budget,
    *,
    taste: Taste,
    stars: int,
    thorough: bool,
    frugal: bool,
    every_wall: bool,
    on_failure: Callable[[Position], None],
) -> Planting | None:
    """A planting that the reasoning of this many stars solves, with only the taste's digits.

    `frugal` does without some numbers from the start, which finds bulbs that need few. With
    `every_wall`, each wall must have a number. `on_failure` is told the nearest miss.
    """
    squares = whole(source.width, source.height)
    allowed = [squares * (digit in taste.digits) for digit in DIGITS]
    showing = list(map(and_, allowed, _sparingly(taste, squares, random))) if frugal else allowed
    walls, bulbs, layout, best, idle = source.choose(random), 0, None, None, 0
    while walls is not None and idle < _ROUNDS_BEFORE_GIVING_UP:
        if layout is None or layout.white != squares ^ walls:
            layout = Layout(source.width, source.height, squares ^ walls)
            bulbs &= layout.white
            bulbs &= ~layout.lit_twice(bulbs)
        budget.spend(passes=2 * stars if thorough else 1)
        aims = taste.aims if idle < _ROUNDS_BEFORE_MOVING_WALLS else taste.digits
        bulbs = _sow(layout, walls, bulbs, aims, random)
        numbers = Numbers(*map(and_, Numbers.counting(layout.tally(bulbs), walls), showing))
        position = Position.start(layout, numbers)
        _reason(position, stars, thorough)
        misnumbered = layout.around(walls ^ numbers.all) & layout.white if every_wall else 0
        if not (stuck := position.open | misnumbered):
            return Planting(layout, numbers, bulbs)

        idle += 1
        if best is None or stuck.bit_count() < best[0]:
            best, idle = (stuck.bit_count(), position), 0
        bulbs = position.bulbs & ~layout.light(misnumbered)
        if idle and idle % _ROUNDS_BEFORE_DIGGING == 0:
            around = layout.around(stuck)
            showing = [shown | may & around for shown, may in zip(showing, allowed, strict=True)]
            bulbs &= ~(layout.light(around & layout.white) & _half_of(squares, random))
        if idle and idle % _ROUNDS_BEFORE_MOVING_WALLS == 0:
            walls = source.shift(walls, stuck, random)
    if walls is None:
        budget.spend(passes=_PASSES_TO_MISS_A_DENSITY)
    if best:
        on_failure(best[1])
    return None


def _reason(position: Position, stars: int, thorough: bool) -> None:
    """Unless `thorough`, only with what can be done for the whole board at once."""
    rate_stars(position, stars if thorough else 1)
    while stars > 1 and (closed := corners(position)):
        position.play(0, closed)
        rate_stars(position, 1)


def _sparingly(taste: Taste, squares: Bitboard, random: Random) -> list[Bitboard]:
    """Where each digit may show: anywhere if it is aimed at, and else on 3 squares in 4, or 2."""
    most, half = ~_half_of(_half_of(squares, random), random), _half_of(squares, random)
    return [squares if d in taste.aims else most if d < "3" else half for d in DIGITS]


def _half_of(squares: Bitboard, random: Random) -> Bitboard:
    return squares & random.getrandbits(squares.bit_length())


def _sow(layout: Layout, walls: Bitboard, bulbs: Bitboard, aims: str, random: Random) -> Bitboard:
    """Add bulbs until nothing is dark."""
    if aims == DIGITS:
        preferred = _half_of(layout.around(walls), random)
        return light_up(layout, bulbs, preferred, random)
    # Give one wall after another a count that is aimed at, and then leave its sides alone.
    dark, settled, counts = layout.white & ~layout.light(bulbs), 0, [int(aim) for aim in aims]
    for wall in shuffled(random, walls & layout.around(dark), walls):
        sides = layout.around(bit(wall)) & layout.white
        has, spots = (sides & bulbs).bit_count(), sides & dark & ~settled
        most = has + spots.bit_count()
        # A number that fills all its sides gives too much away, if there is any other choice.
        most -= most == sides.bit_count() > min(counts)
        if possible := [count for count in counts if has <= count <= most]:
            for _ in range(one_of(possible, random) - has):
                spots ^= (bulb := any_square(spots, random))
                bulbs |= bulb
                dark &= ~layout.sight(bulb.bit_length())
            settled |= sides
    return light_up(layout, bulbs, ~settled, random)
