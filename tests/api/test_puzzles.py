from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from lampwright_solver.games import GAMES
from tests.support.banks import made


@pytest.mark.parametrize("game", GAMES)
def test_next_is_new_each_time_and_its_hints_lead_to_a_right_answer(client, game):
    first, second = (client.get(f"/v1/{game}/next?level=hard") for _ in range(2))
    assert first.json["id"] != second.json["id"]
    assert first.headers["Cache-Control"] == "no-store"
    path, answer, dots = f"/v1/puzzles/{first.json['id']}", [], []
    for _ in range(200):
        hint = client.post(f"{path}/hint", json={"answer": answer, "dots": dots}).json
        if hint["technique"] == "solved":
            break
        answer, dots = answer + hint["place"], dots + hint["close"]
    solution = client.get(f"{path}/solution").json
    assert sorted(answer) == solution["solution"]
    assert sum(step["effort"] for step in solution["steps"]) == first.json["difficulty"]


def test_a_hint_points_out_a_mistake_first(client):
    puzzle = client.bank.puzzles.add(made(1))[0]
    bulb = list(puzzle.solution[0])
    hint = client.post(f"/v1/puzzles/{puzzle.board.id}/hint", json={"dots": [bulb]}).json
    assert (hint["technique"], hint["mistakes"]) == ("mistake", [bulb])


def test_next_sets_the_stage_and_its_move_limit(client):
    record = client.get("/v1/lightsout/next?level=easy&stage=3").json
    assert (record["stage"], record["move_limit"], record["width"]) == (3, 26, 4)


@pytest.mark.parametrize("size", [None, (14, 11)], ids=["in the worker", "in a child"])
def test_pictures_solution_and_hint_of_a_small_and_a_large_board(client, size):
    puzzle = client.bank.puzzles.add(made(1, size=size))[0]
    path = f"/v1/puzzles/{puzzle.board.id}"
    svg, png = client.get(f"{path}.svg"), client.get(f"{path}.png")
    assert (svg.mimetype, png.mimetype) == ("image/svg+xml", "image/png")
    assert ElementTree.fromstring(svg.data).tag.endswith("svg")
    assert Image.open(BytesIO(png.data)).format == "PNG"
    for kind, bare in (("svg", svg), ("png", png)):
        held = {"If-None-Match": bare.headers["ETag"]}
        assert client.get(f"{path}.{kind}?solution=0", headers=held).status_code == 304
        assert client.get(f"{path}.{kind}?solution=1", headers=held).status_code == 200
    steps = client.get(f"{path}/solution").json["steps"]
    hint = client.post(f"{path}/hint", json={}).json
    for field in ("text", "nudge", "look", "labels", "labelled_text"):
        assert hint[field] and hint[field] == steps[0][field]
    assert "off the" in client.post(f"{path}/hint", json={"answer": [[50, 0]]}).json["detail"]


def test_a_solution_is_given_even_when_its_steps_take_too_long(client_with):
    client = client_with(solve_seconds=1e-9)
    puzzle = client.bank.puzzles.add(made(1, level="hard", size=(40, 40)))[0]
    response = client.get(f"/v1/puzzles/{puzzle.board.id}/solution")
    assert response.json == {"solution": list(map(list, puzzle.solution)), "steps": None}
    assert response.headers["Cache-Control"] == "no-store"


def test_solve_gives_each_verdict_and_stores_nothing(client):
    for text, status in (
        ("3x2:a3cB", "unique"),
        ("https://puzz.link/p?akari/3/2/gdg./", "unique"),
        ("\ufeff..\r\n..\r\n", "multiple"),
        ("4.\n..", "unsolvable"),
        ("010\n111\n010", "solvable"),
    ):
        verdict = client.post("/v1/solve", json={"puzzle": text}).json
        assert verdict["status"] == status
        assert ("other_solution" in verdict) == (status == "multiple")
        assert ("grade" in verdict) == (status == "unique")
    assert not list(client.bank.puzzles.stream())


def test_solve_has_its_own_size_limit(client_with):
    response = client_with(solve_max_side=2).post("/v1/solve", json={"puzzle": "3x2:a3cB"})
    assert response.status_code == 422 and "2×2" in response.json["detail"]
