"""The routes that work on what a client sends, and store nothing."""

from contextlib import suppress
from itertools import product

import pytest
from pydantic import ValidationError

import lampwright_solver
from lampwright.api.children import Children
from lampwright.api.inputs import Spec
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import PuzzleError
from tests.support.banks import made


def test_solve_takes_a_game_and_symbols_and_refuses_to_guess(client):
    coded = {"puzzle": "-1 3 -1\n-1 -1 5", "symbols": "white=-1,black=5"}
    assert client.post("/v1/solve", json=coded).json["rows"] == [".3.", "..#"]
    assert client.post("/v1/solve", json={"puzzle": "x-x\n---\nx-x"}).status_code == 422
    for game in ("akari", "lightsout"):
        verdict = client.post("/v1/solve", json={"puzzle": "010\n111\n010", "game": game}).json
        assert verdict["game"] == game and "warnings" not in verdict
    for bad, cause in (({"game": "chess"}, "not a game"), ({"symbols": "red=1"}, "red")):
        response = client.post("/v1/solve", json=coded | bad)
        assert response.status_code == 422 and cause in response.json["detail"]


def test_solve_gives_stars_or_counts_a_drafts_solutions(client):
    assert client.post("/v1/solve", json={"puzzle": "3x2:a3cB"}).json["stars"] == 1
    draft = client.post("/v1/solve", json={"puzzle": "..\n.."}).json
    assert (draft["solutions"], len(draft["ambiguous"])) == (2, 4)


def test_solve_carries_a_title_and_an_author(client):
    record = '{"rows": [".3.", "..#"], "title": "Tiny", "author": "Us"}'
    verdict = client.post("/v1/solve", json={"puzzle": record}).json
    assert (verdict["title"], verdict["author"]) == ("Tiny", "Us")


@pytest.mark.parametrize("game", ["akari", "lightsout"])
def test_a_sent_puzzle_gets_the_hint_of_a_banked_one(client, game):
    puzzle = client.bank.puzzles.add(made(1, game, "hard"))[0]
    position = {"answer": puzzle.solution[:2]}
    sent = {"puzzle": "\n".join(puzzle.board.rows), "game": game} | position
    banked = client.post(f"/v1/puzzles/{puzzle.board.id}/hint", json=position)
    assert banked.status_code == 200 and client.post("/v1/hint", json=sent).json == banked.json


def test_a_draft_gets_no_hint(client):
    response = client.post("/v1/hint", json={"puzzle": "..\n.."})
    assert response.status_code == 422 and "more than one solution" in response.json["detail"]


@pytest.mark.parametrize("game", ["akari", "lightsout"])
def test_generate_makes_what_the_library_makes_and_stores_nothing(client, game):
    order = {"game": game, "level": "easy", "size": "6x5", "count": 3, "seed": 7, "steps": True}
    records = client.post("/v1/generate", json=order).json["puzzles"]
    expected = lampwright_solver.generate(game, "easy", 3, seed=7, size=(6, 5))
    for record, puzzle in zip(records, expected, strict=True):
        assert sum(step["effort"] for step in record.pop("steps")) == puzzle.difficulty
        assert record == puzzle.record()
    assert not list(client.bank.puzzles.stream())


def test_generate_takes_stars_and_walls(client):
    walls = ["#.....#", *["?" * 7] * 5, "#.....#"]
    order = {"stars": 2, "walls": walls, "seed": 1}
    (record,) = client.post("/v1/generate", json=order).json["puzzles"]
    assert (record["stars"], record["style"], record["level"]) == (2, "crafted", None)
    assert [square == "." for square in record["rows"][0]] == [False, *[True] * 5, False]


def test_repair_makes_a_draft_unique_and_leaves_a_sound_board_alone(client):
    repaired = client.post("/v1/repair", json={"puzzle": ".4.\n..#"}).json
    assert [(each["square"], each["from"]) for each in repaired["changes"]] == [([0, 1], "4")]
    again = {"puzzle": "\n".join(repaired["rows"])}
    assert client.post("/v1/solve", json=again).json["status"] == "unique"
    assert client.post("/v1/repair", json=again).json == repaired | {"changes": []}


def test_without_a_seed_each_order_is_new(client):
    one, other = (client.post("/v1/generate", json={}).json["puzzles"] for _ in range(2))
    assert len(one) == 1 and one != other


def test_an_order_past_a_limit_names_the_limit(client_with):
    client = client_with(solve_max_side=20)
    for order, cause in (
        ({"size": "21x5"}, "limit of 20×20"),
        ({"count": 101}, "100"),
        ({"seed": 2**63}, "seed"),
        ({"size": "big"}, "not a size"),
        ({"size": {}}, "size"),
        ({"stars": 6}, "stars"),
        ({"stars": 2, "level": "easy"}, "stars"),
        ({"walls": ["?" * 21] * 21}, "limit of 20×20"),
        ({"walls": []}, "walls"),
        ({"sise": "9x9"}, "sise"),
        ({"game": "lightsout", "black": 20}, "takes no black"),
    ):
        response = client.post("/v1/generate", json=order)
        assert response.status_code == 422 and cause in response.json["detail"], order
    slow = {"level": "hard", "size": "50x50", "count": 100}
    response = client_with(solve_seconds=0.05).post("/v1/generate", json=slow)
    assert response.status_code == 422 and "0.05 s; ask for fewer" in response.json["detail"]


def test_no_kind_of_value_in_an_order_is_a_server_error():
    odd = [True, -1, 1.5, 10**30, "", "\0", {}, {"a": 1}, [], [[]], [None, None], [1, "2"], [{}]]
    for game, name, value in product(GAMES, Spec.model_fields, odd):
        with suppress(ValidationError, PuzzleError):
            assert make_spec(game, **Spec(**{name: value}).options()).game == game


def test_a_large_daily_is_made_and_played_while_orders_fill_every_place(clock, client):
    clock("2030-03-16T12:00Z")
    busy = client.application.extensions["lampwright"].guest_children = Children(seconds=60)
    while busy._places.acquire(blocking=False):
        pass
    assert client.post("/v1/generate", json={}).status_code == 503
    saturday = client.get("/v1/series/weekly/daily").json
    assert saturday["width"] == 17
    assert client.post(f"/v1/puzzles/{saturday['id']}/hint", json={}).status_code == 200


def test_each_puzzle_of_an_order_counts_towards_the_rate_limit(client_with):
    client = client_with(rate_limit="5/hour")
    order = {"level": "easy", "count": 3}
    assert [client.post("/v1/generate", json=order).status_code for _ in range(2)] == [200, 429]


@pytest.mark.parametrize("route", ["solve", "hint", "repair"])
def test_a_records_rows_can_be_sent_back_as_they_came(client, route):
    as_rows = client.post(f"/v1/{route}", json={"puzzle": [".3.", "..#"]})
    as_text = client.post(f"/v1/{route}", json={"puzzle": ".3.\n..#"})
    assert as_rows.status_code == 200 and as_rows.json == as_text.json
    assert client.post(f"/v1/{route}", json={"puzzle": [".3.", 5]}).status_code == 422


def test_advice_names_the_bodys_fields_and_no_flags(client):
    doubt = client.post("/v1/solve", json={"puzzle": "---\n-x-\n---"}).json["detail"]
    refusal = client.post("/v1/solve", json={"puzzle": "no board here"}).json["detail"]
    assert "`game`" in doubt and "`symbols`" in refusal and "--" not in doubt + refusal


def test_an_unknown_field_is_told_what_would_be_right(client):
    def refusal(**extra):
        return client.post("/v1/hint", json={"puzzle": "3x2:a3cB"} | extra).json["detail"]

    assert refusal(bulbs=[]) == (
        "bulbs: no such field (there are answer, dots, puzzle, game, symbols)"
    )
    assert refusal(language="de") == "language: belongs in the URL, as ?language="
