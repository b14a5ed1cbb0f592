"""Solving as a person would, always by the simplest technique that still does something.

Grading reads the moves as they are; `steps` puts them into words. The position must have a
solution. No technique assumes that it has only one.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from lampwright_solver.akari.bitboard import bit, cells, first
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.proof import BoardSolver

GRADES = ("basic", "overlap", "lookahead", "search")

NUMBERS_EFFORT = 1
ONE_SOURCE_EFFORT = 2
OVERLAP_EFFORT = 6
WHAT_IF_EFFORT = 10
WHAT_IF_ROUND_EFFORT = 5

# How many open squares are compared for the shortest what-if, from the first that has one.
_WHAT_IF_WINDOW = 100
# A contradiction any quicker would have been an overlap.
_SHORTEST_WHAT_IF = 1


class Move(NamedTuple):
    """One overlap or what-if, or all the basic steps of one kind that are there at once."""

    technique: str
    anchors: int
    place: int
    close: int
    effort: int


def basic_moves(position: Position) -> Iterator[Move]:
    """Play the basic rules. Like each generator here, yields a move just before playing it."""
    layout = position.layout
    while position.dark:
        finished, full = position.finished_and_full()
        if finished or full:
            place, close = layout.around(full) & position.open, layout.around(finished)
            yield Move("numbers", finished | full, place, close & position.open, NUMBERS_EFFORT)
        elif lonely := position.with_one_source():
            place, close = layout.light(lonely) & position.open, 0
            yield Move("one_source", lonely, place, close, ONE_SOURCE_EFFORT)
        else:
            return
        position.play(place, close)


def overlap_moves(position: Position, unchecked: int = -1) -> Iterator[Move]:
    """Play the basic rules and overlaps. Only the `unchecked` squares can have an overlap yet."""
    layout = position.layout
    while True:
        before = position.open
        yield from basic_moves(position)
        if not position.dark:
            return
        unchecked |= _affected(position, before ^ position.open)
        move, unchecked = _next_overlap(position, unchecked)
        if move is None:
            return
        yield move
        position.play(0, move.close)
        unchecked |= layout.light(move.close) | layout.around(move.close)


def lookahead_moves(position: Position) -> Iterator[Move]:
    """Play every technique."""
    yield from overlap_moves(position)
    if not position.dark:
        return
    with BoardSolver(position.layout, position.numbers) as probe:
        undecided, cursor = position.layout.white, 0
        while position.dark:
            decided, undecided = undecided ^ position.open, position.open
            probe.fix(cells(decided & position.bulbs))
            probe.fix([-cell for cell in cells(decided & position.dark)])
            move = _next_what_if(position, probe, cursor)
            if move is None:
                return
            yield move
            position.play(move.place, move.close)
            cursor = move.anchors.bit_length()
            yield from overlap_moves(position, _affected(position, undecided ^ position.open))


_MOVES = {"basic": basic_moves, "overlap": overlap_moves, "lookahead": lookahead_moves}


def rate(position: Position, up_to: str = "lookahead") -> tuple[str, int]:
    """Play as far as one grade's techniques go. Gives the grade needed, and the difficulty.

    The grade is "search" if they do not finish the board.
    """
    moves = list(_MOVES[up_to](position))
    used = {move.technique for move in moves}
    rank = 3 if position.dark else 2 if "what_if" in used else 1 if "overlap" in used else 0
    return GRADES[rank], sum([move.effort for move in moves])


def _affected(position: Position, decided: int) -> int:
    """The dark squares and numbers that may have gained an overlap from these decided squares."""
    layout = position.layout
    sides = layout.around(layout.around(decided & position.bulbs) & position.numbers.all)
    changed = decided | sides & position.open
    return layout.light(changed) | layout.around(changed)


def _next_overlap(position: Position, unchecked: int) -> tuple[Move | None, int]:
    """The first number, or else dark square, that one bulb elsewhere would starve."""
    layout, numbers, open_ = position.layout, position.numbers, position.open
    around, sight = layout.around, layout.sight
    one_short = numbers.one_short(layout.tally(position.bulbs))
    beside_one_short = around(one_short)
    known: dict[int, int] = {}

    def rivals(square: int) -> int:
        """Where a bulb would close this square at once."""
        cell = square.bit_length()
        if cell not in known:
            seen = sight(cell)
            if square & beside_one_short:
                seen |= around(around(square) & one_short)
            known[cell] = seen & open_ ^ square
        return known[cell]

    waiting = unchecked & numbers.all & around(open_)
    while waiting:
        wall = waiting & -waiting
        waiting ^= wall
        sides = around(wall)
        spare = (sides & (open_ | position.bulbs)).bit_count() - numbers.at(wall)
        sides &= open_
        one = two = three = four = 0  # the squares that would close at least that many sides
        while sides:
            side = sides & -sides
            sides ^= side
            closers = rivals(side)
            four, three, two = three & closers, three | two & closers, two | one & closers
            one |= closers
        if close := (one, two, three, four)[spare]:
            return Move(
                "overlap", wall, 0, close, OVERLAP_EFFORT
            ), waiting | unchecked & position.dark

    waiting = unchecked & position.dark
    while waiting:
        square = waiting & -waiting
        waiting ^= square
        sources = sight(square.bit_length()) & open_
        close = open_ ^ sources
        while sources and close:
            source = sources & -sources
            sources ^= source
            close &= rivals(source)
        if close:
            return Move("overlap", square, 0, close, OVERLAP_EFFORT), waiting
    return None, 0


def _next_what_if(position: Position, probe: BoardSolver, cursor: int) -> Move | None:
    """The assumption that fails soonest, searching on from the last one so as to scale."""
    later = position.open >> cursor << cursor
    best, fewest_rounds, window = 0, position.open.bit_count(), _WHAT_IF_WINDOW
    for cell in chain(cells(later), cells(position.open ^ later)):
        for literal in (cell, -cell):
            if probe.refutes(literal):
                rounds = _rounds_to_contradiction(position.assuming(literal), fewest_rounds)
                if rounds < fewest_rounds:
                    best, fewest_rounds = literal, rounds
        window -= best != 0
        if not window or (best and fewest_rounds <= _SHORTEST_WHAT_IF):
            break
    if not best:
        return None
    square = bit(abs(best))
    place, close = (0, square) if best > 0 else (square, 0)
    effort = WHAT_IF_EFFORT + WHAT_IF_ROUND_EFFORT * fewest_rounds
    return Move("what_if", square, place, close, effort)


def _rounds_to_contradiction(trial: Position, limit: int) -> int:
    """How often every basic rule has to be played at once before the position breaks."""
    layout = trial.layout
    for rounds in range(limit):
        trial.play(0, layout.around(trial.finished_and_full()[0]))
        if any(trial.broken()) or layout.coverage(trial.bulbs)[1] & trial.bulbs:
            return rounds
        full = trial.finished_and_full()[1]
        trial.play((layout.around(full) | layout.light(trial.with_one_source())) & trial.open, 0)
    return limit
