import json

from lampwright_solver import Board, check, solve


def test_published_boards_have_their_par(shared_data):
    records = [json.loads(line) for line in (shared_data / "lightsoff.jsonl").open()]
    assert len(records) == 206
    for record in records:
        verdict = solve(Board("lightsout", tuple(record["rows"])))
        assert verdict.facts["par"] == record["par"]
        assert verdict.status == ("unsolvable" if record["par"] is None else "solvable")
        assert record["par"] is None or not check(verdict.board, verdict.solution)
