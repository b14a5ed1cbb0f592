"""Each promise of a course is checked on its records, with steps that are worked out afresh."""

from functools import cache
from itertools import groupby

import pandas
import pytest

from lampwright_solver import PuzzleError, explain, pack, packs, solve
from lampwright_solver.akari.making.course import syllabus_from
from lampwright_solver.games import GAMES
from lampwright_solver.grid import canonical

STARS = {name: technique.stars for name, technique in GAMES["akari"].techniques.items()}
# A count, the smallest and largest side, and the fewest and most stars.
COURSES = [(36, 5, 8, 1, 3), (30, 7, 7, 1, 2), (6, 6, 7, 4, 5), (3, 5, 5, 1, 1)]


@cache
def course(count, smallest, largest, fewest, most):
    return pack(count, size=f"{smallest}-{largest}", stars=(fewest, most), seed=1)


def assert_teaches_before_it_uses(puzzles, fewest):
    known = {name for name, stars in STARS.items() if stars < fewest}
    for puzzle in puzzles:
        used = {step.technique for step in explain(puzzle.board)}
        assert used - known == ({puzzle.teaches} if puzzle.teaches else set())
        known |= used


@pytest.mark.parametrize("asked", COURSES, ids=str)
def test_a_technique_comes_in_alone_and_is_never_used_before(asked):
    assert_teaches_before_it_uses(course(*asked), fewest=asked[3])


@pytest.mark.parametrize("asked", COURSES, ids=str)
def test_a_course_climbs_through_its_sizes_and_stars_without_a_repeat(asked):
    (count, smallest, largest, fewest, most), puzzles = asked, course(*asked)
    assert len({canonical(puzzle.board.rows) for puzzle in puzzles}) == len(puzzles) == count
    stars = [solve(puzzle).facts["stars"] for puzzle in puzzles]
    assert stars == sorted(stars) and set(stars) == set(range(fewest, most + 1))
    assert {puzzle.board.width for puzzle in puzzles} == set(range(smallest, largest + 1))
    assert all(puzzle.board.width <= 7 for puzzle in puzzles if puzzle.teaches)


@pytest.mark.parametrize("asked", COURSES[:2], ids=str)
def test_difficulty_rises_steadily_between_lessons(asked):
    puzzles = course(*asked)
    ranks = pandas.Series([p.difficulty for p in puzzles if not p.teaches]).rank()
    assert ranks.corr(pandas.Series(range(len(ranks)))) >= 0.95
    for _, between in groupby(puzzles, lambda puzzle: puzzle.teaches):
        difficulties = [puzzle.difficulty for puzzle in between]
        assert difficulties == sorted(difficulties)


def test_a_lesson_is_practised_before_the_next():
    runs = [list(run) for _, run in groupby(course(*COURSES[0]), lambda puzzle: puzzle.teaches)]
    pairs = list(zip(runs[4::2], runs[5::2], strict=True))
    assert len(pairs) == 7
    for [lesson], practice in pairs:
        assert lesson.teaches in {step.technique for puzzle in practice for step in puzzle.steps}


def test_a_long_course_plans_every_technique_and_a_short_one_the_commonest():
    def lessons(count, stars):
        places = syllabus_from(count, "5-14", stars).places()
        assert len(places) == count
        return [place.teaches for place in places if place.teaches]

    assert sorted(lessons(120, "1-5")) == sorted(STARS.keys() - {"search"})
    assert len(lessons(96, "1-4")) == len(lessons(120, "1-5")) - 1
    assert lessons(6, "1-4")[3:] == ["blocked_number", "facing_sides", "three_clues"]
    assert all(lessons(count, "1-5") for count in range(7, 60))


def test_excluded_puzzles_stay_out_even_with_the_same_seed():
    first = pack(12, size=5, stars="1-2", seed=2)
    second = pack(12, size=5, stars="1-2", seed=2, exclude=first)
    assert len({canonical(puzzle.board.rows) for puzzle in first + second}) == 24


def failing(where):
    """Stands in for a search that runs out of work, which would take ten seconds."""
    error = PuzzleError("found none")
    return lambda make, orders: [error if where(*order) else make(order) for order in orders]


def test_a_technique_without_a_lesson_is_left_out():
    no_corner = failing(lambda spec, seed: spec.needs == "corner_of_three")
    puzzles = packs.make_pack(10, 6, 2, 3, map=no_corner)
    assert [p.teaches for p in puzzles if p.teaches] == ["blocked_number", "blocked_square"]
    assert_teaches_before_it_uses(puzzles, fewest=2)


def test_a_place_that_cannot_be_filled_gets_a_smaller_board():
    puzzles = packs.make_pack(12, "5-9", 1, 3, map=failing(lambda spec, seed: spec.area > 49))
    assert len(puzzles) == 12 and max(puzzle.board.width for puzzle in puzzles) == 7


@pytest.mark.parametrize(("stars", "cause"), [(1, "found none"), (2, "no lesson of 2 stars")])
def test_a_course_that_cannot_be_made_ends_with_the_cause(stars, cause):
    with pytest.raises(PuzzleError, match=cause):
        packs.make_pack(9, 6, stars, 3, map=failing(lambda spec, seed: True))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": 5}, "a count of 6 or more"),
        ({"count": -1, "stars": 2}, "a count of 1 or more"),
        ({"count": 5001}, "at most 5,000"),
        ({"count": 7.5}, "count must be"),
        ({"size": "9x9-5x12"}, "9×9 cannot come before 5×12"),
        ({"size": ((3, 3), (9, 9))}, "from 4×4"),
        *[({"size": bad}, "size") for bad in ("5-6-7", "5x5-", "", 2.5, [[5, 5]], {})],
        ({"stars": "4-1"}, "stars must be"),
        ({"seed": -1}, "seed must be"),
        ({"language": "xx"}, "language"),
        ({"exclude": "3x2:a3cB"}, "a list of puzzles"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        pack(**{"seed": 1, **options})
