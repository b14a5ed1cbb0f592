"""Drawing walls and planting bulbs, until the basic rules solve the fully numbered board.

Almost no large random board is like that. So rather than start again, each round keeps the bulbs
that could be deduced and replants the rest, and now and then moves walls to where it is stuck.
"""

from collections import deque
from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from lampwright_solver.akari.bitboard import Layout, Numbers, bit, cells, whole
from lampwright_solver.akari.deduction import basic_moves
from lampwright_solver.akari.position import Position
from lampwright_solver.values import Square

# The images of (row, column) when the last row and column are (bottom, right).
SYMMETRIES: Mapping[str, Callable[[int, int, int, int], list[Square]]] = {
    "none": lambda r, c, bottom, right: [],
    "mirror": lambda r, c, bottom, right: [(r, right - c)],
    "four-way-mirror": lambda r, c, bottom, right: [
        (r, right - c),
        (bottom - r, c),
        (bottom - r, right - c),
    ],
    "half-turn": lambda r, c, bottom, right: [(bottom - r, right - c)],
    "quarter-turn": lambda r, c, bottom, right: [
        (c, right - r),
        (bottom - r, right - c),
        (bottom - c, r),
    ],
}

ROUNDS_PER_WALL_MOVE = 3
BIAS = 1
WIDEN = 0


class Planting(NamedTuple):
    layout: Layout
    numbers: Numbers
    bulbs: int
    difficulty: int


class Plot:
    """A board's size and symmetry. An orbit is a square with its images, black or white as one."""

    def __init__(self, width: int, height: int, symmetry: str) -> None:
        self.width, self.height = width, height
        self.squares = whole(width, height)
        self.orbit_of: dict[int, int] = {}
        for cell in cells(self.squares):
            row, column = divmod(cell - 1, width + 1)
            images = SYMMETRIES[symmetry](row, column, height - 1, width - 1)
            members = {cell, *(r * (width + 1) + c + 1 for r, c in images)}
            self.orbit_of[cell] = self.orbit_of.get(min(members)) or sum(map(bit, members))
        self.orbits = list(dict.fromkeys(self.orbit_of.values()))

    def draw_walls(self, random: Random, count: int) -> int:
        walls, left = 0, self.orbits.copy()
        while left and count:
            orbit = left.pop(int(random.random() * len(left)))
            if orbit.bit_count() <= count:
                walls |= orbit
                count -= orbit.bit_count()
        return walls

    def move_walls(self, random: Random, walls: int, stuck: int, most: int) -> int:
        old = cells(walls)
        spots = cells(stuck)
        for _ in range(1 + len(spots) // 16):
            walls |= self.orbit_of[spots[int(random.random() * len(spots))]]
        while old and walls.bit_count() > most:
            walls &= ~self.orbit_of[old.pop(int(random.random() * len(old)))]
        return walls


plot = lru_cache(maxsize=8)(Plot)

STATS = [0, 0]


def plant(site: Plot, black: float, random: Random, rounds: int) -> Planting | None:
    area = site.width * site.height
    count = int(area * black / 100 + random.random())
    walls = site.draw_walls(random, count)
    layout = Layout(site.width, site.height, site.squares ^ walls)
    bulbs = 0
    for round_ in range(1, rounds + 1):
        STATS[0] += 1
        bulbs = _light_up(layout, walls, bulbs, random, round_ > BIAS)
        position = Position.start(layout, Numbers.counting(layout.tally(bulbs), walls))
        difficulty = sum([move.effort for move in basic_moves(position)])
        if not position.dark:
            STATS[1] += 1
            return Planting(layout, position.numbers, bulbs, difficulty)
        bulbs = position.bulbs
        if WIDEN:
            bulbs &= ~layout.light(
                layout.around(position.dark) & layout.white & random.getrandbits(area + site.height)
            )
        if round_ % ROUNDS_PER_WALL_MOVE == 0:
            walls = site.move_walls(random, walls, position.open, count + area // 100)
            layout = Layout(site.width, site.height, site.squares ^ walls)
            bulbs &= layout.white
            bulbs &= ~layout.coverage(bulbs)[1]
    return None


def _light_up(layout: Layout, walls: int, bulbs: int, random: Random, hug_walls: bool) -> int:
    """Add bulbs at random until nothing is dark."""
    dark = layout.white & ~layout.light(bulbs)
    preferred = layout.around(walls) if hug_walls else -1
    size = layout.white.bit_length()
    while dark:
        choice = dark & preferred or dark
        if choice.bit_count() < 400:
            spots = cells(choice)
            while spots:
                square = bit(spots.pop(int(random.random() * len(spots))))
                if square & dark:
                    bulbs |= square
                    dark &= ~layout.light(square)
        else:
            new = (
                choice
                & random.getrandbits(size)
                & random.getrandbits(size)
                & random.getrandbits(size)
            )
            new &= ~layout.coverage(new)[1]
            bulbs |= new
            dark &= ~layout.light(new)
    return bulbs
