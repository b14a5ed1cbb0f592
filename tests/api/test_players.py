import json

import pytest

from lampwright.api.people.models import MAX_PROGRESS_BYTES
from lampwright.bank import tables
from lampwright.bank.people import owning
from tests.support.banks import TINY, made, march
from tests.support.people import Person, players_figures

CHOSEN = "lwp_" + "c" * 43


@pytest.fixture
def ada(client):
    return Person(client, "Ada")


def everything_in(bank):
    with bank.database.reading() as connection:
        return str([connection.execute(t.select()).all() for t in tables.metadata.sorted_tables])


def test_a_player_is_a_name_and_a_token_that_is_not_stored(client, clock):
    ada = Person(client, "Ada")
    assert ada.get("/v1/me") == {
        "id": ada.id,
        "name": "Ada",
        "external_id": None,
        "created_at": "2030-03-10T09:00:00.000Z",
        "solves": 0,
        "skill": {"akari": None, "lightsout": None},
    }
    assert ada.token[4:] not in everything_in(client.bank)
    first, retry = (client.post("/v1/players", json={"name": "B", "token": CHOSEN}) for _ in "12")
    assert (first.status_code, retry.status_code) == (201, 200) and first.json == retry.json
    assert first.headers["Cache-Control"] == "no-store" and "Set-Cookie" not in first.headers
    assert client.post("/v1/players", json={"name": "B", "token": "weak"}).status_code == 422


def test_a_name_is_one_visible_line_of_text(ada):
    for given, kept in (
        *((name, name) for name in ("<b>'; --", "=1+1", "あかり", "👩\u200d🚀", "x" * 30)),
        ("  Rene\u0301e \n L ", "Renée L"),
    ):
        assert ada.send("PATCH", "/v1/me", name=given).json["name"] == kept
        assert ada.get("/v1/me")["name"] == kept
    for bad in ("", " ", "x" * 31, "a\0b", "a\u202eb", "\u200b", "\u3164", 7, None):
        for reply in ada.send("PATCH", "/v1/me", name=bad), ada.post("/v1/players", name=bad):
            assert reply.status_code == 422 and reply.json["detail"].startswith("name")


def test_the_document_states_the_true_limits_of_names(ada):
    schemas = ada.get("/openapi.json")["components"]["schemas"]
    for model, path in ("NewPlayer", "/v1/players"), ("GroupEdit", "/v1/groups"):
        stated = schemas[model]["properties"]["name"]
        least, most = stated["minLength"], stated["maxLength"]
        replies = [ada.post(path, name="x" * n) for n in (least - 1, least, most, most + 1)]
        assert [reply.status_code for reply in replies] == [422, 201, 201, 422]


def site_with_key(client, name):
    site = Person(client)
    site.token = client.bank.keys.create(name, sign_in=True)
    return site


def test_a_sites_tokens_end_with_its_key(client, ada):
    def device_of(site):
        device = Person(client)
        device.token = site.post("/v1/editor/players", external_id="17", name="Bob").json["token"]
        return device

    old = site_with_key(client, "old")
    replaced = device_of(old)
    replaced.token = replaced.post("/v1/me/token").json["token"]
    plain, renewed = device_of(old), device_of(site_with_key(client, "new"))
    bob = replaced.get("/v1/me")
    client.bank.keys.revoke("old")
    site_with_key(client, "old")
    for device in plain, replaced:
        assert device.send("GET", "/v1/me/export").status_code == 401
        assert device.send("DELETE", "/v1/me").status_code == 401
        assert ada.post("/v1/players", name="Eve", token=device.token).status_code == 409
    assert renewed.get("/v1/me") == bob and ada.get("/v1/me")["id"] == ada.id


def test_a_site_has_one_player_for_each_user_on_many_devices(client, clock):
    body, site = {"external_id": "user 17", "name": "Ada"}, site_with_key(client, "site")
    assert client.post("/v1/editor/players", json=body).status_code == 401
    replies = [site.post("/v1/editor/players", **body) for _ in range(21)]
    assert [reply.status_code for reply in replies] == [201] + [200] * 20
    assert len({reply.json["id"] for reply in replies}) == 1
    device, statuses = Person(client), []
    for reply in replies:
        device.token = reply.json["token"]
        statuses.append(device.send("GET", "/v1/me").status_code)
    assert statuses == [401] + [200] * 20 and device.get("/v1/me")["external_id"] == "user 17"
    assert device.post("/v1/editor/players", **body).status_code == 401
    device.send("DELETE", "/v1/me")
    assert site.post("/v1/editor/players", **body).json["id"] != replies[0].json["id"]


def test_a_replaced_token_stops_working_on_every_worker(ada, client_with):
    stolen, bob = Person(client_with()), Person(ada.client, "Bob")
    stolen.token = ada.token
    assert stolen.get("/v1/me")["id"] == ada.id
    ada.token = ada.post("/v1/me/token").json["token"]
    assert stolen.send("GET", "/v1/me").status_code == 401
    assert ada.post("/v1/me/token", token=bob.token).status_code == 409
    assert ada.post("/v1/me/token", token=CHOSEN).status_code == 200
    ada.token = CHOSEN
    assert (ada.get("/v1/me")["id"], bob.get("/v1/me")["id"]) == (ada.id, bob.id)


def test_making_players_is_limited(client_with):
    client = client_with(rate_limit="100/minute", player_rate_limit="2/day", max_players=3)

    def make(address):
        return client.post("/v1/players", json={"name": "A"}, environ_base={"REMOTE_ADDR": address})

    replies = [make(f"192.0.2.{last}") for last in (1, 1, 1, 2, 2)]
    assert [reply.status_code for reply in replies] == [201, 201, 429, 201, 503]
    assert "Retry-After" in replies[2].headers and "MAX_PLAYERS" in replies[4].json["detail"]


def test_a_solve_is_owned_once(client, ada):
    bob, nobody = Person(client, "Bob"), Person(client)
    first, retry = ada.solve(TINY, attempt="hers"), ada.solve(TINY, attempt="hers")
    assert (first.status_code, retry.status_code, retry.json["player"]) == (201, 200, ada.id)
    assert bob.solve(TINY, attempt="hers").status_code == 409
    assert nobody.solve(TINY, attempt="hers").json == {"faster_than": None, "solves": 1}
    for attempt in "ab":
        nobody.solve(TINY, attempt=attempt)
    assert bob.claim(TINY, "a", "a", "hers", "c") == ["claimed", "claimed", "taken", "unknown"]
    assert (bob.claim(TINY, "a"), ada.claim(TINY, "a")) == (["claimed"], ["taken"])
    assert ada.solve(TINY, 9000, attempt="b").status_code == 409
    assert ada.solve(TINY, attempt="b").json["player"] == ada.id
    assert [each.get("/v1/me")["solves"] for each in (ada, bob)] == [2, 1]
    assert players_figures(client, TINY) == (2, 30_000, 30_000)


def test_a_proxys_own_sign_in_leaves_a_solve_anonymous(client):
    client.environ_base["HTTP_AUTHORIZATION"] = "Basic YTpi"
    assert Person(client).solve(TINY).status_code == 201


def test_history_is_paged_and_names_each_daily(client_with, clock):
    client = client_with(first_day="2030-03-01")
    ada, daily = Person(client, "Ada"), client.bank.dailies.published("akari-easy", march(9)).puzzle
    attempts = ["z", "a.b&c", "é", "k", "m"]
    for attempt in attempts:
        ada.solve(TINY if attempt == "m" else daily, attempt=attempt)
    found, path = [], "/v1/me/solves?limit=2"
    for size in 2, 2, 1:
        page = ada.get(path)
        assert len(page["solves"]) == size
        found, path = page["solves"][::-1] + found, page["next"]
    assert path is None and [solve["attempt"] for solve in found] == attempts
    assert [solve["first"] for solve in found] == [True, False, False, False, True]
    assert [(s["series"], s["date"]) for s in found[3:]] == [
        ("akari-easy", "2030-03-09"),
        (None, None),
    ]
    for query in "limit=0", "limit=501", "after=x", f"after=1.{'a' * 16}.%00":
        assert ada.send("GET", f"/v1/me/solves?{query}").status_code == 422


def test_the_players_figures_ignore_floods_replays_hints_and_machines(client, ada, clock):
    puzzle, other = made(2)
    client.bank.puzzles.add([puzzle])
    nobody, bob, cy, machine = (Person(client, name) for name in (None, "Bob", "Cy", "Machine"))
    assert players_figures(client, puzzle) == (0, None, None)
    nobody.solve(puzzle, 50_001, attempt="earlier")
    clock("2030-03-10T10:00:00Z")
    reachable = 500 + 150 * len(puzzle.solution)
    for player, time_ms, hints in (
        *((ada, 40_000, 0), (ada, 5000, 0), (bob, 60_000, 0), (nobody, 4000, 0)),
        *((cy, 9000, 1), (cy, 8000, 0), (machine, reachable - 1, 0), (machine, 7000, 0)),
    ):
        assert player.solve(puzzle, time_ms, hints=hints).status_code == 201
    assert players_figures(client, puzzle) == (2, 40_000, 50_000)
    ada.claim(puzzle, "earlier")
    assert players_figures(client, puzzle) == (2, 50_001, 55_000)
    cy.solve(other, 20_000)
    level = client.get("/v1/akari/stats?level=easy").json
    assert level["players"] == {"solves": 3, "best_ms": 20_000, "median_ms": 50_001}
    assert (level["solves"], level["timed_solves"], level["best_ms"]) == (10, 5, 4000)


def test_two_devices_cannot_overwrite_each_other(ada):
    def put(version, **document):
        return ada.send("PUT", "/v1/me/progress", version=version, progress=document)

    assert ada.get("/v1/me/progress") == {"version": 0, "progress": {}}
    assert [put(0, phone="\0é").json["version"] for _ in "12"] == [1, 1]
    late = put(0, tablet=2)
    assert (late.status_code, late.json["stale"]) == (409, True)
    put(1, phone="\0é", tablet=2)
    assert "limit" in put(2, filler="x" * MAX_PROGRESS_BYTES).json["detail"]
    headers = {"Authorization": f"Bearer {ada.token}"}
    endless = '{"version": 2, "progress": {"a": 1e999}}'
    assert ada.client.put("/v1/me/progress", data=endless, headers=headers).status_code == 422
    assert ada.get("/v1/me/progress") == {"version": 2, "progress": {"phone": "\0é", "tablet": 2}}


def test_a_player_exports_all_and_then_leaves_only_anonymous_solves(client, monkeypatch):
    monkeypatch.setattr(owning, "PAGE", 2)
    ada, bob = Person(client, "Ada Lovelace"), Person(client, "Bob")
    for number, puzzle in enumerate([TINY, TINY, *made(2), TINY]):
        ada.solve(puzzle, 20_000, attempt=str(number))
    bob.solve(TINY, 40_000)
    shared, _ = ada.start_group(bob), ada.start_group(name="Hers alone")
    ada.send("PUT", "/v1/me/progress", version=0, progress={"streak": "her secret"})
    export = ada.get("/v1/me/export")
    assert export["player"] == ada.get("/v1/me") and export["progress"] == {"streak": "her secret"}
    assert export["solves"] == ada.get("/v1/me/solves")["solves"] and len(export["solves"]) == 5
    assert (len(export["groups"]), len(export["tokens"])) == (2, 1)
    assert ada.token not in json.dumps(export)

    assert ada.send("DELETE", "/v1/me").status_code == 204
    left = everything_in(client.bank)
    assert [w for w in (ada.id, "Ada Lovelace", "her secret", "Hers alone") if w in left] == []
    assert client.get(f"/v1/puzzles/{TINY.board.id}/stats").json["solves"] == 4
    assert players_figures(client, TINY) == (1, 40_000, 40_000)
    assert bob.claim(TINY, "0") == ["taken"] and bob.get(shared)["owner"] == bob.id


def test_past_the_limit_a_solve_is_kept_but_anonymous(ada, monkeypatch):
    monkeypatch.setattr(owning, "MOST_SOLVES", 1)
    assert [ada.solve(TINY, attempt=attempt).json["player"] for attempt in "ab"] == [ada.id, None]
    assert ada.claim(TINY, "a", "b") == ["claimed", "full"]
