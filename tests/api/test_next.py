"""`next` by size and stars, with a token, and within an address's share."""

import pytest

from lampwright.api import rate_limit
from tests.support.banks import made

NEXT = "/v1/lightsout/next?level=hard"


def join(client):
    token = client.post("/v1/players", json={"name": "Ada"}).json["token"]
    return {"Authorization": f"Bearer {token}"}


def test_a_size_and_stars_have_puzzles_times_and_a_comparison(client):
    receipts, ids = [], set()
    for seconds in range(60, 10, -10):
        token = join(client)
        puzzle = client.get("/v1/akari/next?size=6x5&stars=2", headers=token).json
        ids.add(puzzle["id"])
        answer = client.get(f"/v1/puzzles/{puzzle['id']}/solution").json["solution"]
        solve = {"attempt": str(seconds), "answer": answer, "time_ms": seconds * 1000}
        receipts.append(
            client.post(f"/v1/puzzles/{puzzle['id']}/solves", json=solve, headers=token)
        )
    assert [puzzle[name] for name in ("width", "height", "stars", "level")] == [6, 5, 2, None]
    assert len(ids) == 1 and receipts[-1].json["faster_than"] == 1
    stats = client.get("/v1/akari/stats?size=6×5&stars=2").json
    assert (stats["solves"], stats["median_ms"], stats["players"]["solves"]) == (5, 40_000, 5)
    assert client.get("/v1/akari/stats?size=5x6&stars=2").json["solves"] == 0
    assert 'lampwright_solves_total{game="akari",level="none"} 5' in client.get("/metrics").text


@pytest.mark.parametrize("route", ["next", "stats"])
def test_what_names_no_shelf_is_refused_with_the_cause(client, route):
    for game, query, cause in (
        ("akari", "size=7x7", "give stars"),
        ("akari", "level=easy&stars=1", "only one"),
        ("akari", "stars=2-4", "stars"),
        ("akari", "stars=6", "stars"),
        ("akari", "stars=1&size=big", "not a size"),
        ("akari", "stars=1&size=3x3", "from 4×4"),
        ("lightsout", "stars=1", "only by level"),
        ("lightsout", "size=5x5", "only by level"),
    ):
        reply = client.get(f"/v1/{game}/{route}?{query}")
        assert reply.status_code == 422 and cause in reply.json["detail"], query
    assert "limit of 50×50" in client.get("/v1/akari/next?stars=1&size=51").json["detail"]
    assert not any(shelf.puzzles for shelf in client.bank.shelves())


def test_an_impossible_shelf_is_refused_again_without_a_try(client, client_with):
    first = client.get("/v1/akari/next?size=4x4&stars=5")
    other = client_with()
    other.application.extensions["lampwright"].makers = None
    again = other.get("/v1/akari/next?size=4x4&stars=5")
    assert (first.status_code, again.json) == (422, first.json)


def test_a_wrong_token_is_refused_and_an_editors_key_is_no_token(client, editor):
    assert client.get(NEXT, headers={"Authorization": "Bearer nobody"}).status_code == 401
    assert editor.get(NEXT).json["id"] != editor.get(NEXT).json["id"]
    assert "token" in client.get(f"{NEXT}&attempt=a").json["detail"]


def test_a_retry_loses_nothing_and_the_export_shows_it(client):
    client.bank.puzzles.add(made(2, "lightsout", "hard"))
    token = join(client)
    first, again = (client.get(f"{NEXT}&attempt=a", headers=token).json for _ in range(2))
    [bookmark] = client.get("/v1/me/export", headers=token).json["bookmarks"]
    assert first == again and bookmark["attempts"] == {"a": first["id"]}
    assert (bookmark["game"], bookmark["level"], bookmark["stage"]) == ("lightsout", "hard", 1)


def test_past_its_share_an_address_adds_nothing_to_the_bank(client_with, monkeypatch):
    monkeypatch.setattr(rate_limit, "FEWEST_PUZZLES_A_DAY", 3)
    client = client_with(rate_limit="1000/minute", ceiling=8)
    [linked, *stock] = made(6, "lightsout", "hard")
    client.bank.puzzles.add([linked], reserved=True)
    client.bank.puzzles.add(stock)
    ids = [puzzle.board.id for puzzle in stock]
    # What another player has had costs nothing.
    for token in join(client), join(client):
        assert [client.get(NEXT, headers=token).json["id"] for _ in range(2)] == ids[:2]
    assert client.get(NEXT, headers=token).json["id"] == ids[2]

    refused = client.get(NEXT, headers=token)
    assert refused.status_code == 429 and "new puzzles" in refused.json["detail"]
    assert {client.get(NEXT).json["id"] for _ in range(6)} <= set(ids[:3])
    assert client.get("/v1/akari/next?size=9x9&stars=1").status_code == 429
    assert client.get(NEXT, environ_base={"REMOTE_ADDR": "192.0.2.1"}).json["id"] == ids[3]
