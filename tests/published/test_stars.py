"""Stars and steps on published puzzles."""

import json
from collections import Counter

from lampwright_solver import Board, explain, solve
from tests.support.replay import STARS_OF, Replay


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
            assert len(step.text) <= 320 or STARS_OF[step.technique] == 5
            at.play(step.place, step.close)
        assert max(STARS_OF[step.technique] for step in steps) == stars[id]
        two_clues.update(step.technique for step in steps if STARS_OF[step.technique] == 3)
    assert two_clues["two_clues"] <= 0.2 * two_clues.total()
