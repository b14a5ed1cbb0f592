import json

import pytest

from tests.support.banks import TINY, made


@pytest.fixture
def post(client):
    def post(puzzle, attempt="one", **fields):
        client.bank.puzzles.add([puzzle])
        body = {"attempt": attempt, "answer": puzzle.solution, "time_ms": 30_000} | fields
        return client.post(f"/v1/puzzles/{puzzle.board.id}/solves", json=body)

    return post


def test_a_solve_is_stored_once(client, post):
    first, retry, changed = post(TINY), post(TINY, stage=1), post(TINY, time_ms=9000)
    assert (first.status_code, retry.status_code, changed.status_code) == (201, 200, 409)
    assert first.json == retry.json == {"faster_than": None, "solves": 1}
    assert client.get(f"/v1/puzzles/{TINY.board.id}/stats").json["solves"] == 1


def test_a_wrong_answer_gets_its_violations(client, post):
    response = post(TINY, answer=[[0, 0], [0, 2], [1, 0]])
    assert (response.status_code, response.mimetype) == (422, "application/problem+json")
    assert {tuple(each["square"]) for each in response.json["violations"]} >= {(0, 1)}
    assert response.json["violations"][0]["text"] in response.json["detail"]
    assert client.get(f"/v1/puzzles/{TINY.board.id}/stats").json["solves"] == 0


def test_stats_are_exact_and_keep_hinted_solves_out_of_the_best(client, post):
    one, other = made(2)
    assert client.get("/v1/akari/stats?level=easy").json["median_ms"] is None
    post(one, "a", time_ms=41_234)
    post(one, "b", time_ms=90_001)
    post(one, "c", time_ms=7_000, hints=2)
    post(other, "a", time_ms=20_000)
    stats = client.get(f"/v1/puzzles/{one.board.id}/stats").json
    assert (stats["solves"], stats["best_ms"], stats["median_ms"]) == (3, 41_234, 41_234)
    level = client.get("/v1/akari/stats?level=easy").json
    assert (level["solves"], level["best_ms"], level["median_ms"]) == (4, 20_000, 30_617)
    assert client.get("/v1/akari/stats?level=hard").json["solves"] == 0
    post(one, "d", time_ms=100_000)
    assert post(one, "e", time_ms=30_000).json == {"faster_than": 0.75, "solves": 5}


def test_lights_out_is_replayed_scored_and_held_to_the_stages_limit(post):
    puzzle = made(1, "lightsout")[0]
    par = len(puzzle.solution)
    assert post(puzzle).json["score"] == 280 + 36 + 28 * 4 - 2 * 30 - 8 * par
    assert post(puzzle, "wrong", answer=puzzle.solution[1:]).json["violations"]

    def padded(moves):
        return [*puzzle.solution, *[(0, 0)] * (moves - par)]

    assert post(puzzle, "last move", answer=padded(22)).status_code == 201
    assert "limit of 22" in post(puzzle, "over", answer=padded(24)).json["detail"]
    later = post(puzzle, "over", answer=padded(24), stage=2)
    assert later.json["score"] == 280 + 72 + 28 * 4 - 2 * 30 - 8 * 24


def test_each_bad_field_is_named(post):
    for fields, cause in (
        ({"time_ms": 59}, "impossible"),
        *(({"time_ms": bad}, "time_ms") for bad in (0, -1, 2**63, 900.5, "900", True, None)),
        *(({"attempt": bad}, "attempt") for bad in ("", "x" * 129, "a\0b", 7)),
        *(({"answer": bad}, "answer") for bad in ("a1", [[0]], [[-1, 0]], [[0, 2**64]], {})),
        ({"answer": [[0, 0]] * 40_001}, "at most 40000"),
        ({"answer": [[5, 5]]}, "off the 3×2 board"),
        ({"hints": -1}, "hints"),
        ({"hint": 1}, "hint"),
        ({"stage": 0}, "stage"),
        ({"stage": 2}, "not played in stages"),
    ):
        response = post(TINY, **fields)
        assert response.status_code == 422 and cause in response.json["detail"], fields


def test_a_body_is_read_as_people_send_it(client):
    client.bank.puzzles.add([TINY])
    text = json.dumps({"attempt": "'é;--", "answer": TINY.solution, "time_ms": 900.0})
    statuses = [
        client.post(
            f"/v1/puzzles/{TINY.board.id}/solves",
            data=text.encode(encoding),
            content_type="application/x-www-form-urlencoded",
        ).status_code
        for encoding in ("utf-8", "utf-8-sig", "utf-16")
    ]
    assert statuses == [201, 200, 200]
