import json
from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lampwright_solver as lw
from lampwright_solver.formats.writing import render
from lampwright_solver.prompting import outcome_of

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
        (WRONG + r" No: \[\[0, 0\], \[0, 2\], \[1, 1\]\]", 1),
        (RIGHT + r" No: \[\[0, 0\], \[1, 1\]\]", 0),
        (r"\[\[0, 0], \[0, 2], \[1, 1]]", 1),
        (r"\[\[0, 0\], \[0, 2\], \[1, 1\], \[1,", 0),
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
        (float("nan"), 0),
        (
            f"{RIGHT}\n\nExplanation:\n1. [0, 0] lights a column.\n2. [0, 2] lights itself.",
            1,
        ),
        (f"{WRONG}\n\nAfter a check:\n- (0, 0) left\n- (0, 2) right\n- (1, 1) below", 1),
    ],
    ids=lambda value: str(value)[:40],
)
def test_only_the_last_answer_counts(reply, earned):
    assert lw.reward(SMALL, reply) == earned


FORMS = [
    "[[0,0],[0,2],[1,1]]",
    "(0,0), (0,2), (1,1)",
    "((0, 0), (0, 2), (1, 1))",
    "{(0, 0), (0, 2), (1, 1)}",
    r"\{(0, 0), (0, 2), (1, 1)\}",
    "The bulbs are at (0, 0), (0, 2) and (1, 1).",
    "**(0,0)**, **(0,2)**, and **(1,1)**",
    r"$(0,0)$, \((0,2)\) \text{ and } (1,1)",
    "[0, 0]\n[0, 2]\n[1, 1]",
    "0,0\n0,2\n1,1",
    "[\n  [0, 0],  // left of (0, 1)\n  [0, 2],  # right\n  /* below */ [1, 1]\n]",
    "- (0, 0): left of the 3\n- (0, 2): right of it\n- (1, 1): below it",
    "1. Bulb at [0, 0]\n\n2. Bulb at [0, 2]\n\n3. Bulb at [1, 1]",
    "* Row 0, Column 0\n* Row 0, Column 2\n* Row 1, Column 1",
    "- Row 0: (0,0), (0,2)\n- Row 1: (1,1)",
    "(0,0) (left), (0,2) (right), (1,1) (below)",
    "r0c0 r0c2 r1c1",
    "[[0 0]\n [0 2]\n [1 1]]",
    "array([[0, 0],\n       [0, 2],\n       [1, 1]])",
    "| Row | Column |\n|---|---|\n| 0 | 0 |\n| 0 | 2 |\n| 1 | 1 |",
    "|Bulb|**Col**|**Row**|Why|\n|-|:-:|-|-|\n|1|0|0|left|\n|2|2|0|right|\n|3|1|1|below|",
    '[{"row": 0, "col": 0}, {"column": 2, "row": 0}, {"row": 1, "col": 1, "why": "the 3"}]',
    "[{'r': 0, 'c': 0}, {'r': 0, 'c': 2}, {'r': 1, 'c': 1}]",
    '[["0", "0"], ["0", "2"], ["1", "1"]]',
    "［［0，0］，［0，2］，［1，1］］",  # noqa: RUF001
    f'{{"bulbs": {RIGHT}, "conflicts": [], "unlit": [[1, 0]]}}',
    f'{{"solution": {RIGHT}, "reasoning": "I tried \\"{WRONG}\\""}}',
    f"```json\n{RIGHT}\n```",
    GRID,
]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_wherever_it_stands(form):
    for reply in [
        form,
        f"Not {WRONG}, but:\n\n{form}",
        f"<think>{WRONG}</think>{form}\n\nI hope that this helps!",
        f"<answer>{form}</answer> I rejected [[1,0]].",
        f"{WRONG}\n\\boxed{{{form}}}\nand not {WRONG}",
        f"{WRONG}\n**Final answer:**\n{form}",
    ]:
        assert lw.reward(SMALL, reply) == 1, reply
    assert lw.reward(SMALL, f"<think>{form}</think>I cannot solve this.", partial=True) == 0


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("<think>maybe J but wait", "unreadable"),
        ("<think><answer>J</answer></think>", "unreadable"),
        ("J</think>I give up.", "unreadable"),
        ("W</think>J<THINK>W</THINK>", "right"),
        ("[THINK]J[/THINK]No idea.", "unreadable"),
        ("<|channel|>analysis<|message|>J<|end|>", "unreadable"),
        ("<|channel|>analysis<|message|>W<|end|><|channel|>final<|message|>J", "right"),
        ('{"reasoning": "maybe J", "answer": null}', "unreadable"),
        ("<answer>[[0,0]]</answer> or maybe J", "wrong"),
        ("<answer>J</answer><answer>W</answer>", "wrong"),
        ("In <answer> tags: <answer>J", "right"),
        ("<answer>\\boxed{J}</answer>", "right"),
        (f"<answer>J\n{GRID}</answer>", "right"),
        ("<answer>W or J</answer>", "unreadable"),
        ("<answer>J or W</answer>", "unreadable"),
        ("J <answer>none</answer>", "unreadable"),
        ("J \\boxed{(0,0)}", "wrong"),
        ("J \\boxed{(0,0),(0,2),(1,1)", "unreadable"),
        ("\\boxed{J} No. Final answer: W", "wrong"),
        ("Answer: J. I rejected W.", "right"),
        ("So the answer is J, and not W.", "right"),
        ("Answer: let me try W. No, J.", "right"),
        ("J\nFinal answer: I cannot tell.", "unreadable"),
        ("J\nThe answer is unique.", "right"),
        ("J No: [[0, 0], [1,", "unreadable"),
        ("J No: [[0,", "unreadable"),
        ("J No: [[0, 0], [a, b], [0, 2], [1, 1]]", "unreadable"),
        ('J No: [{"x": 0, "y": 0}]', "unreadable"),
        ("J No: (0,0), (1,1).", "wrong"),
        ("J No:\n- (0,0) left\n- (1,1) below\nDone.", "wrong"),
        ("J\no 3 o", "right"),
        ("J\n| row | col 0 | col 1 |\n|-|-|-|\n| 0 | . | 3 |\n| 1 | . | . |", "right"),
        ("J No:\n| row | col |\n|-|-|\n| 0 | 0 |\n| 1 | 1 |", "wrong"),
        ("J\nCheck: (0,0) and (0,2) do not see each other.", "right"),
        ("J\n- (0,1) has its three\n- (1,2) is black", "right"),
        ("J I rejected (1,0).", "right"),
        ("Let me look at (0,0).", "unreadable"),
        ("[[7, 7]]", "wrong"),
    ],
)
def test_which_answer_is_judged(reply, outcome):
    assert outcome_of(SMALL, reply.replace("J", RIGHT).replace("W", WRONG)) == outcome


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


def test_lights_outs_partial_credit_is_measured_to_the_nearest_solution():
    board = lw.Board("lightsout", ("1100", "1000", "0001", "0011"))
    quiet = {(0, 1), (0, 2), (1, 0), (1, 3), (2, 0), (2, 3), (3, 1), (3, 2)}
    shortest = {(0, 0), (3, 3)}
    for solution in shortest, shortest ^ quiet:
        for square in product(range(4), repeat=2):
            assert lw.reward(board, str(sorted(solution ^ {square})), partial=True) == 0.5
    assert lw.reward(board, str(sorted(quiet)), partial=True) == 0


def test_partial_credit_rises_with_right_bulbs_and_falls_with_wrong_ones():
    solution = list(PUZZLES[0].solution)

    def credit(squares):
        return lw.reward(PUZZLES[0], json.dumps(squares), partial=True) * len(solution)

    for count in range(len(solution) + 1):
        assert credit(solution[:count]) == pytest.approx(count)
    spare = next(square for square in product(range(2), repeat=2) if square not in solution)
    assert credit([*solution, spare]) == pytest.approx(len(solution) - 1)
    assert credit([*solution, solution[0]]) < len(solution)


PIECES = ["<answer>", "</think>", "\\boxed{", "}", "answer:", "(0,0)", "row 1 col 2", "- ", '"a":']


@given(
    st.lists(
        st.sampled_from([*"[](),-013o#. \n٣²\0", "[[0,", "1]]", GRID, *PIECES])
        | st.text(max_size=3)
    )
)
def test_no_reply_raises(pieces):
    for board in (SMALL, PUZZLES[4], lw.Board("akari", (".4.",))):
        assert 0 <= lw.reward(board, "".join(pieces), partial=True) <= 1


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        *[("[", "[0,0],"), ("[[0,0]", " "), ("[[0,0],", "\n"), ("[[", "1"), ("(0,0)", ",")],
        *[("|row|col|\n", "|0|0|\n"), ("|row|col" + "|" * 50_000, "\n|")],
        *[
            ("", piece)
            for piece in ["[", "o\n", "[#", "#[\n", "[/*", "- (0,0) [\n", ". ", "\\text{", "\\["]
        ],
        *[("", piece) for piece in ["\\boxed{", "<answer>", "<think>", "answer:\n", '"thought":"']],
    ],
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
        (SimpleNamespace(role="assistant", content=RIGHT), 1),
        (said([SimpleNamespace(type="output_text", text=RIGHT)]), 1),
        ([{"type": "reasoning", "summary": []}, said([{"type": "output_text", "text": RIGHT}])], 1),
        ({"type": "output_text", "text": RIGHT}, 1),
    ],
)
def test_of_chat_messages_the_assistants_last_counts(reply, earned):
    assert lw.reward(SMALL, reply) == earned


@pytest.mark.parametrize(
    "reply",
    [3, RIGHT.encode(), [RIGHT], json.loads(RIGHT), {"text": RIGHT}, said(3), said(RIGHT, "model")],
)
def test_a_reply_of_an_unknown_type_raises(reply):
    with pytest.raises(lw.PuzzleError, match="role"):
        lw.reward(SMALL, reply)


def test_a_frames_rows_may_come_from_itertuples():
    import pandas

    frame = pandas.DataFrame([puzzle.record() for puzzle in PUZZLES])
    assert {lw.reward(row, json.dumps(row.solution)) for row in frame.itertuples()} == {1}
