"""Four and five stars: some clues need so many bulbs, and have only so many lines to put them on.

Take clues that share no spot. If their spots lie on just as many runs as they need bulbs, each of
those runs has its bulb on a spot. So the rest of it is closed, and a spot that has a run to itself
takes a bulb. And if a bulb on some square would leave them too few runs, none goes there.

A known solution guides the search, though the argument does not rest on it. Each run of a count
holds one of the solution's bulbs, on a spot. So a count grows from one clue by two rules: an empty
spot brings in one of its runs, and a run brings in a clue that has the run's bulb as a spot.
All counts grow together, a clue at a time, so the first that is complete is a smallest.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Bitboard, each, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.clues import Clue, Clues
from lampwright_solver.akari.reasoning.moves import Move
from lampwright_solver.akari.reasoning.pairs import rest_of_lines

MAX_CLUES = 12
"""A larger count is too much to follow."""
_NEAREST_CLUES = 100
_MOST_PARTIAL_COUNTS = 2000


class _Count(NamedTuple):
    clues: Bitboard
    spots: Bitboard
    supposed: Bitboard = 0
    """The square on which a bulb is supposed, if any."""
    covered: Bitboard = 0
    """The squares of its runs, and those that the supposed bulb lights."""
    owed: Bitboard = 0
    """A bulb on one of its runs that is not yet a spot of its clues."""
    runs: tuple[Bitboard, ...] = ()


def counting_move(
    position: Position,
    clues: Clues,
    solution: Bitboard,
    *,
    near: Bitboard,
    suspects: Bitboard,
    most: int,
) -> Move | None:
    """A count of at most this many clues. Bulbs are supposed only on the `suspects`."""
    # An unlit square needs one bulb, so no exact count has one that the solution lights twice.
    barred = position.layout.lit_twice(solution)
    starts = [
        clue for clue in islice(clues.nearest(near), _NEAREST_CLUES) if not clue.square & barred
    ]
    counts = [_Count(clue.square, clue.spots) for clue in starts]
    counts += [count for clue in starts for count in _squeezes(position, clue, solution, suspects)]
    for size in range(1, most + 1):
        larger: dict[tuple[Bitboard, ...], _Count] = {}
        for count in (grown for one in counts for grown in _with_runs(position, one, solution)):
            if not count.owed and (move := _conclusion(position, count)):
                return move
            for clue in clues.with_spot(count.owed) if count.owed and size < most else ():
                if not (clue.spots & (count.spots | count.supposed) or clue.square & barred):
                    squares, spots = count.clues | clue.square, count.spots | clue.spots
                    grown = _Count(squares, spots, count.supposed, count.covered, 0, count.runs)
                    larger[spots, count.supposed, count.covered] = grown
        counts = list(islice(larger.values(), _MOST_PARTIAL_COUNTS))
    return None


def _squeezes(
    position: Position, clue: Clue, solution: Bitboard, suspects: Bitboard
) -> Iterator[_Count]:
    """A supposed bulb that sees one of the clue's bulbs takes away that one's run."""
    layout = position.layout
    for square in each(layout.light(clue.spots & solution) & suspects & ~clue.spots):
        yield _Count(clue.square, clue.spots, square, layout.sight(square.bit_length()))


def _with_runs(position: Position, count: _Count, solution: Bitboard) -> Iterator[_Count]:
    """Each way to cover the empty spots with runs, as far as the first bulb that is owed."""
    if count.owed or not (uncovered := count.spots & ~(count.covered | solution)):
        yield count
        return
    clues, spots, supposed, covered, _, runs = count
    for run in position.layout.runs_through(first(uncovered)):
        if bulb := run & solution & ~covered:
            grown = _Count(clues, spots, supposed, covered | run, bulb & ~spots, (*runs, run))
            yield from _with_runs(position, grown, solution)


def _conclusion(position: Position, count: _Count) -> Move | None:
    clues, lines = tuple(each(count.clues)), tuple(sorted(run & count.spots for run in count.runs))
    if count.supposed:
        return Move("counting", clues, 0, count.supposed, "squeeze", lines)
    place, close = count.spots & ~count.covered, rest_of_lines(position, lines)
    return Move("counting", clues, place, close, "full_lines", lines) if place | close else None
