import json

import pytest

from lampwright.bank.admin.audit import audit_tables
from tests.support.banks import TINY, made
from tests.support.people import Person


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


def figures(client, puzzle):
    """Of a puzzle that is alone on its shelf, so that both must agree."""
    stats = client.get(f"/v1/puzzles/{puzzle.board.id}/stats").json
    assert client.get("/v1/akari/stats?level=easy").json == stats
    assert audit_tables(client.bank) == []
    return [stats[name] for name in ("solves", "timed_solves", "best_ms", "median_ms")]


def test_a_time_that_no_hand_could_reach_is_in_no_figure_or_table(client, post):
    [puzzle], machine = made(1), Person(client, "Machine")
    reachable = 500 + 150 * len(puzzle.solution)
    for attempt in range(20):
        assert post(puzzle, str(attempt), time_ms=460).json["faster_than"] is None
    machine.solve(puzzle, reachable - 1)
    assert figures(client, puzzle) == [21, 0, None, None]
    assert machine.get(f"{machine.start_group()}/table?puzzle={puzzle.board.id}")["table"] == []
    post(puzzle, "a hand's", time_ms=reachable)
    assert figures(client, puzzle) == [22, 1, reachable, reachable]


def test_replays_move_no_figure_even_after_their_player_has_gone(client, post):
    [puzzle], ada = made(1), Person(client, "Ada")
    ada.solve(puzzle, 70_000)
    for seconds in 30, 40, 50, 60:
        post(puzzle, str(seconds), time_ms=seconds * 1000)
    assert {ada.solve(puzzle, 35_000).json["faster_than"] for _ in range(3)} == {0.8}
    ada.solve(puzzle, 9000)
    assert post(puzzle, "40", time_ms=40_000).json == {"faster_than": 0.75, "solves": 9}
    assert figures(client, puzzle) == [9, 5, 30_000, 50_000]
    ada.send("DELETE", "/v1/me")
    assert figures(client, puzzle) == [9, 5, 30_000, 50_000]


def test_a_claim_shows_a_solve_to_be_a_replay(client, post, clock):
    [puzzle], ada = made(1), Person(client, "Ada")
    post(puzzle, "first", time_ms=80_000)
    clock("2030-03-10T10:00:00Z")
    ada.solve(puzzle, 20_000)
    clock("2030-03-10T11:00:00Z")
    post(puzzle, "third", time_ms=9000)
    assert figures(client, puzzle) == [3, 3, 9000, 20_000]
    ada.claim(puzzle, "third")
    assert figures(client, puzzle) == [3, 2, 20_000, 50_000]
    ada.claim(puzzle, "first")
    assert figures(client, puzzle) == [3, 1, 80_000, 80_000]
