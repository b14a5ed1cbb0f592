"""Stars and steps on published puzzles."""

import json
from collections import Counter

from lampwright_solver import Board, explain, solve
from tests.support.replay import Replay, stars_of


def test_stars_agree_and_named_shapes_cover_most_two_clue_steps(shared_data):
    stars = json.loads((shared_data / "janko-stars.json").read_text())
    records = map(json.loads, (shared_data / "janko.jsonl").read_text("utf-8").splitlines())
    boards = {record["id"]: Board("akari", tuple(record["rows"])) for record in records}
    assert {id: solve(boards[id]).facts["stars"] for id in stars} == stars
    assert len(stars) == 848

    two_clues = Counter()
    for id in (id for id in stars if stars[id] >= 3):
        at, steps = Replay(boards[id].rows), explain(boards[id])
        for step in steps:
            at.check(step)
            assert len(step.text) <= 320 or stars_of(step) == 5
            at.play(step.place, step.close)
        assert max(stars_of(step) for step in steps) == stars[id]
        two_clues.update(step.technique for step in steps if stars_of(step) == 3)
    assert two_clues["two_clues"] <= 0.2 * two_clues.total()


def test_half_of_the_five_star_boards_need_no_trial(shared_data):
    lines = (shared_data / "puzzlink.jsonl").read_text("utf-8").splitlines()
    boards = [Board("akari", tuple(json.loads(line)["rows"])) for line in lines]
    needs_trial = []
    for board in (board for board in boards if board.width == board.height == 10):
        if solve(board).facts["stars"] == 5:
            at, steps = Replay(board.rows), explain(board)
            for step in steps:
                at.check(step)
                at.play(step.place, step.close)
            needs_trial.append(any(step.technique in ("what_if", "search") for step in steps))
    assert len(needs_trial) == 26
    assert sum(needs_trial) <= 13
