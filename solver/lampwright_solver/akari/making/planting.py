"""Planting bulbs until reasoning solves the numbered board.

Almost no large random board is like that, so starting again would never end. Instead each round
numbers the walls and reasons as far as it can. The bulbs that were deduced stay, and the rest are
planted again. If that stops helping, some bulbs around the stuck squares are dug up too, and only
after that are walls moved.
"""

from collections.abc import Callable
from operator import and_
from random import Random
from typing import NamedTuple

from lampwright_solver.akari.bitboard import Bitboard, Layout, Numbers, all_squares, bit, cells
from lampwright_solver.akari.budget import Budget
from lampwright_solver.akari.chance import any_square, by_weight, half_of, one_of, shuffled, take
from lampwright_solver.akari.making.spec import CRAFTED, DIGITS, AkariSpec
from lampwright_solver.akari.making.wall_sources import WallSource
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.moves import settle
from lampwright_solver.akari.reasoning.overlap import corners
from lampwright_solver.akari.reasoning.walk import rate_stars
from lampwright_solver.akari.walls.design import SMALL_AREA

# A choice is made as often as it is written.
_AIMS = ("1", "1", "1", "1", "01", "01", "011", "01112", "01112", "12", "012")
_AIMS_ON_OBLONGS = ("01", "012", "012", "0112", "00123", "01123", "011223")
_AIMS_OF_LEVELS = ("1", "01", "012", "12", "01112", "01123", "1223")
_DISLIKES = ("", "432", "432", "4302", "4320")
_FEW_DIGITS = ("1", "1", "2", "01", "01", "01", "12", "02", "012", "012", "13")
_IDEAS = {"none": 60, "symmetric": 8, "few digits": 16, "every wall": 8, "hard opening": 24}
# On a board with more squares, an idea is lost on the solver, and is slow to make.
_AREA_FOR_IDEAS = 400
# Tasteful numbers leave many spots that are too hard. Past this area, mending them takes too long.
_TASTEFUL_AREA = 1000
# These count the rounds since one last left fewer squares stuck than any before it.
_ROUNDS_BEFORE_DIGGING = 2
_ROUNDS_BEFORE_GIVING_UP = 20
# A source tries every square before it finds that it cannot place enough walls.
_PASSES_TO_MISS_A_DENSITY = 30


class Taste(NamedTuple):
    """What a setter decides about a puzzle's numbers, where the request leaves it open."""

    digits: str
    """Those that may show."""
    aims: str
    """Those that planting tries for, each as often as it is written."""
    dislikes: str = ""
    """Those that are taken away first, in order."""
    idea: str = "none"
    """One of _IDEAS. A hard opening has a key step before any bulb."""
    generous: bool = False
    """Whether numbers that give their bulbs away are as welcome as any."""


class Attempt(NamedTuple):
    """What planting, thinning and judging share."""

    spec: AkariSpec
    """The one that is aimed at, which may be narrower than the request."""
    taste: Taste
    random: Random
    budget: Budget


def choose_taste(spec: AkariSpec, random: Random) -> Taste:
    digits = spec.numbers or DIGITS
    if spec.style != CRAFTED or spec.area > _TASTEFUL_AREA:
        return Taste(digits, digits)
    small, idea = spec.area <= SMALL_AREA, "none"
    is_free = not (spec.level or spec.walls or spec.numbers)
    if is_free and spec.area <= _AREA_FOR_IDEAS and (small or random.random() < 0.25):
        idea = by_weight(_IDEAS, random)
    # A board with every number is seldom hard, and an easy one has no key step to open with.
    if idea == ("every wall" if spec.stars[0] > 2 else "hard opening"):
        idea = "none"
    if idea == "few digits":
        digits = one_of(_FEW_DIGITS, random)
    elif idea == "hard opening":  # A 0 or a 4 would open the board at once.
        digits = one_of(("12", "123"), random)
    # As in published puzzles, large square boards favour 1s, and large oblong ones mix freely.
    is_oblong = not small and spec.size[0] != spec.size[1]
    if spec.level:
        aims = one_of(_AIMS_OF_LEVELS, random)
    else:
        aims = one_of(_AIMS if small else _AIMS_ON_OBLONGS if is_oblong else ("1",), random)
    generous = is_free and random.random() < (0.5 if is_oblong else 0.1)
    dislikes = one_of(_DISLIKES, random)
    return Taste(digits, aims if set(aims) <= set(digits) else digits, dislikes, idea, generous)


class Planting(NamedTuple):
    """Walls, the numbers on them, and the bulbs that solve the board."""

    layout: Layout
    numbers: Numbers
    bulbs: Bitboard


def plant(
    attempt: Attempt, source: WallSource, thorough: bool, on_failure: Callable[[Position], None]
) -> Planting | None:
    """A planting that the reasoning of the spec's stars solves, with only the taste's digits.

    `on_failure` is told the nearest miss.
    """
    spec, taste, random, budget = attempt
    squares, stars = all_squares(*spec.size), min(spec.stars[1], 3)
    may_show = allowed = [squares * (digit in taste.digits) for digit in DIGITS]
    # Doing without some numbers from the start finds bulbs that need few.
    if spec.removed in (None, 1) and taste.idea != "symmetric":
        may_show = list(map(and_, allowed, _sparingly(taste, squares, random)))
    walls, bulbs, layout, best, idle = source.choose(random), 0, None, None, 0
    while walls is not None and idle < _ROUNDS_BEFORE_GIVING_UP:
        if layout is None or layout.white != squares ^ walls:
            layout = Layout(*spec.size, squares ^ walls)
            if bulbs := bulbs & layout.white:
                bulbs &= ~layout.lit_twice(bulbs)
        budget.spend(2 * stars if thorough else 1)
        aims = taste.aims if idle < source.patience else taste.digits
        unlit = layout.white ^ layout.light(bulbs) if bulbs else layout.white
        if aims != DIGITS:
            bulbs = _sow_for(aims, attempt, layout, walls, bulbs, unlit)
        elif taste.aims == DIGITS and stars > 2:
            # Bulbs beside two walls tie their numbers together, which makes for harder steps.
            beside_one, beside_two, _, _ = layout.tally(walls)
            bulbs |= _light_up(layout, unlit, random, beside_two, beside_one)
        elif taste.aims != DIGITS or not best:
            bulbs |= _light_up(layout, unlit, random, half_of(layout.around(walls), random))
        else:
            # Bulbs beside walls make the numbers tell. Preferred from the first round on, they
            # would give too many 2s and 3s, and small boards would repeat.
            bulbs |= _light_up(layout, unlit, random, layout.around(walls))
        numbers = Numbers(*map(and_, Numbers.counting(layout.tally(bulbs), walls), may_show))
        position = Position.start(layout, numbers)
        _reason(position, stars, thorough)
        # Easy has a number on every wall, so a count that may not show must be planted again.
        misnumbered = layout.around(walls ^ numbers.all) & layout.white if spec.removed == 0 else 0
        if not (stuck := position.open | misnumbered):
            return Planting(layout, numbers, bulbs)

        idle += 1
        if best is None or stuck.bit_count() < best[0]:
            best, idle = (stuck.bit_count(), position), 0
        bulbs = position.bulbs & ~layout.light(misnumbered) if misnumbered else position.bulbs
        if idle and idle % _ROUNDS_BEFORE_DIGGING == 0:
            around = layout.around(stuck)
            may_show = [shown | may & around for shown, may in zip(may_show, allowed, strict=True)]
            bulbs &= ~half_of(layout.light(around & layout.white), random)
        if idle and idle % source.patience == 0:
            walls = source.shift(walls, stuck, random)
    if walls is None:
        budget.spend(_PASSES_TO_MISS_A_DENSITY)
    if best:
        on_failure(best[1])
    return None


def _reason(position: Position, stars: int, thorough: bool) -> None:
    """Unless `thorough`, only with what can be done for the whole board at once."""
    if thorough:
        rate_stars(position, stars)
        return
    settle(position)
    while stars > 1 and position.unlit and (closed := corners(position)):
        position.play(0, closed)
        settle(position)


def _sparingly(taste: Taste, squares: Bitboard, random: Random) -> list[Bitboard]:
    """Where each digit may show: anywhere if it is aimed at, and else on 3 squares in 4, or 2."""
    most, half = squares ^ half_of(half_of(squares, random), random), half_of(squares, random)
    return [squares if d in taste.aims else most if d < "3" else half for d in DIGITS]


def _sow_for(
    aims: str, attempt: Attempt, layout: Layout, walls: Bitboard, bulbs: Bitboard, unlit: Bitboard
) -> Bitboard:
    """Give one wall after another a count that is aimed at, and then leave its sides alone."""
    random, settled, counts = attempt.random, 0, [int(aim) for aim in aims]
    highest = max(1, *counts)
    for wall in shuffled(random, walls & layout.around(unlit), walls):
        sides = layout.around(bit(wall)) & layout.white
        has, spots = (sides & bulbs).bit_count(), sides & unlit & ~settled
        most = has + spots.bit_count()
        fills_every_side, has_smaller_choice = most == sides.bit_count(), most > min(counts)
        if fills_every_side and has_smaller_choice and not attempt.taste.generous:
            most -= 1  # Such a number gives too much away.
        if possible := [count for count in counts if has <= count <= most]:
            for _ in range(one_of(possible, random) - has):
                bulb = any_square(spots, random)
                spots, bulbs = spots ^ bulb, bulbs | bulb
                unlit &= ~layout.sight(bulb.bit_length())
            settled |= sides | layout.around(walls & layout.tally(bulbs)[highest - 1])
    return bulbs | _light_up(layout, unlit, random, ~settled)


def _light_up(layout: Layout, unlit: Bitboard, random: Random, *preferred: Bitboard) -> Bitboard:
    """Bulbs that light these squares, chosen at random, on the preferred squares first."""
    bulbs = 0
    for allowed in (*preferred, layout.white):
        spots = cells(unlit & allowed) if unlit & allowed else []
        while unlit & allowed:
            cell = take(spots, random)
            if (square := 1 << cell - 1) & unlit:
                bulbs |= square
                unlit ^= unlit & layout.sight(cell)
    return bulbs
