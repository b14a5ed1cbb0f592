import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lampwright_solver as lw
from lampwright_solver.formats.writing import render

SMALL = lw.Board("akari", (".3.", "..#"))
RIGHT, WRONG = "[[0, 0], [0, 2], [1, 1]]", "[[0, 0], [1, 1]]"
GRID = "o 3 o\n. o #"
PUZZLES = [
    *lw.generate("akari", "easy", 3, seed=1),
    *lw.generate("akari", "medium", seed=1, size=(9, 5)),
    *lw.generate("lightsout", "easy", 3, seed=1),
    *lw.generate("lightsout", "hard", 6, seed=1, stage=50),
]
each_puzzle = pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.board.id)


@each_puzzle
def test_the_prompt_shows_the_board_and_holds_no_answer(puzzle):
    prompt, board = lw.prompt(puzzle), puzzle.board
    assert "\n".join(" ".join(row) for row in board.rows) in prompt
    assert f"{board.height} rows and {board.width} columns" in prompt
    assert lw.reward(puzzle, prompt, partial=True) == 0
    assert lw.reward(puzzle, f"{json.dumps(puzzle.solution)}\n{prompt}") == 1


@each_puzzle
def test_the_solution_earns_1_as_a_list_and_as_we_print_it(puzzle):
    record = puzzle.record()
    assert lw.reward(record, json.dumps(puzzle.solution, indent=2)) == 1
    assert lw.reward(record, render(record, "text")) == 1
    assert lw.reward(record, json.dumps(puzzle.solution[1:])) == 0


@pytest.mark.parametrize(
    ("reply", "earned"),
    [
        (f"First {WRONG}, no: {RIGHT}. The bulb at [0, 2] was missing.", 1),
        (f"First {RIGHT}, no: {WRONG}.", 0),
        (f"{RIGHT} On second thought: []", 0),
        (f"{WRONG}\n{GRID}", 1),
        (f"{GRID}\n{WRONG}", 0),
        (f"{GRID}\n\no 3 .\n. o #", 0),
        (f"{GRID}\n\nThe board was:\n. 3 .\n. . #", 1),
        (f'```json\n{{"answer": {RIGHT}}}\n```', 1),
        (f"\\boxed{{{RIGHT}}}", 1),
        (r"\boxed{[[0,\,0],\ [0, 2],\; [1, 1]]}", 1),
        (RIGHT + r" No: \[ \left[ [0, 0], \quad [1, 1] \right] \]", 0),
        (f"<answer>{GRID}</answer>", 1),
        ("```\r\nO3O\r\n.O#\r\n```", 1),
        ("[(1, 1), (0, 2), (0, 0),]", 1),
        ("[[1, 1], [1, 3], [2, 2]]", 0),
        ("[[0, 0], [0, -1], [1, 1]]", 0),
        ("[[0, 0], [0, 0], [0, 2], [1, 1]]", 0),
        (f"{RIGHT} [[0, {'9' * 5000}]]", 0),
        ("[[0, 0], [0, 2], [1, 1]", 0),
        ("", 0),
        (None, 0),
    ],
    ids=lambda value: str(value)[:40],
)
def test_only_the_last_answer_counts(reply, earned):
    assert lw.reward(SMALL, reply) == earned


@pytest.mark.parametrize(
    "grid",
    ["o 2 o\n. o #", "o 3 o\n# o #", "o 3 o\n. o .", "o 3 o\n. o o", f"{GRID}\n# # #", "o3o#\n.o#"],
)
def test_a_changed_board_earns_nothing(grid):
    assert lw.reward(SMALL, f"{RIGHT}\n{grid}", partial=True) == 0


@pytest.mark.parametrize("board", [SMALL, *(p.board for p in PUZZLES)], ids=lambda board: board.id)
def test_listing_every_square_earns_nothing(board):
    every = [(r, c) for r in range(board.height) for c in range(board.width)]
    white = [(r, c) for r, c in every if board.rows[r][c] == "."]
    for squares in (every, every * 2, every * 3, white, []):
        assert lw.reward(board, json.dumps(squares), partial=True) == 0


def test_any_presses_that_clear_the_board_are_right():
    puzzle = lw.generate("lightsout", "easy", seed=1)[0]
    changes_nothing = [(0, 1), (0, 2), (1, 0), (1, 3), (2, 0), (2, 3), (3, 1), (3, 2)]
    assert lw.reward(puzzle, json.dumps([*puzzle.solution, *changes_nothing])) == 1


def test_partial_credit_rises_with_right_bulbs_and_falls_with_wrong_ones():
    solution = list(PUZZLES[0].solution)

    def credit(squares):
        return lw.reward(PUZZLES[0], json.dumps(squares), partial=True) * len(solution)

    for count in range(len(solution) + 1):
        assert credit(solution[:count]) == pytest.approx(count)
    assert credit([*solution, (0, 1)]) == pytest.approx(len(solution) - 1)
    assert credit([*solution, solution[0]]) < len(solution)


@given(
    st.lists(st.sampled_from([*"[](),-013o#. \n٣²\0", "[[0,", "1]]", GRID]) | st.text(max_size=3))
)
def test_no_reply_raises(pieces):
    for board in (SMALL, PUZZLES[4], lw.Board("akari", (".4.",))):
        assert 0 <= lw.reward(board, "".join(pieces), partial=True) <= 1


@pytest.mark.parametrize(
    ("start", "repeated"),
    [("", "["), ("[", "[0,0],"), ("[[0,0]", " "), ("[[0,0],", "\n"), ("[[", "1"), ("", "o\n")],
)
def test_a_reply_that_runs_away_is_judged(start, repeated):
    """In quadratic time, each of these would outlast the suite's timeout."""
    assert lw.reward(SMALL, start + repeated * (1_000_000 // len(repeated) // 2)) == 0


def test_a_bad_puzzle_is_still_refused():
    with pytest.raises(lw.PuzzleError, match="covers 5 of 6"):
        lw.reward("3x2:a3c", RIGHT)


def said(content, role="assistant"):
    return {"role": role, "content": content}


@pytest.mark.parametrize(
    ("reply", "earned"),
    [
        (said(RIGHT), 1),
        ([said(WRONG), said("Try again.", "user"), said(RIGHT), said(WRONG, "tool")], 1),
        ([said([{"type": "text", "text": RIGHT}, {"type": "reasoning", "text": WRONG}])], 1),
        ([said(RIGHT), said(None)], 0),
        ([said(RIGHT, "user")], 0),
        ([None, 3, said([None, {"type": "text"}])], 0),
    ],
)
def test_of_chat_messages_the_assistants_last_counts(reply, earned):
    assert lw.reward(SMALL, reply) == earned


def test_a_frames_rows_may_come_from_itertuples():
    import pandas

    frame = pandas.DataFrame([puzzle.record() for puzzle in PUZZLES])
    assert {lw.reward(row, json.dumps(row.solution)) for row in frame.itertuples()} == {1}
