"""From a spec and a seed to a puzzle: draw walls, plant bulbs, thin the numbers, and judge.

If the judge passes no board of a planting, the search plants again, while its budget lasts.
"""

from itertools import count
from random import Random

from lampwright_solver.akari.bitboard import to_rows
from lampwright_solver.akari.budget import Budget, OutOfWork
from lampwright_solver.akari.chance import one_of
from lampwright_solver.akari.making.judging import Accepted, Judge
from lampwright_solver.akari.making.planting import Attempt, choose_taste, plant
from lampwright_solver.akari.making.spec import AkariSpec, Span
from lampwright_solver.akari.making.thinning import thin
from lampwright_solver.akari.making.wall_sources import wall_source
from lampwright_solver.values import Board, Facts, Puzzle, PuzzleError, hash64

VERSION = 3
"""It goes up with each release in which any seed gives another puzzle."""

# This takes a few seconds to spend, at any size.
_WORK, _WORK_PER_PASS = 6_000_000, 60
# The rarest techniques turn up in one board in a hundred.
_WORK_WITH_NEEDS = 2.5 * _WORK
# A taste is kept for this many tries, or the tastes that are quick to meet would prevail.
_TRIES_PER_TASTE = 8
# Of a range of stars, one is aimed at for this many tries. After that, any of them will do.
_TRIES_PER_AIM = 24
# Left to itself, hard would have four stars more often than published puzzles do.
_THREE_STARS_ONLY = 0.5


def generate(spec: AkariSpec, seed: int) -> Puzzle:
    parts = spec.game, spec.level, *spec.stars, spec.style, seed
    judge, random = Judge(spec), Random(hash64("/".join(map(str, parts))) % 2**64)
    try:
        (layout, numbers, bulbs), analysis = _search(spec, judge, random)
    except OutOfWork:
        raise PuzzleError(judge.advice()) from None
    board, solution = Board(spec.game, to_rows(layout, numbers)), layout.squares(bulbs)
    facts: Facts = {"grade": analysis.grade, "stars": analysis.stars, "style": spec.style}
    return Puzzle(board, spec.level, solution, analysis.difficulty, facts, VERSION, seed)


def _search(spec: AkariSpec, judge: Judge, random: Random) -> Accepted:
    work = _WORK_WITH_NEEDS if spec.needs or spec.only else _WORK
    budget = Budget(work, spec.area + _WORK_PER_PASS)
    walls, aim = wall_source(spec), _aim(spec, random)
    for tries in count():
        budget.spend()
        if tries % _TRIES_PER_TASTE == 0:
            aimed = spec._replace(stars=aim) if tries < _TRIES_PER_AIM else spec
            taste = choose_taste(aimed, random)
            if taste.idea == "every wall":
                aimed = aimed._replace(removed=0)
            attempt = Attempt(aimed, taste, random, budget)
        # Quick reasoning is enough for planting, unless the request leaves little choice.
        thorough = bool(tries and (spec.walls or spec.numbers))
        planting = plant(attempt, walls, thorough, judge.note_stuck)
        if planting and (found := thin(attempt, planting, judge)):
            return found
    raise AssertionError("the budget ends the search")


def _aim(spec: AkariSpec, random: Random) -> Span:
    least, most = spec.stars
    if least == most or spec.difficulty:
        return spec.stars
    if spec.level:
        return (least, least) if random.random() < _THREE_STARS_ONLY else spec.stars
    stars = one_of(range(least, most + 1), random)
    return stars, stars
