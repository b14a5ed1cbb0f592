"""Solving as a person would, always by the simplest technique that still does something.

Grading reads the moves as they are; `steps` puts them into words. Each generator yields a move
just before playing it on the position, which must have a solution. No technique assumes that it
has only one.
"""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import NamedTuple

from lampwright_solver.akari.board.bitboard import cells, first
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.reasoning import what_if
from lampwright_solver.akari.reasoning.overlap import Overlaps
from lampwright_solver.akari.sat.solvers import Probe

GRADES = ("basic", "overlap", "lookahead", "search")

_NUMBERS_EFFORT = 1
_ONE_SOURCE_EFFORT = 2
_OVERLAP_EFFORT = 6
_WHAT_IF_EFFORT = 10
_WHAT_IF_ROUND_EFFORT = 5
_SEARCH_EFFORT = 100

# From this many squares on, a PySAT probe for what-ifs repays the cost of building it.
_PROBED_AREA = 300


class Move(NamedTuple):
    """One overlap or what-if, or all the basic steps of one kind that are there at once."""

    grade: str
    anchors: int
    place: int
    close: int
    effort: int


def basic_moves(position: Position) -> Iterator[Move]:
    layout = position.layout
    while position.dark:
        finished, full = position.finished(), position.full()
        if finished or full:
            place, close = layout.around(full) & position.open, layout.around(finished)
            yield Move("basic", finished | full, place, close & position.open, _NUMBERS_EFFORT)
        elif lonely := position.with_one_source():
            place, close = layout.light(lonely) & position.open, 0
            yield Move("basic", lonely, place, close, _ONE_SOURCE_EFFORT)
        else:
            return
        position.play(place, close)


def overlap_moves(position: Position, overlaps: Overlaps | None = None) -> Iterator[Move]:
    yield from basic_moves(position)
    overlaps = overlaps or Overlaps(position)
    while position.dark and (found := overlaps.next()):
        anchor, close = found
        yield Move("overlap", anchor, 0, close, _OVERLAP_EFFORT)
        position.play(0, close)
        yield from basic_moves(position)


def lookahead_moves(position: Position, solution: int, *, search: bool = False) -> Iterator[Move]:
    layout, overlaps = position.layout, Overlaps(position)
    yield from overlap_moves(position, overlaps)
    probed = position.dark and layout.width * layout.height >= _PROBED_AREA
    with Probe(layout, position.numbers) if probed else nullcontext() as probe:
        was_open, start, bulbs = layout.white, 0, set(cells(solution))
        while position.dark:
            if probe:
                decided, was_open = was_open ^ position.open, position.open
                probe.fix(decided & position.bulbs, decided & position.dark)
            if found := what_if.shortest(position, bulbs, start, probe):
                square, start = found.square, found.square.bit_length()
                effort = _WHAT_IF_EFFORT + _WHAT_IF_ROUND_EFFORT * found.rounds
                move = Move("lookahead", square, square & solution, square & ~solution, effort)
            elif search:
                move = Move("search", 0, first(solution & position.open), 0, _SEARCH_EFFORT)
            else:
                return
            yield move
            position.play(move.place, move.close)
            yield from overlap_moves(position, overlaps)


def all_moves(position: Position, solution: int) -> Iterator[Move]:
    """Where reasoning ends, take a bulb from the solution, which must be the only one."""
    return lookahead_moves(position, solution, search=True)


def moves_up_to(grade: str, position: Position, solution: int) -> Iterator[Move]:
    return overlap_moves(position) if grade == "overlap" else lookahead_moves(position, solution)


def rate(moves: Iterator[Move]) -> tuple[str, int]:
    """Play the moves. Gives the hardest grade among them, and their difficulty."""
    grades, difficulty = {"basic"}, 0
    for move in moves:
        grades.add(move.grade)
        difficulty += move.effort
    return max(grades, key=GRADES.index), difficulty
