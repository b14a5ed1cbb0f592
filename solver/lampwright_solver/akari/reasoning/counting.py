"""Three stars and up: some clues need so many bulbs, and have only so many lines to put them on.

A *line* is a run that holds several of the clues' spots, and it has room for one bulb. Every other
spot has room for one of its own. If the room is just enough, all of it is used: the rest of each
line is closed, and the other spots take bulbs. If a bulb somewhere would leave too little room,
none goes there. For two clues, these counts make a few shapes that have names.

A larger count takes clues that share no spot. A known solution guides the search for it, though
the argument does not rest on that. Each run of a count holds one of the solution's bulbs, on a
spot. So a count grows from one clue by two rules: an empty spot brings in one of its runs, and a
run brings in a clue that has the run's bulb as a spot. All counts grow together, a clue at a
time, so the first that is complete is a smallest.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from lampwright_solver.akari.bitboard import Bitboard, each, first
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.clues import Clue, Clues
from lampwright_solver.akari.reasoning.moves import Move

_MOST_CLOSED = 2
"""A step that names more squares than this is hard to follow; the next can close the rest."""

_OF_TWO_NUMBERS = {
    "shared_bulb": "shared_side",
    "shared_squeeze": "shared_side",
    "either": "facing_sides",
    "full_lines": "shared_lines",
    "squeeze": "squeezed_sides",
}

_Conclusion = tuple[str, Bitboard, Bitboard]
"""The idea, where it places bulbs, and what it closes."""

MAX_CLUES = 12
"""A larger count is too much to follow."""
_NEAREST_CLUES = 100
_MOST_PARTIAL_COUNTS = 2000


def named_move(position: Position, pair: tuple[Clue, ...], closed: Bitboard) -> Move | None:
    """The shape that explains some of what this pair closes, if it has a name."""
    one, other = sorted(pair, key=lambda clue: (not clue.is_number, clue.square))
    if (one.spots & other.spots).bit_count() > 1:
        return (_diagonal(one, other) or _diagonal(other, one)) if other.is_number else None
    room = _Room(position, one, other)
    conclusion = room.lines and (
        room.shared_bulb() or room.full_lines() or room.either(closed) or room.squeeze(closed)
    )
    if not conclusion:
        return None
    idea, place, close = conclusion
    if other.is_number:
        technique = _OF_TWO_NUMBERS[idea]
    else:
        technique = "number_and_square" if one.is_number else "two_squares"
    return Move(technique, (one.square, other.square), place, close, idea, room.lines)


def rest_of_lines(position: Position, lines: Iterable[Bitboard]) -> Bitboard:
    """The other open squares of the runs on which these groups of spots lie."""
    sight, rest = position.layout.sight, 0
    for line in lines:
        rest |= sight(first(line).bit_length()) & sight(line.bit_length()) & ~line
    return rest & position.open


def _diagonal(hungry: Clue, modest: Clue) -> Move | None:
    """One number needs a bulb on the two sides that they share, and the other allows only one.

    The other's own sides are closed by then, since an overlap shows that.
    """
    own = hungry.spots & ~modest.spots
    if own and hungry.needed - own.bit_count() == modest.needed == 1:
        return Move("diagonal_pair", (hungry.square, modest.square), place=own)
    return None


class _Room:
    """How many bulbs two clues have room for, leaving out a spot that they share."""

    def __init__(self, position: Position, one: Clue, other: Clue) -> None:
        self._position, self._clues = position, (one, other)
        self._needed = one.needed + other.needed
        self._shared, self._spots = one.spots & other.spots, one.spots ^ other.spots
        layout = position.layout
        runs = {run for spot in each(one.spots & self._spots) for run in layout.runs_through(spot)}
        shared_runs = sorted(run for run in runs if run & other.spots & self._spots)
        self.lines = tuple([run & self._spots for run in shared_runs])
        self._alone = self._spots & ~reduce(or_, self.lines, 0)

    def _among(self, spots: Bitboard) -> int:
        return sum([bool(line & spots) for line in self.lines]) + (self._alone & spots).bit_count()

    def shared_bulb(self) -> _Conclusion | None:
        """Without the spot that they share, there is too little room."""
        if self._shared and self._among(self._spots) < self._needed:
            return "shared_bulb", self._shared, 0
        return None

    def full_lines(self) -> _Conclusion | None:
        """The room is just enough, so each line's bulb is on a spot, and other spots are bulbs."""
        if self._shared or self._among(self._spots) != self._needed:
            return None
        close = rest_of_lines(self._position, self.lines)
        return ("full_lines", self._alone, close) if self._alone | close else None

    def either(self, closed: Bitboard) -> _Conclusion | None:
        """Each can spare one spot. Two spots see each other, so one clue needs all its others."""
        if self._shared or [line.bit_count() for line in self.lines] != [2]:
            return None
        for clue in self._clues:
            if clue.spots.bit_count() != clue.needed + 1:
                return None
            closed &= self._position.layout.light(clue.spots & self._alone)
        squares = list(each(closed & ~self._spots))
        return ("either", 0, sum(squares[:_MOST_CLOSED])) if squares else None

    def squeeze(self, closed: Bitboard) -> _Conclusion | None:
        """A bulb on another square would light so many spots that too little room is left."""
        for square in each(closed & ~self._spots & ~self._shared):
            unlit = ~self._position.layout.sight(square.bit_length())
            if not self._shared & unlit and self._among(self._spots & unlit) < self._needed:
                return "shared_squeeze" if self._shared else "squeeze", 0, square
        return None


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
    near: Bitboard,
    suspects: Bitboard,
    most: int,
) -> Move | None:
    """A count of at most this many clues. Bulbs are supposed only on the `suspects`."""
    # An unlit square needs one bulb, so no exact count has one that the solution lights twice.
    barred = position.layout.lit_twice(solution)
    nearest = islice(clues.nearest(near), _NEAREST_CLUES)
    starts = [clue for clue in nearest if not clue.square & barred]
    counts = [_Count(clue.square, clue.spots) for clue in starts]
    for clue in starts:  # A supposed bulb that sees one of a clue's bulbs takes away its run.
        for square in each(position.layout.light(clue.spots & solution) & suspects & ~clue.spots):
            counts.append(_Count(clue.square, clue.spots, square, position.reach(square)))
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
