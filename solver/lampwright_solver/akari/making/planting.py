"""Planting bulbs until the basic rules solve the fully numbered board.

Almost no large random board is like that. So rather than start again, each round keeps the bulbs
that could be deduced and replants the rest, and now and then moves walls to where it is stuck.
"""

from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard, Layout, Numbers, cells, whole
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.chance import take
from lampwright_solver.akari.making.search import Budget, Graded, WallSource
from lampwright_solver.akari.reasoning.grading import basic_rounds

_ROUNDS_PER_LAYOUT = 3
_MAX_LAYOUTS = 100


def plant(source: WallSource, random: Random, budget: Budget) -> Graded | None:
    squares = whole(source.width, source.height)
    walls, bulbs, bits = source.choose(random), 0, squares.bit_length()
    for layouts_tried in range(_MAX_LAYOUTS):
        if walls is None:
            break
        layout = Layout(source.width, source.height, squares ^ walls)
        beside_a_wall = layout.around(walls)
        if bulbs:
            bulbs &= layout.white
            bulbs &= ~layout.lit_twice(bulbs)
        for _ in range(_ROUNDS_PER_LAYOUT):
            budget.spend()
            # Bulbs beside walls make the numbers tell, but also make small boards repeat
            # themselves. So at first only one such square in four is preferred.
            preferred = beside_a_wall
            if not layouts_tried:
                preferred &= random.getrandbits(bits) & random.getrandbits(bits)
            bulbs = light_up(layout, bulbs, preferred, random)
            position = Position.start(layout, Numbers.counting(layout.tally(bulbs), walls))
            difficulty = sum([each.effort for each in basic_rounds(position)])
            if not position.dark:
                return Graded(layout, position.numbers, bulbs, "basic", difficulty)
            bulbs = position.bulbs
        walls = source.shift(walls, position.open, random)
    return None


def light_up(layout: Layout, bulbs: Bitboard, preferred: Bitboard, random: Random) -> Bitboard:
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
