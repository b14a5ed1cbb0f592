"""Three stars: the shapes that two clues commonly make, each with an idea of its own.

Most come down to counting. The two clues need so many bulbs between them. A *line* is a run
that holds spots of both, and it has room for one bulb. Every other spot has room for one of its
own. If the room is just enough, all of it is used. If a bulb somewhere would leave too little
room, no bulb goes there.
"""

from collections.abc import Iterable

from lampwright_solver.akari.board.bitboard import Bitboard, each, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.clues import Clue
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
        self._alone = self._spots
        for line in self.lines:
            self._alone &= ~line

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
