"""Three and four stars: what follows from two or three clues taken together.

A clue can be met in a few *ways*. Each way places some bulbs and closes some squares. Ways of
different clues *fit* if no bulb of one stands on a square that another closes. A square that is
closed in every fitting combination can hold no bulb. Certain bulbs need no search of their own:
such a bulb closes all that it sees in every combination, and the basic rules then place it.

Only clues that touch can tell each other anything, so only those are combined. A group that
decides nothing stays so until one of its clues changes, so only changed clues are tried again.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain, combinations, product
from operator import itemgetter, or_

from lampwright_solver.akari.bitboard import Bitboard, Cell, bit, cells, each
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.moves import Move

MAX_SOURCES = 4
"""An unlit square with more sources is too much to hold in mind, and is no clue."""

MAX_AREA = 100 * 100
"""On a larger board, clues are not combined, so it has one star, two, or none."""

Way = tuple[Bitboard, Bitboard]
"""The bulbs that it places, and the squares that it closes."""


@dataclass(slots=True)
class Clue:
    square: Bitboard
    is_number: bool
    needed: int
    spots: Bitboard
    ways: list[Way]
    may_light: Bitboard
    """The squares that see any of its spots."""
    sure_to_light: Bitboard
    """Those that see them all."""


Finding = tuple[tuple[Clue, ...], Bitboard]
"""Some clues, and the open squares that they close between them."""


def combines_clues(position: Position) -> bool:
    return position.layout.width * position.layout.height <= MAX_AREA


def fitting(ways: Sequence[Way], others: Sequence[Way]) -> list[Way]:
    return [
        (bulbs | other_bulbs, closes | other_closes)
        for bulbs, closes in ways
        for other_bulbs, other_closes in others
        if not (bulbs & other_closes or other_bulbs & closes)
    ]


def always_closed(squares: Bitboard, ways: Sequence[Way], others: Sequence[Way]) -> Bitboard:
    """Those of the squares that every fitting combination closes."""
    for bulbs, closes in ways:
        if left := squares ^ (squares & closes):
            squares ^= left
            for other_bulbs, other_closes in others:
                if not (bulbs & other_closes or other_bulbs & closes):
                    left &= other_closes
                    if not left:
                        break
            squares |= left
            if not squares:
                return 0
    return squares


class Clues:
    """The clues of a position in which the basic rules have nothing left to do."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._open = 0
        self._squares = self._implied = 0
        self._clues: dict[Cell, Clue] = {}
        self._touching: dict[Cell, Bitboard] = {}
        self._untried = {2: 0, 3: 0}

    def findings(self, size: int, near: Bitboard = 0) -> Iterator[Finding]:
        """Each group of two, or of three, that decides something. The nearest come first."""
        self._catch_up()
        groups_with = self._pairs_with if size == 2 else self._triples_with
        partners = self._squares
        for square in self._position.layout.outward(self._untried[size] & partners, near):
            partners ^= square
            finding = None
            for finding in groups_with(self._clues[square.bit_length()], partners):
                yield finding
            if not finding:
                self._untried[size] ^= square

    def nearest(self, near: Bitboard) -> Iterator[Clue]:
        self._catch_up()
        for square in self._position.layout.outward(self._squares, near):
            yield self._clues[square.bit_length()]

    def with_spot(self, spot: Bitboard) -> list[Clue]:
        layout = self._position.layout
        beside = layout.around(spot) & self._position.numbers.all
        return self._on((layout.sight(spot.bit_length()) | beside) & self._squares)

    def _pairs_with(self, clue: Clue, partners: Bitboard) -> Iterator[Finding]:
        for other in self._on(self._touched_by(clue) & partners):
            if closed := always_closed(self._open, clue.ways, other.ways):
                yield (clue, other), closed

    def _triples_with(self, clue: Clue, partners: Bitboard) -> Iterator[Finding]:
        touched = self._touched_by(clue)
        for second in self._on(touched & partners):
            partners ^= second.square
            both = fitting(clue.ways, second.ways)
            for third in self._on((touched | self._touched_by(second)) & partners):
                if closed := always_closed(self._open, both, third.ways):
                    yield (clue, second, third), closed

    def _catch_up(self) -> None:
        position = self._position
        if self._open == position.open:
            return
        layout = position.layout
        decided = self._open ^ position.open if self._open else layout.white
        self._open, stale = position.open, layout.light(decided) | layout.around(decided)
        self._squares &= ~stale
        self._touching.clear()
        for cell in cells(stale & position.numbers.all & layout.around(self._open)):
            self._add(cell)
        unlit = cells(stale & position.unlit & ~self._implied)
        sourced = [((layout.sight(cell) & self._open).bit_count(), cell) for cell in unlit]
        for sources, cell in sorted(sourced):
            if sources <= MAX_SOURCES and not self._implied & bit(cell):
                self._add(cell)
        self._squares &= ~self._implied
        for size in self._untried:
            self._untried[size] |= stale

    def _add(self, cell: Cell) -> None:
        """A square that sees all of a clue's spots is lit however the clue is met. So it adds
        nothing to the clue, now or later, and is left out."""
        clue = self._clues[cell] = clue_at(self._position, bit(cell))
        self._squares |= clue.square
        self._implied |= clue.sure_to_light & ~clue.square

    def _on(self, squares: Bitboard) -> list[Clue]:
        return [self._clues[cell] for cell in cells(squares)]

    def _touched_by(self, clue: Clue) -> Bitboard:
        """The numbers and unlit squares that have a spot in sight of one of this clue's."""
        cell = clue.square.bit_length()
        if (touched := self._touching.get(cell)) is None:
            position = self._position
            layout = position.layout
            seen = clue.may_light & self._open
            touched = layout.around(seen) & position.numbers.all | layout.light(seen)
            self._touching[cell] = touched
        return touched


def clue_at(position: Position, square: Bitboard) -> Clue:
    layout, spots = position.layout, position.spots(square)
    is_number = not square & layout.white
    needed, sides = (position.needed(square), spots) if is_number else (1, 0)
    ways, see_any, see_all = [], 0, layout.white
    for spot in each(spots):
        seen = layout.sight(spot.bit_length())
        ways.append((spot, (seen | sides) ^ spot))
        see_any, see_all = see_any | seen, see_all & seen
    if needed > 1:
        choices, ways = combinations(ways, needed), []
        for choice in choices:
            bulbs = closes = 0
            for spot, closed in choice:
                bulbs, closes = bulbs | spot, closes | closed
            ways.append((bulbs, closes ^ bulbs))
    return Clue(square, is_number, needed, spots, ways, see_any, see_all)


def move_by_cases(findings: Iterable[Finding]) -> Move | None:
    """For clues without a named shape: a bulb on some square leaves them no cases that fit.

    Of the findings' squares, closes the one that leaves the fewest cases to go through.
    """
    choices = [
        (sum([len(cases_left(clue, square)) for clue in clues]), clues, square)
        for clues, closed in findings
        for square in each(closed)
    ]
    if not choices:
        return None
    _, clues, square = min(choices, key=itemgetter(0))
    fewest_first = sorted(clues, key=lambda clue: len(cases_left(clue, square)))
    technique = "two_clues" if len(clues) == 2 else "three_clues"
    return Move(technique, tuple([clue.square for clue in fewest_first]), close=square)


def cases_left(clue: Clue, bulb: Bitboard) -> list[Bitboard]:
    """Where the clue's bulbs could still go, with one on that square."""
    return [bulbs for bulbs, closes in clue.ways if not closes & bulb]


def collisions(position: Position, clues: Sequence[Clue], bulb: Bitboard) -> list[Bitboard]:
    """A few collisions, of which each choice among the cases has at least one.

    A collision is two squares that see each other, or the one square of a number with too many.
    """
    choices = product(*[cases_left(clue, bulb) for clue in clues])
    left = [list(_collisions_in(position, clues, reduce(or_, choice))) for choice in choices]
    chosen = []
    while left:
        [(commonest, _)] = Counter(chain.from_iterable(left)).most_common(1)
        chosen.append(commonest)
        left = [found for found in left if commonest not in found]
    return chosen


def _collisions_in(
    position: Position, clues: Iterable[Clue], bulbs: Bitboard
) -> Iterator[Bitboard]:
    for one, other in combinations(each(bulbs), 2):
        if position.layout.sight(one.bit_length()) & other:
            yield one | other
    for clue in clues:
        if clue.is_number and (clue.spots & bulbs).bit_count() > clue.needed:
            yield clue.square
