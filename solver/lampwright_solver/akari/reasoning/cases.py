"""Two or three clues without a named shape: a bulb somewhere leaves them no cases that fit."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, combinations, product
from operator import or_

from lampwright_solver.akari.board.bitboard import Bitboard, each
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.clues import Clue, Finding
from lampwright_solver.akari.reasoning.moves import Move


def move_by_cases(findings: Iterable[Finding]) -> Move | None:
    """Of these findings' squares, closes the one that leaves the fewest cases to go through."""
    choices = [(clues, square) for clues, closed in findings for square in each(closed)]
    if not choices:
        return None
    clues, square = min(choices, key=lambda choice: _count_cases(*choice))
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


def _count_cases(clues: Iterable[Clue], bulb: Bitboard) -> int:
    return sum([len(cases_left(clue, bulb)) for clue in clues])
