"""Steps and hints, replayed on the plain solver."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from lampwright.publish.examples import example_of
from lampwright_solver import Board, PuzzleError, explain, generate, hint, solve
from lampwright_solver.akari.bitboard import from_rows
from lampwright_solver.akari.position import Position
from lampwright_solver.akari.reasoning.walk import walk
from lampwright_solver.games import prove_and_grade
from lampwright_solver.values import Message
from tests.support.replay import STARS_OF, Replay, stars_of

NEEDS_SEARCH = example_of("akari", "search", "en")[0].rows
DIAGONAL = ("......", "......", "..3...", "...1..", "......", "......")


def sample():
    for level in ("easy", "medium", "hard"):
        yield from generate(level=level, count=15, seed=1)
    yield from generate(level="hard", count=2, size=(21, 16), seed=1)
    yield from generate(needs="what_if", count=5, seed=1)
    yield prove_and_grade(Board("akari", NEEDS_SEARCH))


@pytest.fixture(scope="module")
def puzzles():
    return list(sample())


def lowest_tier_on_offer(at):
    """By the definitions of the stars, trying every pair and triple of clues."""
    bulbs, open_ = at.bulbs, at.open
    if at.plain.basic(bulbs, open_) != (bulbs, open_):
        return 1
    if at.plain.overlaps(bulbs, open_):
        return 2
    numbers = [(r, c) for r, row in enumerate(at.rows) for c, s in enumerate(row) if s.isdigit()]
    clues = [clue for clue in (*numbers, *at.dark) if 0 < len(at.spots(clue)) <= 4]
    clues = {(frozenset(at.spots(clue)), clue in at.dark or clue): clue for clue in clues}.values()
    for size in (2, 3):
        if any(any(at.decided_by(group)) for group in combinations(clues, size)):
            return size + 1
    return 5


def test_each_move_is_from_the_lowest_tier_on_offer_and_the_highest_gives_the_stars():
    small = generate(stars="3-5", count=45, size=(7, 7), seed=1)
    seen = set()
    for puzzle in (*generate(count=10, seed=1), *generate("akari", "easy", 5, seed=1), *small):
        at, tiers = Replay(puzzle.board.rows), []
        layout, numbers = from_rows(puzzle.board.rows)
        for move in walk(Position.start(layout, numbers), layout.mask(puzzle.solution)):
            tiers.append(move.stars)
            assert tiers[-1] == lowest_tier_on_offer(at)
            at.play(layout.squares(move.place), layout.squares(move.close))
        assert solve(puzzle).facts["stars"] == max(tiers)
        seen.add(max(tiers))
    assert seen == {1, 2, 3, 4, 5}


def far_from_the_corner(rows):
    """Every row and column then has two digits, which makes the longest sentences."""
    return ("#" * (9 + len(rows[0])),) * 9 + tuple("#" * 9 + row for row in rows)


def test_every_hard_step_is_used_by_a_later_one():
    for puzzle in generate(stars="3-4", count=40, seed=2):
        at, unused = Replay(puzzle.board.rows), []
        for step in explain(puzzle):
            dots = {square for clue in step.because for square in at.reach(clue)} & at.dark
            unused = [closed for closed in unused if not closed & dots]
            if stars_of(step) > 2 and not step.place:
                unused.append(set(step.close))
            at.play(step.place, step.close)
        assert not unused


def hard_sample():
    """Five stars are slow to find on a large board, and what-ifs are common on a small one."""
    yield from generate(stars="3-4", count=200, seed=100)
    yield from generate(stars=4, size=7, count=120, seed=100)
    yield from generate(needs="what_if", size=7, count=65, seed=100)
    yield from generate(stars=5, count=15, seed=100)


def test_every_step_follows_from_its_clues_and_every_sentence_is_true():
    used = set()
    for puzzle in hard_sample():
        rows = far_from_the_corner(puzzle.board.rows)
        at = Replay(rows)
        for step in explain(Board("akari", rows)):
            at.check(step)
            assert len(step.text) <= 320 or stars_of(step) == 5
            at.play(step.place, step.close)
            used.add(step.technique)
        assert not at.dark
    assert used == STARS_OF.keys() - {"search"}


def test_the_checker_notices_a_missing_clue_a_spare_one_and_a_false_sentence():
    at = Replay(DIAGONAL)
    for step in explain(Board("akari", DIAGONAL)):
        if step.technique == "diagonal_pair":
            break
        at.play(step.place, step.close)
    at.check(step)
    (key, told), *rest = step.messages
    swapped = ((key, told | {"one": told["other"], "other": told["one"]}), *rest)
    for wrong in (
        replace(step, because=step.because[:1]),
        replace(step, because=(*step.because, (0, 0))),
        replace(step, messages=swapped),
    ):
        with pytest.raises(AssertionError):
            at.check(wrong)


def test_a_three_diagonal_to_a_one_is_a_named_pattern():
    [step] = [step for step in explain(Board("akari", DIAGONAL)) if stars_of(step) == 3]
    assert step.text == (
        "The 3 at row 3, column 3 is diagonal to the 1 at row 4, column 4, and they share two open "
        "sides. Only one of those can hold a bulb, or the 1 would have too many. So the 3 needs "
        "its other open sides, and bulbs go at row 2, column 3 and row 3, column 2."
    )
    assert step.because == step.look == ((2, 2), (3, 3))
    assert step.nudge == "Look at the 3 at row 3, column 3 and the 1 at row 4, column 4 together."
    assert step.labelled_text.startswith("The 3 at A is diagonal to the 1 at B,")


def first_use(technique, rows):
    """The position, and the step."""
    at = Replay(rows := tuple(rows.split("/")))
    for step in explain(Board("akari", rows)):
        if step.technique == technique:
            return at, step
        at.play(step.place, step.close)
    raise AssertionError(f"no step is a {technique}")


def test_a_count_says_its_bulbs_and_lines_and_letters_only_its_clues():
    rows = "........../.1#1....../.....1#1../.1#1....../.....111../..1#1...../......111./"
    rows += "..1#1...../......1#1./.........."
    at, step = first_use("counting", rows)
    at.check(step)
    assert step.labelled_text == (
        "The 1 at A, the 1 at B, the 1 at C and the 1 at D need four bulbs, but a bulb at E would "
        "leave only three lines to put them on. So no bulb goes there."
    )
    assert "three lines (row 3; row 5; and row 7) to put" in step.text
    assert (step.stars, len(step.lines)) == (5, 3)


def test_a_list_of_cases_says_what_collides_and_the_checker_holds_it_to_that():
    rows = "........../....12..#./.1..2..###/.1#.....1./......#.../...1....../.1.....1#./"
    rows += "##1..1..2./.#..21..../.........."
    at, step = first_use("three_clues", rows)
    at.check(step)
    assert step.labelled_text == (
        "Try a bulb at A. The 1 at B would use its bottom side. The 1 at C would use its right "
        "side. The 1 at D would use its top or bottom side. Two bulbs always see each other: "
        "E and F, or G and H. So no bulb goes at A."
    )
    assert "columns 2 and 4 of row 5, or columns 3 and 4 of row 7." in step.text
    *cases, (key, told), conclusion = step.messages
    fewer = Message(key, told | {"lines": told["lines"][1:]})
    with pytest.raises(AssertionError, match=key):
        at.check(replace(step, lines=step.lines[1:], messages=(*cases, fewer, conclusion)))


def test_search_comes_only_when_no_what_if_decides_anything():
    at, searches = Replay(NEEDS_SEARCH), 0
    for step in explain(Board("akari", NEEDS_SEARCH)):
        at.check(step)
        if step.technique == "search":
            assert at.plain.what_if(at.bulbs, at.open) is None
            searches += 1
        at.play(step.place, step.close)
    assert searches
    assert not at.dark


def test_of_equal_steps_the_nearest_comes_next():
    board = Board("akari", ("1.#####.1", "#########", "1.#####.1"))
    assert [step.because[0] for step in explain(board)] == [(0, 0), (2, 0), (2, 8), (0, 8)]
    assert hint(board, [(0, 7)]).because == ((2, 8),)


def test_a_nudge_gives_nothing_away_and_letters_stand_for_the_squares(puzzles):
    for step in (step for puzzle in puzzles for step in explain(puzzle)):
        for row, column in (*step.place, *step.close):
            assert not re.search(rf"row {row + 1}, column {column + 1}\b", step.nudge)
        assert step.look
        assert not re.search(r"(row|column) \d", step.labelled_text)
        labels = dict(step.labels)
        assert set(step.because) <= set(labels.values())
        assert set(re.findall(r"\b[A-Z]{1,2}\b(?! bulb)", step.labelled_text)) <= set(labels)
        for digit, letter in re.findall(r"he (\d|square) at ([A-Z]+)", step.labelled_text):
            row, column = labels[letter]
            assert f"he {digit} at row {row + 1}, column {column + 1}" in step.text


def test_past_the_budget_a_board_has_one_star_two_or_none():
    for level, stars in ("easy", 1), ("medium", 2), ("hard", None):
        rows = generate("akari", level, seed=1)[0].board.rows
        large = [row.ljust(101, "#") for row in (*rows, *[""] * (100 - len(rows)))]
        assert solve(Board("akari", large)).facts["stars"] == stars


def test_a_board_that_is_not_sound_has_no_hint():
    with pytest.raises(PuzzleError, match="no hint for this puzzle: it has more than one"):
        hint("..\n..")


def test_the_difficulty_is_the_effort_of_the_steps(puzzles):
    for puzzle in puzzles:
        efforts = [step.effort for step in explain(puzzle)]
        assert sum(efforts) == puzzle.difficulty
        assert min(efforts) > 0


def test_following_hints_finishes_a_puzzle(puzzles):
    for puzzle in puzzles:
        bulbs, dots = (), ()
        for _ in range(puzzle.board.width * puzzle.board.height):
            step = hint(puzzle, bulbs, dots)
            if step.technique == "solved":
                break
            bulbs, dots = bulbs + step.place, dots + step.close
        assert step.technique == "solved"
        assert set(bulbs) == set(puzzle.solution)


def test_a_hint_points_out_wrong_marks_first():
    puzzle = prove_and_grade(Board("akari", (".3.", "..#")))
    given = hint(puzzle, ((0, 0), (1, 0)), ((0, 2),))
    assert given.mistakes == ((0, 2), (1, 0))
    assert given.text == "The dot at row 1, column 3 is wrong, and so is one other mark."
    assert not given.place


def test_a_hint_starts_from_the_players_position():
    step = hint(prove_and_grade(Board("akari", (".3.", "..#"))), ((0, 0), (1, 1)), ())
    assert step.place == ((0, 2),)
    assert step.text == (
        "The 3 at row 1, column 2 needs one more bulb and has only one open side, "
        "so a bulb goes there."
    )


def test_the_corners_of_a_three_are_named():
    [step] = explain(".....\n.....\n..3..\n.....\n.....")[:1]
    assert step.technique == "corner_of_three"
    assert step.close == ((1, 1), (1, 3), (3, 1), (3, 3))


def test_a_what_if_shows_its_chain(puzzles):
    steps = [step for puzzle in puzzles for step in explain(puzzle) if step.technique == "what_if"]
    for step in steps:
        supposition, *chain, contradiction, conclusion = step.text.split(". ")
        assert supposition.startswith("Suppose row")
        assert 1 <= len(chain) <= 12
        assert contradiction.startswith("But then")
        assert conclusion.startswith("So ")
        assert len(step.because) >= 2
    assert steps


def test_no_step_relies_on_uniqueness():
    board = Board("akari", ("..#.", "..#1"))
    assert solve(board).status == "multiple"
    assert [step.place for step in explain(board)] == [((0, 3),)]


def test_a_board_without_a_solution_has_no_steps():
    assert explain(".2.\n..#") == []
