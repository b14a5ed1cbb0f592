from collections import Counter
from math import ceil

import pytest

from lampwright_solver import Board, PuzzleError, check, generate, solve
from lampwright_solver.akari.making import thinning
from lampwright_solver.games import GAMES, make_spec, prove_and_grade
from tests.support.oracle import Plain

GRADE = {"easy": "basic", "medium": "overlap", "hard": "lookahead"}
STARS = {"easy": {1}, "medium": {2}, "hard": {3, 4}}
STYLES = ("crafted", "scatter")
SIDE = {"easy": 7, "medium": 9, "hard": 10}


def without_each_number(rows):
    for r, row in enumerate(rows):
        for c, symbol in enumerate(row):
            if symbol.isdigit():
                yield (*rows[:r], row[:c] + "#" + row[c + 1 :], *rows[r + 1 :])


def assert_meets_its_level(puzzle):
    rows, verdict = puzzle.board.rows, solve(puzzle)
    assert (verdict.status, verdict.solution) == ("unique", puzzle.solution)
    assert verdict.facts.items() <= puzzle.facts.items()
    assert puzzle.facts["stars"] in STARS[puzzle.level]
    assert puzzle.difficulty == verdict.difficulty
    assert puzzle.facts["grade"] == GRADE[puzzle.level]
    assert not check(puzzle, puzzle.solution)
    text = "".join(rows)
    blank, black = text.count("#"), len(text) - text.count(".")
    if puzzle.level == "hard":
        for fewer in without_each_number(rows):
            assert solve(Board("akari", fewer), grade=False).status == "multiple"
    else:
        assert blank == (0 if puzzle.level == "easy" else ceil(black / 3))


def turned(rows):
    return tuple("".join(column) for column in zip(*rows[::-1], strict=True))


def mirrored(rows):
    return tuple(row[::-1] for row in rows)


def test_the_plain_request_gives_a_crafted_puzzle_with_its_stars():
    [puzzle] = generate(seed=1)
    assert puzzle.facts == {"grade": "overlap", "stars": 2, "style": "crafted"}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("level", GRADE)
def test_each_level_has_its_size_numbers_and_stars(level, style):
    puzzles = generate(level=level, style=style, count=30, seed=1)
    assert {puzzle.facts["stars"] for puzzle in puzzles} == STARS[level]
    for puzzle in puzzles:
        assert puzzle.board.width == puzzle.board.height == SIDE[level]
        assert_meets_its_level(puzzle)
        assert Plain(puzzle.board.rows).grade() == GRADE[level]
        assert prove_and_grade(puzzle.board).level == level


@pytest.mark.parametrize("level", GRADE)
def test_small_puzzles_are_unique_by_brute_force(level):
    for puzzle in generate(level=level, count=10, size=(5, 4), symmetry="none", seed=2):
        assert Plain(puzzle.board.rows).solutions() == {frozenset(puzzle.solution)}


@pytest.mark.parametrize("level", GRADE)
@pytest.mark.parametrize("size", [(4, 4), (4, 30), (17, 6), (40, 40)])
def test_a_level_keeps_its_rules_at_any_size(level, size):
    [puzzle] = generate(level=level, size=size, seed=3)
    assert (puzzle.board.width, puzzle.board.height) == size
    assert_meets_its_level(puzzle)
    assert prove_and_grade(puzzle.board).level is None


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("level", GRADE)
def test_the_largest_size_is_generated(level, style):
    [puzzle] = generate(level=level, style=style, size=(100, 100), seed=3)
    verdict = solve(puzzle)
    assert (verdict.status, verdict.facts["grade"]) == ("unique", GRADE[level])


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_removing_numbers_in_batches_changes_nothing(level, monkeypatch):
    whole = generate(level=level, count=5, size=(15, 15), seed=5)
    monkeypatch.setattr(thinning, "_NUMBERS_PER_BATCH", 7)
    assert generate(level=level, count=5, size=(15, 15), seed=5) == whole


@pytest.mark.parametrize(
    ("symmetry", "moves"),
    [
        ("mirror", [mirrored]),
        ("four-way-mirror", [mirrored, lambda rows: rows[::-1]]),
        ("half-turn", [lambda rows: turned(turned(rows))]),
        (None, [lambda rows: turned(turned(rows))]),
        ("quarter-turn", [turned]),
    ],
)
@pytest.mark.parametrize("side", [9, 12])
def test_the_walls_have_the_symmetry(symmetry, moves, side):
    for puzzle in generate(count=5, size=side, style="scatter", symmetry=symmetry, seed=6):
        walls = tuple("".join(".#"[s != "."] for s in row) for row in puzzle.board.rows)
        assert all(move(walls) == walls for move in moves)


@pytest.mark.parametrize("black", [10, 22, 35.5, 50])
@pytest.mark.parametrize("symmetry", ["none", "half-turn", "four-way-mirror"])
@pytest.mark.parametrize("side", [10, 31])
def test_the_density_is_within_two_points(black, symmetry, side):
    for puzzle in generate(
        "akari", "easy", 3, size=side, style="scatter", black=black, symmetry=symmetry, seed=7
    ):
        assert abs(100 - 100 * "".join(puzzle.board.rows).count(".") / side**2 - black) <= 2


def test_scattered_easy_puzzles_rarely_repeat():
    """A million distinct ones must not cost many more than a million draws."""
    akari, spec = GAMES["akari"], make_spec("akari", "easy", style="scatter")
    boards = [akari.generate(spec, seed).board for seed in range(10_000)]
    assert len(set(map(akari.fingerprint, boards))) > 9980
    assert {49 - "".join(board.rows).count(".") for board in boards} == {10, 11, 12}


def test_the_mix_of_numbers_is_near_that_of_published_puzzles():
    puzzles = [puzzle for level in GRADE for puzzle in generate(level=level, count=60, seed=8)]
    counts = Counter(s for puzzle in puzzles for s in "".join(puzzle.board.rows) if s.isdigit())
    published = dict(zip("01234", (0.22, 0.45, 0.27, 0.06, 0.01), strict=True))
    assert sum(abs(counts[n] / counts.total() - published[n]) for n in published) / 2 < 0.15


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"level": "hard", "size": (2, 2)}, "from 4×4 to 100×100, not 2×2"),
        ({"size": (101, 10)}, "from 4×4 to 100×100"),
        ({"black": 100}, "cannot be 100% black"),
        ({"black": 0}, "cannot be 0% black"),
        ({"black": float("nan")}, "cannot be nan% black"),
        ({"size": (6, 8), "symmetry": "quarter-turn"}, "needs a square board"),
        ({"symmetry": "spiral"}, "'spiral' is not a symmetry"),
        ({"stage": 2}, "no stage 2"),
        ({"level": "hard", "size": (4, 4), "black": 90}, "too rare or do not exist"),
        ({"level": "easy", "size": (4, 4), "count": 10**6}, "not find 1,000,000 distinct"),
    ],
)
def test_a_request_that_cannot_be_met_ends_with_the_reason(request_, cause):
    with pytest.raises(PuzzleError, match=cause):
        generate(seed=9, **request_)


def test_turned_and_mirrored_boards_are_duplicates():
    fingerprint = GAMES["akari"].fingerprint
    forms = [("1..", ".#2")]
    for _ in range(3):
        forms.append(turned(forms[-1]))
    forms += [mirrored(rows) for rows in forms]
    assert len(set(forms)) == 8
    assert len({fingerprint(Board("akari", rows)) for rows in forms}) == 1
    assert fingerprint(Board("akari", ("1..", ".2#"))) != fingerprint(Board("akari", forms[0]))


def test_a_board_that_breaks_its_rule_for_numbers_fits_no_level():
    def with_a_number_back(puzzle):
        r, c = divmod("".join(puzzle.board.rows).index("#"), puzzle.board.width)
        number = sum(abs(r - y) + abs(c - x) == 1 for y, x in puzzle.solution)
        rows = list(puzzle.board.rows)
        rows[r] = f"{rows[r][:c]}{number}{rows[r][c + 1 :]}"
        return prove_and_grade(Board("akari", tuple(rows)))

    padded = [with_a_number_back(puzzle) for puzzle in generate(level="hard", count=10, seed=10)]
    assert any(puzzle.facts["grade"] == "lookahead" for puzzle in padded)
    assert {puzzle.level for puzzle in padded} == {None}
