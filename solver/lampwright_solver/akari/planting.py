"""Planting bulbs until the basic rules solve the fully numbered board.

Almost no large random board is like that. So rather than start again, each round keeps the bulbs
that could be deduced and replants the rest, and now and then moves walls to where it is stuck.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from lampwright_solver.akari.bitboard import Layout, Numbers, cells
from lampwright_solver.akari.deduction import basic_moves
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.walls import Plan, take

_ROUNDS_PER_LAYOUT = 3
_MAX_LAYOUTS = 100


class Planting(NamedTuple):
    layout: Layout
    numbers: Numbers
    bulbs: int
    difficulty: int


def plant(plan: Plan, random: Random, spend: Callable[[], None]) -> Planting | None:
    """`spend` is told of each round, and may raise to end the search."""
    walls, bulbs, bits = plan.draw(random), 0, plan.squares.bit_length()
    for layouts_tried in range(_MAX_LAYOUTS):
        if walls is None:
            break
        layout = Layout(plan.width, plan.height, plan.squares ^ walls)
        beside_a_wall = layout.around(walls)
        if bulbs:
            bulbs &= layout.white
            bulbs &= ~layout.lit_twice(bulbs)
        for _ in range(_ROUNDS_PER_LAYOUT):
            spend()
            # Bulbs beside walls make the numbers tell, but also make small boards repeat
            # themselves. So at first only one such square in four is preferred.
            preferred = beside_a_wall
            if not layouts_tried:
                preferred &= random.getrandbits(bits) & random.getrandbits(bits)
            bulbs = _light_up(layout, bulbs, preferred, random)
            position = Position.start(layout, Numbers.counting(layout.tally(bulbs), walls))
            difficulty = sum([move.effort for move in basic_moves(position)])
            if not position.dark:
                return Planting(layout, position.numbers, bulbs, difficulty)
            bulbs = position.bulbs
        walls = plan.shift(walls, position.open, random)
    return None


def _light_up(layout: Layout, bulbs: int, preferred: int, random: Random) -> int:
    """Add bulbs at random, on the preferred squares first, until nothing is dark."""
    dark = layout.white & ~layout.light(bulbs)
    for allowed in (preferred, layout.white):
        spots = cells(dark & allowed)
        while dark & allowed:
            square = 1 << take(spots, random) - 1
            if square & dark:
                bulbs |= square
                dark &= ~layout.light(square)
    return bulbs
