"""Filling a syllabus with puzzles whose difficulty rises steadily.

Puzzles of one spec differ in difficulty by a factor of three or more. So one round of candidates
is made, and their difficulties, sorted, are the places' targets. A place takes the nearest
candidate that fits it, if that is near enough. The rest get new candidates and a wider tolerance.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from math import inf
from operator import attrgetter, itemgetter

from lampwright_solver.akari.making.spec import AkariSpec
from lampwright_solver.akari.making.syllabus import Place, Syllabus
from lampwright_solver.values import PackPuzzle, Puzzle, PuzzleError

Make = Callable[[Sequence[AkariSpec]], Sequence[Puzzle | PuzzleError]]
"""Gives a new puzzle for each spec, or the reason why its try found none."""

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


def fill(syllabus: Syllabus, make: Make) -> list[PackPuzzle]:
    places, lessons = _lessons(syllabus, make)
    others = iter(_climbing([p.spec for p in places if not p.teaches], syllabus, make))
    course = []
    for teaches, between in groupby(places, attrgetter("teaches")):
        puzzles = [lessons[teaches] if teaches else next(others) for _ in between]
        course += [PackPuzzle.of(puzzle, teaches) for puzzle in sorted(puzzles, key=_difficulty)]
    return course


def _lessons(syllabus: Syllabus, make: Make) -> tuple[list[Place], dict[str, Puzzle]]:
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
        syllabus = syllabus.without(failed)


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
                spares.add(spec, made)
            else:
                specs[place], failure = syllabus.eased(spec), made
        if not (targets := targets or _targets(spares.difficulties(), len(specs))):
            break
        for place in unfilled:
            spec, target = specs[place], targets[place]
            # To miss by half the way to a neighbour's target puts nothing out of order.
            around = targets[max(place - 1, 0) : place + 2]
            leeway = max(target * tolerance, (around[-1] - around[0]) / 4, 1)
            if puzzle := spares.take(spec, target, leeway, taken[spec.only]):
                chosen[place] = puzzle
                if lengths[spec.only] <= _SHORT_RUN:
                    taken[spec.only].append(puzzle.difficulty)
    if len(chosen) < len(specs):
        raise PuzzleError(f"could not fill the course: {failure}")
    return [chosen[place] for place in range(len(specs))]


def _targets(difficulties: Sequence[int], count: int) -> list[int]:
    """That many of the difficulties, evenly spaced by rank."""
    ranked = sorted(difficulties)
    shares = (_FLUKES + (1 - 2 * _FLUKES) * (number + 0.5) / count for number in range(count))
    return [ranked[int(share * len(ranked))] for share in shares] if ranked else []


class _Spares:
    """The candidates that no place has taken, by the spec that they were made for."""

    def __init__(self) -> None:
        self._by_spec: defaultdict[AkariSpec, list[Puzzle]] = defaultdict(list)

    def add(self, spec: AkariSpec, puzzle: Puzzle) -> None:
        self._by_spec[spec].append(puzzle)

    def difficulties(self) -> list[int]:
        return [puzzle.difficulty for puzzles in self._by_spec.values() for puzzle in puzzles]

    def take(
        self, wanted: AkariSpec, target: int, leeway: float, neighbours: Sequence[int]
    ) -> Puzzle | None:
        """The puzzle nearest to the target difficulty, if it is within the leeway."""

        def miss(difficulty: int) -> float:
            return abs(difficulty - target) + _TIE * target * (difficulty in neighbours)

        fitting = [
            (miss(puzzle.difficulty), index, puzzles)
            for spec, puzzles in self._by_spec.items()
            if _meets(spec, wanted)
            for index, puzzle in enumerate(puzzles)
        ]
        if not fitting:
            return None
        least, index, puzzles = min(fitting, key=itemgetter(0))
        return puzzles.pop(index) if least <= leeway else None


def _meets(spec: AkariSpec, wanted: AkariSpec) -> bool:
    """Whether any puzzle of the one spec is also one of the other."""
    return (
        (spec.size, spec.stars) == (wanted.size, wanted.stars)
        and wanted.needs in (None, spec.needs)
        and set(spec.only or ()) <= set(wanted.only or ())
    )
