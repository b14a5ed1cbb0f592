"""A course: a syllabus of specs and lessons, filled with puzzles whose difficulty rises steadily.

Each number of stars has an equal share of the places, and starts with its lessons. Sizes grow
evenly from the first place to the last, except that lessons stay small.

Puzzles of one spec differ in difficulty by a factor of three or more. So one round of candidates
is made, and their difficulties, sorted, are the places' targets. A place takes the nearest
candidate that fits it, if that is near enough. The rest get new candidates and a wider tolerance.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

from lampwright_solver.akari.making.spec import TEACHABLE, AkariSpec, Span, spec_from
from lampwright_solver.akari.reasoning.moves import TECHNIQUES
from lampwright_solver.values import PackPuzzle, Puzzle, PuzzleError

Size = tuple[int, int]

# Only in this order can each be met without the next. A 0 alone places no bulb.
_BASICS = ("full_number", "finished_number", "one_source")
# On a larger board, a first lesson is too hard to find.
_MAX_AREA_FOR_BASICS = 14 * 14
_LESSON_SIDES = {1: 5, 2: 5, 3: 6, 4: 7, 5: 7}
# A lesson and its practice take this many places, at least and at most.
_MIN_UNIT, _MAX_UNIT = 3, 5
_COMMONEST_FIRST = (
    *("blocked_number", "blocked_square", "corner_of_three"),
    *("facing_sides", "shared_lines", "number_and_square", "diagonal_pair", "shared_side"),
    *("squeezed_sides", "two_clues", "two_squares", "three_clues", "counting", "what_if"),
)

Make = Callable[[Sequence[AkariSpec]], Sequence[Puzzle | PuzzleError]]
"""Gives a new puzzle for each spec, or the reason why its try found none."""
_Spares = dict[AkariSpec, list[Puzzle]]
"""The candidates that no place has taken, by the spec that they were made for."""

_TRIES_PER_LESSON = 2
# One for each round. Then any difficulty will do, and only a failed try leaves a place open.
_TOLERANCES, _LAST_ROUNDS = (0.03, 0.04, 0.06, 0.08, 0.1), (inf,) * 4
# One puzzle out of order shows more in a short course, so there a place gets two tries a round.
_SHORT_COURSE = 25
# The easiest and the hardest of the first round are flukes, and no targets.
_FLUKES = 0.02
# In a short run between lessons, to tie with a neighbour is as bad as to miss by this much.
_SHORT_RUN, _TIE = 10, 0.15

_difficulty = attrgetter("difficulty")


class Place(NamedTuple):
    spec: AkariSpec
    teaches: str | None = None


class Syllabus(NamedTuple):
    length: int
    smallest: Size
    largest: Size
    stars: Span
    for_book: bool
    """A book teaches all of a section's techniques at its head, so no place has to avoid any."""
    teaches_basics: bool
    """Otherwise the techniques of one star count as known."""
    left_out: frozenset[str] = frozenset()

    def places(self) -> list[Place]:
        return [
            place if place.teaches else Place(place.spec._replace(size=self._size_at(number)))
            for number, place in enumerate(self._outline())
        ]

    def eased(self, spec: AkariSpec) -> AkariSpec:
        """What to try in place of a spec that failed: half way to the size of its lessons."""
        sides = zip(spec.size, self._lesson_size(spec.stars[0]), strict=True)
        width, height = (easy + int((side - easy) / 2) for side, easy in sides)
        return spec._replace(size=(width, height), needs=None)

    def _outline(self) -> Iterator[Place]:
        """The places, all at the size of their lessons."""
        known = [name for name in TEACHABLE if TECHNIQUES[name] < max(self.stars[0], 2)]
        known = [] if self.teaches_basics else known
        for stars, share in enumerate(self._shares(), self.stars[0]):
            only = None if self.for_book else tuple(known)
            spec = AkariSpec(None, self._lesson_size(stars), (stars, stars), only=only)
            lessons, left = self._lessons(stars, share), share
            for technique in lessons:
                known.append(technique)
                spec = spec if self.for_book else spec._replace(only=tuple(known))
                unit = 1 if stars == 1 else min(share // len(lessons), _MAX_UNIT)
                left -= unit
                yield Place(_lesson(spec, technique), technique)
                # The first of the puzzles that follow it is sure to use it again.
                for number in range(unit - 1):
                    yield Place(spec if number or self.for_book else spec._replace(needs=technique))
            yield from [Place(spec)] * left

    def _shares(self) -> list[int]:
        """How many places each tier has."""
        others = self.stars[1] - self.stars[0]
        first = max(self.length // (others + 1), len(_BASICS) if self.teaches_basics else 0)
        return [first, *[(self.length - first + number) // others for number in range(others)]]

    def _lessons(self, stars: int, share: int) -> Sequence[str]:
        """A tier with too few places for all its techniques teaches the commonest."""
        if stars == 1:
            return _BASICS if self.teaches_basics else ()
        of_tier = [name for name in _COMMONEST_FIRST if TECHNIQUES[name] == stars]
        if not (possible := [name for name in of_tier if name not in self.left_out]):
            size = "{}×{}".format(*self._lesson_size(stars))
            raise PuzzleError(
                f"found no lesson of {stars} stars at {size}; give another size, or fewer stars"
            )
        # Harder puzzles that avoid a two-star technique are rare, so those go without practice.
        is_crammed = stars == 2 < self.stars[1] and not self.for_book
        room = share if is_crammed else max(share // _MIN_UNIT, 1)
        return sorted(possible[:room], key=TEACHABLE.index)

    def _size_at(self, number: int) -> Size:
        share = number / max(self.length - 1, 1)
        ranges = zip(self.smallest, self.largest, strict=True)
        width, height = (least + round((most - least) * share) for least, most in ranges)
        return width, height

    def _lesson_size(self, stars: int) -> Size:
        ranges = zip(self.smallest, self.largest, strict=True)
        width, height = (min(max(_LESSON_SIDES[stars], least), most) for least, most in ranges)
        return width, height


def syllabus_from(length: int, size: object, stars: object, for_book: bool = False) -> Syllabus:
    smallest, largest = (spec_from({"size": end}).size for end in _ends(size))
    if smallest[0] > largest[0] or smallest[1] > largest[1]:
        raise PuzzleError(
            "a course's boards grow, so {}×{} cannot come before {}×{}".format(*smallest, *largest)
        )
    fewest, most = spec_from({"stars": stars}).stars
    basics = not for_book and fewest == 1 and smallest[0] * smallest[1] <= _MAX_AREA_FOR_BASICS
    if length < (least := most - fewest + (len(_BASICS) if basics else 1)):
        raise PuzzleError(f"a course through these stars takes a count of {least} or more")
    return Syllabus(length, smallest, largest, (fewest, most), for_book, basics)


def _ends(size: object) -> Sequence[object]:
    """From "5x5-14x14", ((5, 5), (14, 14)) or one size."""
    match re.split("[-–]", size) if isinstance(size, str) else size:
        case [str() | [_, _] as smallest, largest]:
            return smallest, largest
    return size, size


def _lesson(spec: AkariSpec, technique: str) -> AkariSpec:
    if technique == _BASICS[0] and spec.area > 36:
        # Full numbers alone light such a board only if there are many, and no 0.
        spec = spec._replace(numbers="234", black=35)
    return spec._replace(needs=technique)


def make_course(
    length: int, size: object, stars: object, for_book: bool, make: Make
) -> list[PackPuzzle]:
    syllabus = syllabus_from(length, size, stars, for_book)
    places, lessons = _make_lessons(syllabus, make)
    others = iter(_climbing([p.spec for p in places if not p.teaches], syllabus, make))
    course = []
    for teaches, between in groupby(places, attrgetter("teaches")):
        puzzles = [lessons[teaches] if teaches else next(others) for _ in between]
        course += [PackPuzzle.of(puzzle, teaches) for puzzle in sorted(puzzles, key=_difficulty)]
    return course


def _make_lessons(syllabus: Syllabus, make: Make) -> tuple[list[Place], dict[str, Puzzle]]:
    """The places, and the easiest try at each lesson. A technique without one is left out."""
    while True:  # The syllabus refuses once a tier has no technique left.
        places = syllabus.places()
        tries = [place for place in places if place.teaches] * _TRIES_PER_LESSON
        found = defaultdict(list)
        for place, made in zip(tries, make([place.spec for place in tries]), strict=True):
            if place.teaches and isinstance(made, Puzzle):
                found[place.teaches].append(made)
        if not (failed := {p.teaches for p in places if p.teaches and p.teaches not in found}):
            return places, {name: min(puzzles, key=_difficulty) for name, puzzles in found.items()}
        # No course can do without the basics, so if one has no lesson, they count as known.
        basics = syllabus.teaches_basics and failed.isdisjoint(_BASICS)
        syllabus = syllabus._replace(teaches_basics=basics, left_out=syllabus.left_out | failed)


def _climbing(specs: list[AkariSpec], syllabus: Syllabus, make: Make) -> list[Puzzle]:
    """A puzzle for each spec."""
    steady = not syllabus.for_book  # A book sorts its own sections.
    tries = 2 if steady and syllabus.length <= _SHORT_COURSE else 1
    spares, chosen, targets = _Spares(), dict[int, Puzzle](), list[int]()
    # Each lesson adds a technique, so the places between two lessons are those with one `only`.
    lengths = Counter(spec.only for spec in specs)
    taken: dict[object, list[int]] = {only: [] for only in lengths}
    failure = None
    for tolerance in _TOLERANCES + _LAST_ROUNDS if steady else _LAST_ROUNDS:
        if not (unfilled := [place for place in range(len(specs)) if place not in chosen]):
            break
        asked = [(place, specs[place]) for place in unfilled] * tries
        for (place, spec), made in zip(asked, make([spec for _, spec in asked]), strict=True):
            if isinstance(made, Puzzle):
                spares.setdefault(spec, []).append(made)
            else:
                specs[place], failure = syllabus.eased(spec), made
        if not (targets := targets or _targets(spares, len(specs))):
            break
        for place in unfilled:
            spec, target = specs[place], targets[place]
            # To miss by half the way to a neighbour's target puts nothing out of order.
            around = targets[max(place - 1, 0) : place + 2]
            leeway = max(target * tolerance, (around[-1] - around[0]) / 4, 1)
            if puzzle := _take(spares, spec, target, leeway, taken[spec.only]):
                chosen[place] = puzzle
                if lengths[spec.only] <= _SHORT_RUN:
                    taken[spec.only].append(puzzle.difficulty)
    if len(chosen) < len(specs):
        raise PuzzleError(f"could not fill the course: {failure}")
    return [chosen[place] for place in range(len(specs))]


def _targets(spares: _Spares, count: int) -> list[int]:
    """That many of their difficulties, evenly spaced by rank."""
    ranked = sorted(puzzle.difficulty for puzzles in spares.values() for puzzle in puzzles)
    shares = (_FLUKES + (1 - 2 * _FLUKES) * (number + 0.5) / count for number in range(count))
    return [ranked[int(share * len(ranked))] for share in shares] if ranked else []


def _take(
    spares: _Spares, wanted: AkariSpec, target: int, leeway: float, neighbours: Sequence[int]
) -> Puzzle | None:
    """The spare nearest to the target difficulty, if it is within the leeway."""

    def miss(difficulty: int) -> float:
        return abs(difficulty - target) + _TIE * target * (difficulty in neighbours)

    fitting = [
        (miss(puzzle.difficulty), index, puzzles)
        for spec, puzzles in spares.items()
        if (spec.size, spec.stars) == (wanted.size, wanted.stars)
        and wanted.needs in (None, spec.needs)
        and set(spec.only or ()) <= set(wanted.only or ())
        for index, puzzle in enumerate(puzzles)
    ]
    if not fitting:
        return None
    least, index, puzzles = min(fitting, key=itemgetter(0))
    return puzzles.pop(index) if least <= leeway else None
