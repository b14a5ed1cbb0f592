"""Grade and difficulty: solving in rounds, each by the simplest rules that still do something.

A board's grade and difficulty are fixed for good, so neither these rules nor their order may
change. Each generator yields a round just before playing it on the position, which must have a
solution.
"""

from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import Bitboard, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning.overlap import Overlaps
from lampwright_solver.akari.reasoning.what_if import WhatIfs

GRADES = ("basic", "overlap", "lookahead", "search")

_NUMBERS_EFFORT = 1
_ONE_SOURCE_EFFORT = 2
_OVERLAP_EFFORT = 6
_WHAT_IF_EFFORT = 10
_WHAT_IF_ROUND_EFFORT = 5
_SEARCH_EFFORT = 100


class Round(NamedTuple):
    """One overlap or what-if, or all the basic steps of one kind that are there at once."""

    grade: str
    effort: int


def basic_rounds(position: Position) -> Iterator[Round]:
    layout = position.layout
    while position.dark:
        finished, full = position.finished(), position.full()
        if finished or full:
            place, close = layout.around(full) & position.open, layout.around(finished)
            yield Round("basic", _NUMBERS_EFFORT)
        elif lonely := position.with_one_source():
            place, close = layout.light(lonely) & position.open, 0
            yield Round("basic", _ONE_SOURCE_EFFORT)
        else:
            return
        position.play(place, close)


def overlap_rounds(position: Position, overlaps: Overlaps | None = None) -> Iterator[Round]:
    yield from basic_rounds(position)
    overlaps = overlaps or Overlaps(position)
    while position.dark and (found := overlaps.next()):
        yield Round("overlap", _OVERLAP_EFFORT)
        position.play(0, found[1])
        yield from basic_rounds(position)


def lookahead_rounds(
    position: Position,
    solution: Bitboard,
    *,
    search: bool = False,
    overlaps: Overlaps | None = None,
) -> Iterator[Round]:
    overlaps, last = overlaps or Overlaps(position), 0
    yield from overlap_rounds(position, overlaps)
    with closing(WhatIfs(position, solution)) as what_ifs:
        while position.dark:
            if found := what_ifs.shortest(after=last):
                yield Round("lookahead", _WHAT_IF_EFFORT + _WHAT_IF_ROUND_EFFORT * found.rounds)
                last = found.square
                position.play(last & solution, last & ~solution)
            elif search:
                yield Round("search", _SEARCH_EFFORT)
                position.play(first(solution & position.open), 0)
            else:
                return
            yield from overlap_rounds(position, overlaps)


def all_rounds(position: Position, solution: Bitboard) -> Iterator[Round]:
    """Where reasoning ends, take a bulb from the solution, which must be the only one."""
    return lookahead_rounds(position, solution, search=True)


def rounds_up_to(grade: str, position: Position, solution: Bitboard) -> Iterator[Round]:
    return overlap_rounds(position) if grade == "overlap" else lookahead_rounds(position, solution)


def rate(rounds: Iterator[Round]) -> tuple[str, int]:
    """Play the rounds. Gives the hardest grade among them, and their difficulty."""
    grades, difficulty = {"basic"}, 0
    for round_ in rounds:
        grades.add(round_.grade)
        difficulty += round_.effort
    return max(grades, key=GRADES.index), difficulty
