"""Which of a planting's numbers are shown. Whatever is done here leaves just one solution."""

from random import Random

from lampwright_solver.akari.board.bitboard import Bitboard, Cell, Numbers, cells, mask_of
from lampwright_solver.akari.board.position import Position
from lampwright_solver.akari.budget import Budget
from lampwright_solver.akari.making.chance import any_square, shuffled
from lampwright_solver.akari.making.planting import Planting
from lampwright_solver.akari.making.taste import Taste
from lampwright_solver.akari.making.walls.geometry import geometry
from lampwright_solver.akari.making.walls.symmetry import Orbits, orbits
from lampwright_solver.akari.reasoning.moves import MAX_STARS
from lampwright_solver.akari.reasoning.stars import rate_stars
from lampwright_solver.akari.sat.solvers import ClueSolver

# Numbers that are put back together stand this far apart, so as not to do the same job.
_HELPERS_APART = 8
# For each number of stars, how often to look for numbers that have become spare.
_TIDYINGS = {1: 6, 2: 2, 3: 1}
_NUMBERS_PER_BAND = 130


class VisibleNumbers:
    """No thinning leaves fewer than `keep`."""

    def __init__(
        self,
        planting: Planting,
        solver: ClueSolver,
        taste: Taste,
        keep: int,
        random: Random,
        budget: Budget,
    ) -> None:
        self._layout, self._numbers, self._bulbs = planting
        self._solver, self._random, self._budget = solver, random, budget
        self._board = geometry(self._layout.width, self._layout.height)
        self._all = self._shown = self._numbers.all
        self._keep, self._swapped_in = keep, 0
        self._pairs = self._symmetry() if taste.symmetric else None
        # These go first: numbers that fill themselves, those with few sides or beside another,
        # and then by taste.
        self._giveaways = cramped = 0
        if not taste.generous:
            self._giveaways = self._start().full()
            cramped = ~self._layout.tally(self._layout.white)[2] & ~self._numbers.zero
            cramped |= self._layout.around(self._all) & self._all
        disliked = [self._numbers[int(digit)] for digit in taste.dislikes]
        self._least_wanted = [self._giveaways, cramped, *disliked]

    @property
    def numbers(self) -> Numbers:
        return self._numbers.only(self._shown)

    @property
    def planting(self) -> Planting:
        return Planting(self._layout, self.numbers, self._bulbs)

    def hidden_beside(self, squares: Bitboard) -> Bitboard:
        return self._all & ~self._shown & self._layout.around(squares)

    def put_back(self, numbers: Bitboard) -> None:
        self._shown |= self._pairs.with_images(numbers) if self._pairs else numbers

    def thin(self) -> None:
        self._thin(self._all, *self._least_wanted)

    def thin_afresh(self, sparing: Bitboard) -> None:
        """Try for other numbers than the present ones, except near these squares."""
        far, before, self._swapped_in = ~self._board.near(sparing, 2), self._shown, 0
        self.put_back(self._all & far)
        groups = self._giveaways, before, *self._least_wanted, self._all
        self._thin(self._all, *[group & far for group in groups])

    def swap_in(self, numbers: Bitboard) -> bool:
        """Show these numbers, and take away others before them. Whether that is a new idea."""
        if not numbers & ~self._swapped_in:
            return False
        self._swapped_in |= numbers
        self.put_back(numbers)
        self._thin(self._all, ~self._swapped_in)
        return True

    def swap_in_helpers(self, most: int) -> None:
        """Show just the numbers that the reasoning of `most` stars lacks, in place of others."""
        before = self._shown
        self._help(most, self._all)
        self._swapped_in |= self._shown ^ before
        self._thin(self._all, ~self._swapped_in)

    def help_until_solved(self, most: int) -> int:
        """Put numbers back until the reasoning of `most` stars finishes. Gives the stars."""
        at_first = self._shown
        stars = self._help(most, self._all)
        if self._shown == at_first:
            return stars
        # What was put back can make other numbers spare. Those go, unless the reasoning needs them.
        doubtful = at_first
        for _ in range(_TIDYINGS.get(most, 0)):
            before = self._shown
            self._thin(doubtful, self._giveaways)
            if gone := before ^ self._shown:
                self._help(most, gone)
            doubtful = self._shown & ~gone
        return self._reason(self._start(), most - 1) if most > 1 else 1

    def _help(self, most: int, among: Bitboard) -> int:
        position = self._start()
        while (stars := self._reason(position, most)) > most:
            # One of them must help, since the reasoning finished when all were shown.
            self.put_back(self._helpers(position, self.hidden_beside(position.open) & among))
            position.numbers = self.numbers
        return stars

    def _helpers(self, stuck: Position, hidden: Bitboard) -> Bitboard:
        """Some of the hidden numbers, far apart. The best decide something at once."""
        with_all = Position(self._layout, self._numbers, stuck.bulbs, stuck.open, stuck.unlit)
        useful = hidden & (with_all.finished() | with_all.full()) or hidden
        useful, chosen = useful & ~self._giveaways or useful, 0
        while useful:
            chosen |= (helper := any_square(useful, self._random))
            useful &= ~self._board.near(helper, _HELPERS_APART)
        return chosen

    def _thin(self, among: Bitboard, *first: Bitboard) -> None:
        """Take away each of these numbers that PySAT can spare, those of the groups first."""
        order = shuffled(self._random, self._shown & among, *first, among)
        self._budget.spend(len(order) / max(10, self._all.bit_count()))
        if self._pairs:
            self._thin_in_pairs(order, self._pairs)
        elif len(order) > 2 * _NUMBERS_PER_BAND and not self._keep:
            self._thin_in_bands(order)
        else:
            self._shown = self._solver.thin(order, len(order) - self._keep, self._shown & ~among)

    def _thin_in_pairs(self, order: list[Cell], pairs: Orbits) -> None:
        """A number goes only if its partner can go after it."""
        for pair in dict.fromkeys(pairs.of[cell] for cell in order):
            if not self._solver.thin(cells(pair), 2, self._shown & ~pair) & pair:
                self._shown &= ~pair

    def _thin_in_bands(self, order: list[Cell]) -> None:
        """A few rows at a time. A solver that holds the other rows' numbers for good works most
        of those rows out once, and not again for each number."""
        by_rows = sorted(order)
        for start in range(0, len(order), _NUMBERS_PER_BAND):
            band = by_rows[start : start + _NUMBERS_PER_BAND]
            in_order = [cell for cell in order if band[0] <= cell <= band[-1]]
            with ClueSolver(self._layout, self.numbers, self._bulbs, mask_of(band)) as solver:
                self._shown ^= mask_of(band) ^ solver.thin(in_order, len(band))

    def _reason(self, position: Position, most: int) -> int:
        self._budget.spend(most)
        return rate_stars(position, min(most, MAX_STARS - 1))

    def _start(self) -> Position:
        return Position.start(self._layout, self.numbers)

    def _symmetry(self) -> Orbits | None:
        for name in ("half-turn", "mirror"):
            pairs = orbits(self._layout.width, self._layout.height, name)
            if pairs.with_images(self._all) == self._all:
                return pairs
        return None
