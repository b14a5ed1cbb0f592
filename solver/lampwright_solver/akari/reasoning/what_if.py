"""Five stars: the assumption that the basic rules refute soonest, and the chain that does it.

Only assumptions that go against a known solution are tried. That saves time and assumes nothing,
since the others cannot fail. An assumption is a SAT literal: a cell for a bulb, or its negative.
"""

from collections.abc import Iterator
from itertools import islice

from lampwright_solver.akari.bitboard import (
    Bitboard,
    Cell,
    Layout,
    Numbers,
    bit,
    cells,
    each,
    first,
    mask_of,
)
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.moves import Move, move_of
from lampwright_solver.akari.sat.solvers import Probe

_WINDOW = 64
"""How many open squares are compared in search of the shortest what-if."""
_PROBED_AREA = 300
"""From this many squares on, it pays to let PySAT weed out the assumptions that lead nowhere."""
_PROBED_CHOICE = 8
"""How many failing assumptions are then compared. Each costs a copy of a large board."""
_STRETCH = 512


class WhatIfs:
    """Searches a position again and again. Close it afterwards."""

    def __init__(self, position: Position, solution: Bitboard) -> None:
        self._position, self._solution = position, solution
        self._open = position.layout.white
        self._probe: Probe | None = None

    def close(self) -> None:
        if self._probe:
            self._probe.__exit__()

    def shortest(self, after: Bitboard) -> Bitboard:
        """The shortest in the first window that has any, going round from the square `after`.

        Of equally short ones it takes one that yields a bulb, as that decides more.
        """
        position, layout = self._position, self._position.layout
        if layout.width * layout.height >= _PROBED_AREA:
            self._probe = self._probe or Probe(layout, position.numbers, briefly=False)
            decided, self._open = self._open ^ position.open, position.open
            self._probe.fix(decided & position.bulbs, decided & position.unlit)
        candidates = _going_round(position.open, after.bit_length())
        while window := list(islice(candidates, _WINDOW)):
            bulbs = cells(mask_of(window) & self._solution)
            literals = [-cell for cell in window if cell in bulbs]
            literals += [cell for cell in window if cell not in bulbs]
            if self._probe:
                literals = self._probe.refuted(literals, _PROBED_CHOICE)
            if literals and (found := _first_to_fail(position, literals)):
                return found
        return 0


def _going_round(mask: Bitboard, start: int) -> Iterator[Cell]:
    """The cells from the bit `start` on, and then those before it. Most are never asked for."""
    later = mask >> start << start
    for part, begin in ((later, start), (mask ^ later, 0)):
        for at in range(begin, part.bit_length(), _STRETCH):
            yield from [at + cell for cell in cells((part >> at) & ((1 << _STRETCH) - 1))]


def _first_to_fail(position: Position, literals: list[int]) -> Bitboard:
    """The assumption that breaks a rule in the fewest rounds of forced bulbs.

    All are played at once, on one tall board that holds a copy of the position for each. Black
    squares keep the copies apart, and each starts on a whole byte, so that repeating the bytes
    makes them. The first broken square then tells which copy failed.
    """
    width, height = position.layout.width, position.layout.height + 1
    copy_bytes = (width + 1) * height // 8 + 1
    copy_bits = copy_bytes * 8

    def repeated(mask: Bitboard) -> Bitboard:
        return int.from_bytes(mask.to_bytes(copy_bytes, "little") * len(literals), "little")

    layout = Layout(width, height * len(literals), repeated(position.layout.white))
    numbers = Numbers(*map(repeated, position.numbers))
    marks = map(repeated, (position.bulbs, position.open, position.unlit))
    trial = Position(layout, numbers, *marks)
    shifted = [(literal, abs(literal) + n * copy_bits) for n, literal in enumerate(literals)]
    place = mask_of(cell for literal, cell in shifted if literal > 0)
    trial.play(place, close=mask_of(cell for literal, cell in shifted if literal < 0))
    if not (broken := _follow(trial)):
        return 0
    copy = (first(broken).bit_length() - 1) // copy_bits
    return bit(abs(literals[copy]))


def _follow(trial: Position) -> Bitboard:
    """Place all forced bulbs, round by round. Gives the squares that break first.

    Large boards spend most of their time here, so each tally and each light is worked out
    only once a round, which the methods of Position would not do.
    """
    layout, numbers, numbered = trial.layout, trial.numbers, trial.numbers.all
    bulbs, open_, unlit = trial.bulbs, trial.open, trial.unlit
    clashes = 0
    while True:
        placed = layout.tally(bulbs)
        open_ ^= open_ & layout.around(numbers.reached(placed))
        possible = layout.tally(bulbs | open_)
        one_source, two_sources = layout.coverage(open_)
        too_few, no_source = numbered ^ numbers.reached(possible), unlit ^ (unlit & one_source)
        if broken := numbers.exceeded(placed) | too_few | no_source | clashes:
            return broken
        full, lonely = numbered ^ numbers.exceeded(possible), unlit ^ (unlit & two_sources)
        if not (forced := open_ & (layout.around(full) | layout.light(lonely))):
            return 0
        light, twice = layout.coverage(forced)
        bulbs, open_, unlit = bulbs | forced, open_ ^ (open_ & light), unlit ^ (unlit & light)
        clashes = forced & twice


def what_if_move(position: Position, square: Bitboard, solution: Bitboard) -> Move:
    """Assume the opposite of the solution at a square where that is known to fail.

    The basic rules are followed, breadth first, until a clue breaks. Going backwards from that
    clue, a move is kept only if it decided a square that a later one rests on.
    """
    layout, trial = position.layout, position.copy()
    place, close = square & solution, square & ~solution
    trial.play(place=close, close=place)
    played, upcoming = [], _basic_moves(trial)
    while not any(trial.broken()):
        move, before = next(upcoming), trial.open
        rests_on = _rests_on(trial, move)
        trial.play(move.place, move.close)
        played.append((move, rests_on, before ^ trial.open))

    too_many, too_few, unlit = trial.broken()
    broken = first(too_many or too_few or unlit)
    if too_many:
        idea, needed = "too_many", layout.around(broken) & trial.bulbs
    elif too_few:
        idea, needed = "too_few", layout.around(broken) & ~trial.bulbs
    else:
        idea, needed = "unlit", layout.light(broken)
    chain: list[Move] = []
    for move, rests_on, decided in reversed(played):
        if decided & needed:
            chain.insert(0, move)
            needed |= rests_on
    clues = (*[move.clues[0] for move in chain], broken)
    return Move("what_if", clues, place, close, idea, chain=tuple(chain))


def _basic_moves(trial: Position) -> Iterator[Move]:
    """The caller plays each, which may leave a later clue of the same round nothing to do."""
    while clues := [*each(trial.finished())] or [*each(trial.full() | trial.with_one_source())]:
        yield from filter(None, (move_of(trial, clue) for clue in clues))


def _rests_on(trial: Position, move: Move) -> Bitboard:
    """The decided squares without which the move would not follow."""
    deciding = trial.bulbs if move.technique == "finished_number" else ~(trial.bulbs | trial.open)
    return trial.reach(move.clues[0]) & deciding
