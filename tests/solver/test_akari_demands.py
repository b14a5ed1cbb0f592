"""Each demand is checked through the public functions, not the generator's."""

import json
import pickle
from itertools import pairwise
from random import Random

import pytest

from lampwright_solver import Board, PuzzleError, explain, generate, solve
from lampwright_solver.akari.bitboard import all_squares
from lampwright_solver.akari.making import generation
from lampwright_solver.akari.walls.design import BLOCK, WallDesign
from lampwright_solver.akari.walls.geometry import Spacing
from lampwright_solver.akari.walls.stamping import WallBuilder
from lampwright_solver.akari.walls.symmetry import KALEIDOSCOPE, FixedSquares
from lampwright_solver.games import GAMES, make_spec
from tests.support.oracle import Plain
from tests.support.replay import stars_of

TECHNIQUES = GAMES["akari"].techniques


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(generation, "_WORK", 300_000)
    monkeypatch.setattr(generation, "_WORK_WITH_NEEDS", 750_000)


def walls_of(puzzle):
    return tuple("".join(".#"[s != "."] for s in row) for row in puzzle.board.rows)


def rows_of(walls, side):
    return [
        "".join(".#"[walls >> r * (side + 1) + c & 1] for c in range(side)) for r in range(side)
    ]


def turned(rows):
    return tuple("".join(column) for column in zip(*rows[::-1], strict=True))


def mirrored(rows):
    return tuple(row[::-1] for row in rows)


def digits_of(puzzle):
    return set("".join(puzzle.board.rows)) - set(".#")


def white_is_in_one_piece(rows):
    white = {(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s == "."}
    reached = [white.pop()]
    for r, c in reached:
        beside = white & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}
        white -= beside
        reached += beside
    return not white


def spare_numbers(puzzle):
    rows = puzzle.board.rows
    boards = [
        Board("akari", (*rows[:r], f"{row[:c]}#{row[c + 1 :]}", *rows[r + 1 :]))
        for r, row in enumerate(rows)
        for c, symbol in enumerate(row)
        if symbol.isdigit()
    ]
    return [solve(board, grade=False).status == "unique" for board in boards]


def assert_is_as_its_record_says(puzzle, key_steps=(1, 8)):
    verdict, stars = solve(puzzle), puzzle.facts["stars"]
    assert (verdict.status, verdict.solution) == ("unique", puzzle.solution)
    assert verdict.facts == {"grade": puzzle.facts["grade"], "stars": stars}
    assert verdict.difficulty == puzzle.difficulty
    assert puzzle.facts["grade"] != "search"
    if stars > 2:
        tiers = [stars_of(step) for step in explain(puzzle)]
        assert key_steps[0] <= tiers.count(stars) <= key_steps[1]


@pytest.mark.parametrize("stars", [1, 2, 3, 4, 5])
@pytest.mark.parametrize(
    ("size", "count", "key_steps"),
    [((5, 5), 2, (1, 8)), (None, 8, (1, 8)), ((7, 18), 2, (1, 10)), ((22, 22), 1, (2, 38))],
)
def test_stars_are_exact_with_a_few_key_steps(stars, size, count, key_steps):
    for puzzle in generate(stars=stars, size=size, count=count, seed=1):
        assert (puzzle.board.width, puzzle.board.height) == (size or (10, 10))
        assert (puzzle.level, puzzle.facts["stars"]) == (None, stars)
        assert puzzle.facts["style"] == "crafted"
        assert white_is_in_one_piece(puzzle.board.rows)
        assert_is_as_its_record_says(puzzle, key_steps)


def test_five_stars_prefer_a_count_to_a_trial():
    used = [{step.technique for step in explain(p)} for p in generate(stars=5, count=10, seed=1)]
    assert sum("what_if" not in techniques for techniques in used) >= 8


def test_the_largest_crafted_size():
    [puzzle] = generate(stars=3, size=(50, 50), seed=2)
    assert puzzle.facts["stars"] == 3
    assert white_is_in_one_piece(puzzle.board.rows)
    assert_is_as_its_record_says(puzzle, (5, 200))


def test_small_puzzles_are_unique_by_brute_force():
    for puzzle in generate(stars="1-3", size=(5, 4), count=15, seed=3):
        assert Plain(puzzle.board.rows).solutions() == {frozenset(puzzle.solution)}


def test_a_range_of_stars_gives_each_of_them():
    assert {p.facts["stars"] for p in generate(stars=(2, 4), count=15, seed=4)} == {2, 3, 4}


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_crafted_level_has_its_white_in_one_piece_and_its_key_steps(level):
    for puzzle in generate(level=level, count=20, seed=5):
        assert white_is_in_one_piece(puzzle.board.rows)
        assert_is_as_its_record_says(puzzle, (2, 8))


def test_crafted_boards_vary_as_a_setters_do():
    puzzles = generate(stars=1, count=200, seed=6)
    layouts = [walls_of(puzzle) for puzzle in puzzles]
    assert len(set(layouts)) > 195
    assert all(white_is_in_one_piece(walls) and turned(walls) != walls for walls in layouts)
    assert sum(walls in (turned(turned(walls)), mirrored(walls)) for walls in layouts) > 170
    black = sorted("".join(walls).count("#") for walls in layouts)
    assert black[10] <= 14 and black[-10] >= 32
    assert sum(len(digits_of(puzzle)) <= 2 for puzzle in puzzles) > 10
    assert any(len(digits_of(puzzle)) == 1 for puzzle in puzzles)
    thinned = [puzzle for puzzle in puzzles if "#" in "".join(puzzle.board.rows)]
    assert 5 < len(puzzles) - len(thinned) < 50
    spare = [is_spare for puzzle in thinned for is_spare in spare_numbers(puzzle)]
    assert sum(spare) < 0.15 * len(spare)


def test_many_hard_boards_open_with_their_key_step():
    firsts = [
        next(step for step in explain(puzzle) if step.place or stars_of(step) == 3)
        for puzzle in generate(stars=3, count=60, seed=6)
    ]
    assert sum(stars_of(step) == 3 for step in firsts) >= 9


def test_numbers_are_often_symmetric():
    puzzles = generate(stars=1, count=400, seed=6)
    numbered = [tuple(tuple(map(str.isdigit, row)) for row in p.board.rows) for p in puzzles]
    assert sum(shown == mirrored(shown[::-1]) for shown in numbered) > 0.05 * len(puzzles)


@pytest.mark.parametrize("symmetry", ["half-turn", "four-way-mirror", KALEIDOSCOPE])
def test_the_white_stays_in_one_piece_however_often_crowded_walls_are_moved(symmetry):
    crowded = WallDesign(black=45, spacing=Spacing.ANYWHERE, even=False)
    for seed in range(40):
        builder = WallBuilder((10, 10), crowded, symmetry, FixedSquares(), None, Random(seed))
        builder.fill()
        for _ in range(5):
            assert white_is_in_one_piece(rows_of(builder.walls, 10))
            builder.restamp(all_squares(10, 10))


def test_motifs_never_merge_into_a_slab():
    blocks = WallDesign(black=40, motifs=(BLOCK, BLOCK[:2]), spacing=Spacing.ANYWHERE, even=False)
    for seed in range(40):
        builder = WallBuilder(
            (10, 10), blocks, "four-way-mirror", FixedSquares(), None, Random(seed)
        )
        builder.fill()
        rows = rows_of(builder.walls, 10)
        for above, below in (*pairwise(rows), *pairwise(turned(rows))):
            assert all(above[c : c + 3] + below[c : c + 3] != "######" for c in range(8))


@pytest.mark.parametrize(
    ("symmetry", "moves"),
    [
        ("none", []),
        ("mirror", [mirrored]),
        ("four-way-mirror", [mirrored, lambda rows: rows[::-1]]),
        ("diagonal-mirrors", [lambda r: mirrored(turned(r)), lambda r: turned(mirrored(r))]),
        ("half-turn", [lambda rows: turned(turned(rows))]),
        ("quarter-turn", [turned]),
    ],
)
@pytest.mark.parametrize(("side", "black"), [(9, 15), (10, 40), (16, 25)])
def test_black_and_symmetry_bind(symmetry, moves, side, black):
    for puzzle in generate(
        stars=2, size=(side, side), black=black, symmetry=symmetry, count=3, seed=7
    ):
        walls = walls_of(puzzle)
        assert all(move(walls) == walls for move in moves)
        assert abs(100 * "".join(walls).count("#") / side**2 - black) <= 2
        assert white_is_in_one_piece(walls)


@pytest.mark.parametrize(
    "technique", [name for name in TECHNIQUES if name not in ("search", "mistake", "solved")]
)
def test_each_technique_can_be_asked_for(technique):
    [puzzle] = generate(needs=technique, style="crafted", seed=8)
    assert technique in [step.technique for step in explain(puzzle)]
    assert puzzle.facts["stars"] == TECHNIQUES[technique].stars


@pytest.mark.parametrize(
    ("only", "kind", "stars"),
    [
        ("one_source", {}, {1}),
        ("corner_of_three", {}, {2}),
        ("blocked_number", {"level": "medium"}, {2}),
        ("blocked_number", {"stars": "1-5"}, {1, 2}),
        ("blocked_number,blocked_square,facing_sides", {}, {3}),
        ("blocked_number,blocked_square,facing_sides", {"level": "hard"}, {3}),
    ],
)
def test_only_allows_no_other_technique_above_one_star(only, kind, stars):
    puzzles = generate(only=only, size=7, count=4, seed=8, **kind)
    used = {step.technique for puzzle in puzzles for step in explain(puzzle)}
    assert {name for name in used if TECHNIQUES[name].stars > 1} <= set(only.split(","))
    assert {puzzle.facts["stars"] for puzzle in puzzles} <= stars


@pytest.mark.parametrize("kind", [{"stars": 3}, {"level": "medium"}, {"level": "hard"}, {}])
def test_difficulty_and_numbers_narrow_any_request(kind):
    for puzzle in generate(difficulty="65-100", numbers="12", count=3, seed=9, **kind):
        assert 65 <= puzzle.difficulty <= 100
        assert digits_of(puzzle) <= set("12")
        assert_is_as_its_record_says(puzzle)


@pytest.mark.parametrize("style", ["crafted", "scatter"])
def test_fixed_squares_never_move(style):
    shape = ["????????", "?##..???", "?#...???", "????????", "?????.#?", "????????", "#??????."]
    for puzzle in generate(walls=shape, stars="1-3", style=style, count=10, seed=10):
        pairs = zip("".join(shape), "".join(walls_of(puzzle)), strict=True)
        assert all(fixed in ("?", square) for fixed, square in pairs)
        assert_is_as_its_record_says(puzzle)


def test_a_puzzles_walls_take_new_numbers():
    [model] = generate(stars=3, seed=11)
    puzzles = generate(walls=model, stars=2, count=3, seed=12)
    assert {walls_of(puzzle) for puzzle in puzzles} == {walls_of(model)}


def test_a_hopeless_shape_has_its_squares_named(small_budget):
    """Along one wall, numbers can say which columns have a bulb, but not in which rows."""
    with pytest.raises(PuzzleError, match="left a choice") as refusal:
        generate(walls=["." * 7] * 5 + ["#######", ".#.#.#."], seed=13)
    assert "row 1, column" in str(refusal.value)
    assert "row 7" not in str(refusal.value)


def test_excluded_puzzles_stay_out_even_when_turned():
    first = generate(stars=1, size=(6, 6), count=6, seed=14)
    gone = [Board("akari", turned(puzzle.board.rows)) for puzzle in first[:4]]
    assert generate(stars=1, size=(6, 6), count=2, seed=14, exclude=gone) == first[4:]


def test_a_run_can_exclude_all_that_its_seed_made_before():
    first = generate(level="easy", count=602, seed=15)
    assert generate(level="easy", count=2, seed=15, exclude=first[:600]) == first[600:]


@pytest.mark.parametrize(
    ("request_", "advice"),
    [
        ({"stars": 1, "difficulty": "900-999"}, r"relax difficulty, which ran from \d+ to \d+"),
        ({"stars": 3, "black": 90}, "relax black or stars"),
        ({"stars": 5, "size": (4, 4), "numbers": "4"}, "relax numbers or stars"),
        ({"stars": 1, "size": (5, 5), "numbers": "0", "needs": "full_number"}, "leave out needs"),
        ({"only": "three_clues", "size": (12, 12)}, "add techniques to only"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_to_relax(request_, advice, small_budget):
    with pytest.raises(PuzzleError, match=advice):
        generate(seed=16, **request_)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stars": 3, "level": "hard"}, "only one of them"),
        *[({"stars": bad}, "stars must be") for bad in (0, 6, "4-3", "x", 2.5, True, [1, 2, 3])],
        ({"difficulty": [-1, 5]}, "difficulty must be"),
        ({"style": "neat"}, "not a style"),
        *[({"numbers": bad}, "numbers must be") for bad in ("15", "", [], 1.2, {"1": 2})],
        ({"needs": "search"}, "not a technique"),
        ({"needs": ["what_if"]}, "not a technique"),
        ({"needs": "what_if", "stars": 3}, "5 stars or more needs what_if; raise stars"),
        ({"needs": "diagonal_pair", "level": "easy"}, "in place of level easy"),
        ({"needs": "corner_of_three", "numbers": "12"}, "needs a 3"),
        *[({"only": bad}, "only must name") for bad in ("", [], 3)],
        *[({"only": bad}, "not a technique") for bad in ("blocked_number,x", "search", [[1]])],
        ({"only": "blocked_number", "stars": "3-4"}, "3 stars needs .* one of diagonal_pair"),
        ({"only": "diagonal_pair", "level": "medium"}, "level medium needs .* corner_of_three"),
        ({"only": "blocked_number", "needs": "corner_of_three"}, "add it to `only`"),
        ({"walls": 7}, "walls must be rows"),
        ({"walls": "\n"}, "no rows"),
        ({"walls": ["????", "?x??"]}, "row 2 of the walls has 'x'"),
        ({"walls": ["????", "???"]}, "row 2 of the walls has 3 squares"),
        ({"walls": ["####"] * 4}, "no white square"),
        ({"walls": ["??"] * 2}, "from 4×4"),
        ({"walls": ["????"] * 4, "size": "5x5"}, "the walls are 4×4, not 5×5"),
        ({"walls": ["#??."] * 4, "symmetry": "mirror"}, "would blacken row 1, column 4"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, cause):
    with pytest.raises(PuzzleError, match=cause):
        make_spec("akari", **options)


@pytest.mark.parametrize(
    "spellings",
    [
        [{"stars": 3}, {"stars": "3"}, {"stars": [3, 3]}, {"stars": "3-3", "size": "10x10"}],
        [{"stars": "3-4", "size": "7"}, {"stars": [3, 4], "size": [7, 7], "style": "crafted"}],
        [{"numbers": "21"}, {"numbers": 12}, {"numbers": [1, 2]}, {"numbers": "1, 2"}],
        [{"walls": "?#??/????/????/??.?"}, {"walls": ["? 2 ? ?", "????", "????", "??.?"]}],
        [
            {"needs": "diagonal_pair"},
            {"needs": "diagonal_pair", "stars": "1-3", "style": "crafted"},
        ],
        [
            {"only": "blocked_number, corner_of_three"},
            {"only": ["corner_of_three", "full_number", "blocked_number"], "stars": "2-5"},
        ],
        [{"only": "counting", "stars": "3-5"}, {"only": "counting", "stars": "4-5"}],
        [{"level": "hard"}, {"level": "hard", "style": "crafted"}],
        [{"style": "scatter"}, {"level": "medium", "style": "scatter", "black": 22}],
        [{"level": "hard", "style": "crafted", "difficulty": "40-90"}],
    ],
)
def test_options_that_mean_the_same_give_one_spec_that_can_be_stored(spellings):
    [spec] = {make_spec("akari", **options) for options in spellings}
    assert make_spec("akari", **json.loads(json.dumps(spec.options()))) == spec
    assert pickle.loads(pickle.dumps(spec)) == spec
