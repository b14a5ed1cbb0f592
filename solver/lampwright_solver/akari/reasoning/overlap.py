"""Two stars: a bulb on some square would at once leave a number or an unlit square short.

The *rivals* of an open square are the squares where a bulb would close it. A bulb does that by
lighting it, or by finishing a number that stands beside it.

An unlit square needs one of its sources, so a square that is a rival of all of them can hold no
bulb. A number can spare only so many of its open sides, so the same goes for a square that is
a rival of more than that. Rivals are counted for all squares at once, in four bitboards: those
that are rivals of at least one side, two, three and four.
"""

from itertools import combinations

from lampwright_solver.akari.bitboard import Bitboard, Cell, each, first
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.moves import Move

_MOST_CLOSED = 4
"""A step that names more squares than this is hard to follow; the next can close the rest."""


def corners(position: Position) -> Bitboard:
    """The commonest overlaps, all at once: a number that can spare just one open side can have
    no bulb on a corner between two of them."""
    layout, numbers, open_ = position.layout, position.numbers, position.open
    _, two, three, four = layout.tally(position.bulbs | open_)
    tight = (numbers.one & (two ^ three)) | (numbers.two & (three ^ four)) | (numbers.three & four)
    stride = layout.stride
    above, below = tight >> stride & open_, tight << stride & open_
    upper = (above << 1 | above >> 1) & open_ >> stride
    lower = (below << 1 | below >> 1) & open_ << stride
    return (upper | lower) & open_


class Overlaps:
    """Searches a position again and again, looking only where it has changed."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._open = position.open
        self._unchecked = position.numbers.all | position.unlit
        self._one_short = self._beside_one_short = 0
        self._known_rivals: dict[Cell, Bitboard] = {}

    def next(self, near: Bitboard = 0) -> tuple[Bitboard, Bitboard] | None:
        """A number, or else an unlit square, and the squares where a bulb would leave it short."""
        position = self._position
        layout = position.layout
        self._catch_up()
        numbers = self._unchecked & position.numbers.all & layout.around(position.open)
        # An open square is one of its own sources. Only through a number can a bulb close it
        # without lighting it.
        unlit = self._unchecked & position.unlit & (self._beside_one_short | ~position.open)
        self._unchecked = numbers | unlit
        for clues, threats_to in ((numbers, self._to_number), (unlit, self._to_unlit_square)):
            for clue in layout.outward(clues, near) if near else each(clues):
                if threats := threats_to(clue):
                    return clue, threats
                self._unchecked ^= clue
        return None

    def _catch_up(self) -> None:
        """Mark for checking each clue whose spots, or their rivals, may have changed."""
        position = self._position
        layout, numbers, around = position.layout, position.numbers, position.layout.around
        decided, self._open = self._open ^ position.open, position.open
        numbers_with_new_bulbs = around(decided & position.bulbs) & numbers.all
        changed = decided | around(numbers_with_new_bulbs) & position.open
        self._unchecked |= layout.light(changed) | around(changed)
        self._one_short = numbers.one_short(layout.tally(position.bulbs))
        self._beside_one_short = around(self._one_short)
        self._known_rivals.clear()

    def _rivals(self, square: Bitboard) -> Bitboard:
        cell = square.bit_length()
        if (rivals := self._known_rivals.get(cell)) is None:
            layout = self._position.layout
            rivals = layout.sight(cell)
            if square & self._beside_one_short:
                rivals |= layout.around(layout.around(square) & self._one_short)
            rivals = self._known_rivals[cell] = (rivals & self._open) ^ square
        return rivals

    def _to_number(self, number: Bitboard) -> Bitboard:
        position = self._position
        sides = position.layout.around(number)
        spare = (sides & (self._open | position.bulbs)).bit_count() - position.numbers.at(number)
        sides &= self._open
        one = two = three = four = 0
        while sides:
            side = sides & -sides
            sides ^= side
            rivals = self._rivals(side)
            four, three, two = three & rivals, three | two & rivals, two | one & rivals
            one |= rivals
        return (one, two, three, four)[spare]

    def _to_unlit_square(self, square: Bitboard) -> Bitboard:
        sources = self._position.layout.sight(square.bit_length()) & self._open
        threats = self._open ^ sources
        while sources and threats:
            source = sources & -sources
            sources ^= source
            threats &= self._rivals(source)
        return threats


def overlap_move(position: Position, clue: Bitboard, threats: Bitboard) -> Move:
    """Closes some of the threats: first those whose light alone leaves the clue short."""
    layout, spots, needed = position.layout, position.spots(clue), position.needed(clue)
    technique = "blocked_square" if clue & layout.white else "blocked_number"

    def leaves_it_short(bulb: Bitboard, finished: Bitboard = 0) -> bool:
        closed = (layout.sight(bulb.bit_length()) | layout.around(finished)) & ~bulb
        return (spots & ~closed).bit_count() < needed

    if by_light := [bulb for bulb in each(threats) if leaves_it_short(bulb)]:
        if clue & position.numbers.three and (corners := sum(by_light) & layout.tally(spots)[1]):
            return Move("corner_of_three", (clue,), close=corners)
        return Move(technique, (clue,), close=sum(by_light[:_MOST_CLOSED]))

    bulb = first(threats)
    one_short = position.numbers.one_short(layout.tally(position.bulbs))
    beside = list(each(layout.around(bulb) & one_short))
    groups = (group for size in range(1, len(beside) + 1) for group in combinations(beside, size))
    finished = next(group for group in groups if leaves_it_short(bulb, sum(group)))
    return Move(technique, (clue, *finished), close=bulb)
