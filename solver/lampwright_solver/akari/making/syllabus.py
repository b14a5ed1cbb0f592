"""The plan of a course: for each of its places, the spec to make and the technique that it teaches.

Each number of stars has an equal share of the places, and starts with its lessons. Sizes grow
evenly from the first place to the last, except that lessons stay small.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lampwright_solver.akari.making.spec import TEACHABLE, AkariSpec, Span, spec_from
from lampwright_solver.akari.reasoning.moves import TECHNIQUES
from lampwright_solver.values import PuzzleError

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

    @property
    def tiers(self) -> range:
        return range(self.stars[0], self.stars[1] + 1)

    def without(self, techniques: set[str]) -> "Syllabus":
        """For when no lesson was found. No course can do without the basics."""
        teaches_basics = self.teaches_basics and techniques.isdisjoint(_BASICS)
        return self._replace(teaches_basics=teaches_basics, left_out=self.left_out | techniques)

    def places(self) -> list[Place]:
        return [
            place if place.teaches else Place(place.spec._replace(size=self._size_at(number)))
            for number, place in enumerate(self._outline())
        ]

    def eased(self, spec: AkariSpec) -> AkariSpec:
        """What to try in place of a spec that failed: half way to the size of its lessons."""
        width, height = (
            easy + int((side - easy) / 2)
            for side, easy in zip(spec.size, self._lesson_size(spec.stars[0]), strict=True)
        )
        return spec._replace(size=(width, height), needs=None)

    def _outline(self) -> Iterator[Place]:
        """The places, all at the size of their lessons."""
        known = [name for name in TEACHABLE if TECHNIQUES[name] < max(self.stars[0], 2)]
        known = [] if self.teaches_basics else known
        for stars, share in zip(self.tiers, self._shares(), strict=True):
            plain = AkariSpec(None, self._lesson_size(stars), (stars, stars))
            lessons, left = self._lessons(stars, share), share
            for technique in lessons:
                known.append(technique)
                spec = self._within(known, plain)
                unit = 1 if stars == 1 else min(share // len(lessons), _MAX_UNIT)
                left -= unit
                yield Place(_lesson(spec, technique), technique)
                # The first of the puzzles that follow it is sure to use it again.
                for number in range(unit - 1):
                    yield Place(spec if number or self.for_book else spec._replace(needs=technique))
            yield from [Place(self._within(known, plain))] * left

    def _within(self, known: list[str], spec: AkariSpec) -> AkariSpec:
        return spec if self.for_book else spec._replace(only=tuple(known))

    def _shares(self) -> list[int]:
        """How many places each tier has."""
        first = max(self.length // len(self.tiers), len(_BASICS) * self.teaches_basics)
        rest, others = self.length - first, len(self.tiers) - 1
        return [first, *[(rest + number) // others for number in range(others)]]

    def _lessons(self, stars: int, share: int) -> Sequence[str]:
        """A tier with too few places for all its techniques teaches the commonest."""
        if stars == 1:
            return _BASICS if self.teaches_basics else ()
        possible = [
            n for n in _COMMONEST_FIRST if TECHNIQUES[n] == stars and n not in self.left_out
        ]
        if not possible:
            raise PuzzleError(
                "found no lesson of {} stars at {}×{}; give another size, or fewer stars".format(
                    stars, *self._lesson_size(stars)
                )
            )
        # Harder puzzles that avoid a two-star technique are rare, so those go without practice.
        is_crammed = stars == 2 < self.stars[1] and not self.for_book
        room = share if is_crammed else max(share // _MIN_UNIT, 1)
        return sorted(possible[:room], key=TEACHABLE.index)

    def _size_at(self, number: int) -> Size:
        share = number / max(self.length - 1, 1)
        width, height = (
            least + round((most - least) * share)
            for least, most in zip(self.smallest, self.largest, strict=True)
        )
        return width, height

    def _lesson_size(self, stars: int) -> Size:
        width, height = (
            min(max(_LESSON_SIDES[stars], least), most)
            for least, most in zip(self.smallest, self.largest, strict=True)
        )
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
