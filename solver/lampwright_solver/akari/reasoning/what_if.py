"""Finding the assumption that the basic rules refute soonest.

Only assumptions that go against a known solution are tried. That saves time and assumes nothing,
since the others cannot fail.
"""

from collections.abc import Container, Iterator
from itertools import islice
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Layout, Numbers, bit, cells, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.sat.solvers import Probe

# How many open squares are compared in search of the shortest what-if.
_WINDOW = 64
# With a probe, how many failing assumptions are. Each costs a copy of a large board.
_PROBED_CHOICE = 8
_STRETCH = 512


class WhatIf(NamedTuple):
    square: int
    rounds: int


def shortest(
    position: Position, solution: Container[int], start: int, probe: Probe | None
) -> WhatIf | None:
    """Of equally short what-ifs, takes one that yields a bulb, as that settles more.

    A large board is searched a window at a time from the bit `start` on, and a `probe` that knows
    the position weeds out the assumptions that lead nowhere.
    """
    candidates = _going_round(position.open, start)
    while window := list(islice(candidates, _WINDOW)):
        literals = [-cell for cell in window if cell in solution]
        literals += [cell for cell in window if cell not in solution]
        if probe:
            literals = probe.refuted(literals, _PROBED_CHOICE)
        if literals and (found := _first_to_fail(position, literals)):
            return found
    return None


def _going_round(mask: int, start: int) -> Iterator[int]:
    """The cells from the bit `start` on, and then those before it. Most are never asked for."""
    later = mask >> start << start
    for part, begin in ((later, start), (mask ^ later, 0)):
        for at in range(begin, part.bit_length(), _STRETCH):
            yield from [at + cell for cell in cells(part >> at & (1 << _STRETCH) - 1)]


def _first_to_fail(position: Position, literals: list[int]) -> WhatIf | None:
    """Play all the assumptions at once, on a tall board with a copy of the position for each."""
    width, height = position.layout.width, position.layout.height + 1
    copy_bytes = (width + 1) * height // 8 + 1
    copy_bits = copy_bytes * 8

    def repeated(mask: int) -> int:
        return int.from_bytes(mask.to_bytes(copy_bytes, "little") * len(literals), "little")

    layout = Layout(width, height * len(literals), repeated(position.layout.white))
    numbers = Numbers(*map(repeated, position.numbers))
    trial = Position(
        layout, numbers, *map(repeated, (position.bulbs, position.open, position.dark))
    )
    assumed = [0, 0]
    for copy, literal in enumerate(literals):
        assumed[literal < 0] |= bit(abs(literal) + copy * copy_bits)
    trial.play(*assumed)
    trial.play(0, layout.around(trial.finished()))
    rounds = 0
    while forced := trial.open & (
        layout.around(trial.full()) | layout.light(trial.with_one_source())
    ):
        rounds += 1
        trial.play(forced, 0)
        trial.play(0, layout.around(trial.finished()))
        too_many, too_few, no_source = trial.broken()
        if broken := too_many | too_few | no_source | forced & layout.lit_twice(forced):
            copy = (first(broken).bit_length() - 1) // copy_bits
            return WhatIf(bit(abs(literals[copy])), rounds)
    return None
