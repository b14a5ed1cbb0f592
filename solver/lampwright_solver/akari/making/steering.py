"""Thinning a planting's numbers towards a number of stars.

First every number that PySAT can spare goes, which leaves the board as hard as that order allows.
Where the reasoning of the wanted stars then gets stuck, numbers are put back. A board that is too
easy gets its numbers back and is thinned in another order, except around the steps worth keeping.
"""

from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard, Cell, cells, whole
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.making.chance import any_square, shuffled
from lampwright_solver.akari.making.demands import Demands, TooEasy, TooHard
from lampwright_solver.akari.making.search import Budget, Graded, Offers, Planting
from lampwright_solver.akari.making.spec import Span
from lampwright_solver.akari.making.taste import Taste
from lampwright_solver.akari.making.walls.symmetry import Orbits, orbits
from lampwright_solver.akari.reasoning.stars import MAX_STARS, rate_stars
from lampwright_solver.akari.sat.solvers import ClueSolver

_ROUNDS = 30
_FRESH_STARTS = 3
_TIDYINGS = {1: 3, 2: 2, 3: 1}
# A number has little effect on squares more steps away than this.
_REACH = 5


def steer(
    planting: Planting,
    random: Random,
    budget: Budget,
    *,
    stars: Span,
    minimal: bool,
    taste: Taste,
    demands: Demands,
) -> Offers:
    """With `minimal`, no number that could be spared stays."""
    layout, numbers, bulbs = planting
    with ClueSolver(layout, numbers, bulbs, numbers.all) as solver:
        if not solver.is_unique():
            return
        board = _Board(planting, solver, taste, random, budget)
        board.thin(board.all, *board.least_wanted(stars[0]))
        fresh_starts = 0
        for _ in range(_ROUNDS):
            verdict: Graded | TooHard | TooEasy
            if minimal:
                needed, stuck = board.rate(stars[1])
            else:
                needed, stuck = board.help_until_solved(stars[1]), 0
            if stuck:
                verdict = TooHard(stuck)
            elif needed < stars[0]:
                verdict = TooEasy()
            else:
                verdict = demands.judge(layout, numbers.only(board.shown), bulbs, needed, budget)

            if isinstance(verdict, Graded):
                yield verdict
                return
            if isinstance(verdict, TooEasy):
                fresh_starts += not verdict.worth_keeping
                if fresh_starts == _FRESH_STARTS:
                    return
                board.thin_afresh(sparing=verdict.worth_keeping)
            elif not (hidden := board.hidden_beside(verdict.at)):
                return
            elif minimal:
                board.swap_in(hidden)
            else:
                board.put_back(any_square(hidden, random))


class _Board:
    """A planting, and which of its numbers are shown. Those always leave one solution."""

    def __init__(
        self, planting: Planting, solver: ClueSolver, taste: Taste, random: Random, budget: Budget
    ) -> None:
        self._layout, self._numbers, _ = planting
        self._solver, self._taste, self._random, self._budget = solver, taste, random, budget
        self._squares = whole(self._layout.width, self._layout.height)
        self.all = self.shown = self._numbers.all
        self._swapped_in = 0
        self._twins = self._symmetry() if taste.symmetric else None

    def least_wanted(self, stars: int) -> list[Bitboard]:
        """Groups of numbers to take away first: those that give the game away, then by taste."""
        giveaways = self._start().full()
        cramped = ~self._layout.tally(self._layout.white)[2] & ~self._numbers.zero
        return [giveaways, cramped, *[self._numbers[int(digit)] for digit in self._taste.dislikes]]

    def hidden_beside(self, squares: Bitboard) -> Bitboard:
        return self.all & ~self.shown & self._layout.around(squares)

    def put_back(self, numbers: Bitboard) -> None:
        self.shown |= self._twins.with_images(numbers) if self._twins else numbers

    def thin(self, among: Bitboard, *first: Bitboard) -> None:
        """Take away each of these numbers that can be spared."""
        order = shuffled(self._random, self.shown & among, *first, among)
        self._budget.spend(len(order))
        if self._twins:
            self._thin_in_pairs(order, self._twins)
        else:
            self.shown = self._solver.thin(order, len(order), self.shown & ~among)

    def thin_afresh(self, sparing: Bitboard) -> None:
        """Try for other numbers than the present ones, except near these squares."""
        before, self._swapped_in = self.shown, 0
        near = self._near(sparing)
        self.put_back(self.all & ~near)
        self.thin(self.all, before & ~near, *self.least_wanted(MAX_STARS), ~near)

    def swap_in(self, numbers: Bitboard) -> None:
        """Show these numbers, and take away others before them."""
        self._swapped_in |= numbers
        self.put_back(numbers)
        self.thin(self.all, ~self._swapped_in)

    def rate(self, most: int) -> tuple[int, Bitboard]:
        """The stars, and the squares left open by the reasoning of up to `most`."""
        position = self._start()
        stars = self._reason(position, most)
        return stars, position.open if stars > most else 0

    def help_until_solved(self, most: int) -> int:
        """Put numbers back until the reasoning of `most` stars finishes. Gives the stars."""
        minimal = self.shown
        stars = self._help(most, self.all)
        if self.shown == minimal:
            return stars
        # A number that was put back can make others spare. Those that the reasoning misses return.
        doubtful = minimal
        for _ in range(_TIDYINGS.get(most, 0)):
            before = self.shown
            self.thin(doubtful, self._start().full())
            doubtful = before ^ self.shown
            if doubtful:
                self._help(most, doubtful)
            doubtful = self.shown & ~doubtful
        return self._reason(self._start(), most - 1) if most > 1 else 1

    def _help(self, most: int, among: Bitboard) -> int:
        position = self._start()
        while (stars := self._reason(position, most)) > most:
            if not (helpers := self._helpers(position, among)):
                return 0
            self.put_back(helpers)
            position.numbers = self._numbers.only(self.shown)
        return stars

    def _helpers(self, stuck: Position, among: Bitboard) -> Bitboard:
        """Hidden numbers, far apart, that each let the solving go on."""
        useful = self.hidden_beside(stuck.open) & among
        fully = Position(self._layout, self._numbers, stuck.bulbs, stuck.open, stuck.dark)
        useful = useful & (fully.finished() | fully.full()) or useful
        useful, chosen = useful & ~Position.start(self._layout, self._numbers).full() or useful, 0
        while useful:
            chosen |= (helper := any_square(useful, self._random))
            useful &= ~self._near(self._near(helper))
        return chosen

    def _thin_in_pairs(self, order: list[Cell], twins: Orbits) -> None:
        """A number goes only if its twin can go after it."""
        for pair in dict.fromkeys(twins.of[cell] for cell in order):
            if not self._solver.thin(cells(pair), 2, self.shown & ~pair) & pair:
                self.shown &= ~pair

    def _reason(self, position: Position, most: int) -> int:
        self._budget.spend(passes=most)
        return rate_stars(position, min(most, MAX_STARS - 1))

    def _start(self) -> Position:
        return Position.start(self._layout, self._numbers.only(self.shown))

    def _near(self, squares: Bitboard) -> Bitboard:
        for _ in range(_REACH):
            squares |= self._layout.around(squares) & self._squares
        return squares

    def _symmetry(self) -> Orbits | None:
        for name in ("half-turn", "mirror"):
            twins = orbits(self._layout.width, self._layout.height, name)
            if twins.with_images(self.all) == self.all:
                return twins
        return None
