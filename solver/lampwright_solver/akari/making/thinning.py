"""Taking a planting's numbers away, one at a time under PySAT's proof, towards a number of stars.

First as many go as the spec's rule asks, which leaves the board as hard as that order allows.
Where the reasoning of the wanted stars then gets stuck, numbers are put back. A board that is too
easy gets its numbers back and is thinned in another order, except around the steps worth keeping.
"""

from math import inf

from lampwright_solver.akari.bitboard import Bitboard, Cell, Numbers, cells, mask_of
from lampwright_solver.akari.chance import any_square, shuffled
from lampwright_solver.akari.making.judging import Accepted, Assessment, Judge, TooEasy, TooHard
from lampwright_solver.akari.making.planting import Attempt, Planting
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.moves import MAX_STARS
from lampwright_solver.akari.reasoning.walk import rate_stars
from lampwright_solver.akari.sat.solvers import ThinningSolver
from lampwright_solver.akari.walls.geometry import geometry
from lampwright_solver.akari.walls.symmetry import Orbits, orbits

_ROUNDS = 30
# A planting is given up when this many boards in a row were too easy, and none by less.
_SETBACKS = 5
# Numbers that are put back together stand this far apart, so as not to do the same job.
_HELPERS_APART = 8
# For each number of stars, how often to look for numbers that have become spare.
_TIDYINGS = {1: 6, 2: 2, 3: 1}
_NUMBERS_PER_BAND, _NUMBERS_PER_BATCH = 130, 300


def thin(attempt: Attempt, planting: Planting, judge: Judge) -> Accepted | None:
    layout, numbers, bulbs = planting
    removable = 0 if attempt.spec.removed == 0 else numbers.all
    with ThinningSolver(layout, numbers, bulbs, removable) as solver:
        if not solver.is_unique():
            return None
        judge.has_planted = True
        if removable:
            return _steer(attempt, VisibleNumbers(attempt, planting, solver), judge)
    outcome = judge.assess(attempt, planting)
    return outcome if isinstance(outcome, Accepted) else None


def _steer(attempt: Attempt, visible: "VisibleNumbers", judge: Judge) -> Accepted | None:
    """A level fixes how many numbers stay, so there each that comes back sends another away."""
    spec, judged = attempt.spec, set[Numbers]()
    (fewest, most), nearest, setbacks = spec.stars, inf, 0
    visible.thin()
    for _ in range(_ROUNDS):
        outcome: Assessment = TooEasy()
        is_promising = spec.level or visible.help_until_solved(most) >= fewest
        if is_promising and visible.numbers not in judged:
            judged.add(visible.numbers)
            outcome = judge.assess(attempt, visible.planting)

        match outcome:
            case Accepted():
                return outcome
            case TooEasy(by, worth_keeping):
                if by < nearest:
                    nearest, setbacks = by, 0
                elif (setbacks := setbacks + 1) == _SETBACKS:
                    break
                visible.thin_afresh(sparing=worth_keeping)
            case TooHard(at):
                if not (hidden := visible.hidden_beside(at)):
                    break
                if not spec.level:
                    visible.put_back(any_square(hidden, attempt.random))
                elif most == 2 and not spec.difficulty:
                    visible.swap_in_helpers(most)
                elif not visible.swap_in(hidden):
                    break
    return None


class VisibleNumbers:
    """Which of a planting's numbers are shown. Whatever is done here leaves just one solution."""

    def __init__(self, attempt: Attempt, planting: Planting, solver: ThinningSolver) -> None:
        spec, taste, self._random, self._budget = attempt
        self._layout, self._numbers, self._bulbs = planting
        self._solver, self._swapped_in = solver, 0
        self._keep = spec.fewest_numbers(spec.area - self._layout.white.bit_count())
        self._board = geometry(self._layout.width, self._layout.height)
        self._all = self._shown = self._numbers.all
        self._pairs = self._symmetry() if taste.idea == "symmetric" else None
        # These go first: numbers that fill themselves, those with few sides or beside another,
        # and then by taste.
        self._giveaways = cramped = 0
        if not taste.generous:
            self._giveaways = Position.start(self._layout, self.numbers).full()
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
        return self._reason(Position.start(self._layout, self.numbers), most - 1) if most > 1 else 1

    def _help(self, most: int, among: Bitboard) -> int:
        position = Position.start(self._layout, self.numbers)
        while (stars := self._reason(position, most)) > most:
            # One of them must help, since the reasoning finished when all were shown.
            self.put_back(self._helpers(position, self.hidden_beside(position.open) & among))
            position.numbers = self.numbers
        return stars

    def _helpers(self, stuck: Position, hidden: Bitboard) -> Bitboard:
        """Some of the hidden numbers, far apart. The best decide something at once."""
        with_all = Position(self._layout, self._numbers, stuck.bulbs, stuck.open, stuck.unlit)
        useful = (hidden & (with_all.finished() | with_all.full())) or hidden
        useful, chosen = (useful & ~self._giveaways) or useful, 0
        while useful:
            helper = any_square(useful, self._random)
            chosen |= helper
            useful &= ~self._board.near(helper, _HELPERS_APART)
        return chosen

    def _thin(self, among: Bitboard, *first: Bitboard) -> None:
        """Take away each of these numbers that PySAT can spare, those of the groups first."""
        order = shuffled(self._random, self._shown & among, *first, among)
        self._budget.spend(len(order) / max(10, self._all.bit_count()))
        if self._pairs:  # A number goes only if its partner can go after it.
            for pair in dict.fromkeys(self._pairs.of[cell] for cell in order):
                if not self._solver.thin(cells(pair), 2, self._shown & ~pair) & pair:
                    self._shown &= ~pair
        elif len(order) > 2 * _NUMBERS_PER_BAND and not self._keep:
            bands = map(set, _batches(sorted(order), _NUMBERS_PER_BAND))
            self._thin_in_parts([[cell for cell in order if cell in band] for band in bands])
        elif len(order) > _NUMBERS_PER_BATCH:
            self._thin_in_parts(_batches(order, _NUMBERS_PER_BATCH))
        else:
            self._shown = self._solver.thin(order, len(order) - self._keep, self._shown & ~among)

    def _thin_in_parts(self, parts: list[list[Cell]]) -> None:
        """With a solver for each part. A call costs as much as its assumptions decide, while the
        numbers that a solver holds for good are worked through only once."""
        for part in parts:
            if quota := self._shown.bit_count() - self._keep:
                removable = mask_of(part)
                with ThinningSolver(self._layout, self.numbers, self._bulbs, removable) as solver:
                    self._shown ^= removable ^ solver.thin(part, quota)

    def _reason(self, position: Position, most: int) -> int:
        self._budget.spend(most)
        return rate_stars(position, min(most, MAX_STARS - 1))

    def _symmetry(self) -> Orbits | None:
        for name in ("half-turn", "mirror"):
            pairs = orbits(self._layout.width, self._layout.height, name)
            if pairs.with_images(self._all) == self._all:
                return pairs
        return None


def _batches(items: list[Cell], size: int) -> list[list[Cell]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
