import re

import pytest

from lampwright.bank import tables
from lampwright.bank.people import groups
from tests.support.banks import TINY, march
from tests.support.people import Person


@pytest.fixture
def friends(client_with, clock):
    client = client_with(first_day="2030-03-01")
    return [Person(client, name) for name in ("Ada", "Bob", "Cy", "<i>Di</i>")]


def test_a_table_has_first_solves_with_hinted_ones_last(friends):
    ada, bob, cy, di = friends
    path = ada.start_group(bob, cy, di, Person(ada.client, "Idle"))
    for player, time_ms, hints in (
        *((ada, 50_000, 0), (ada, 5000, 0), (bob, 9000, 2), (bob, 8000, 0)),
        *((cy, 20_000, 1), (di, 40_000, 0), (Person(ada.client, "Stranger"), 7000, 0)),
    ):
        player.solve(TINY, time_ms, hints=hints)
    table = cy.get(f"{path}/table?puzzle={TINY.board.id}")["table"]
    assert [(row["name"], row["time_ms"], row["hints"]) for row in table] == [
        ("<i>Di</i>", 40_000, 0),
        ("Ada", 50_000, 0),
        ("Bob", 9000, 2),
        ("Cy", 20_000, 1),
    ]
    for query, status in ("", 422), ("puzzle=%00", 422), (f"puzzle={'a' * 16}", 404):
        assert cy.send("GET", f"{path}/table?{query}").status_code == status


def test_the_week_runs_from_monday_to_sunday(friends):
    ada, bob, cy, di = friends
    path, bank = ada.start_group(bob, cy, di), ada.client.bank

    def solve(player, day, time_ms, game="akari", **fields):
        player.solve(bank.dailies.published(f"{game}-easy", march(day)).puzzle, time_ms, **fields)

    for day in 3, 4, 10:
        solve(ada, day, 60_000)
        solve(bob, day, 10_000, hints=3 * (day == 4))
        solve(di, day, 50_000)
    solve(cy, 4, 5000)
    solve(di, 5, 9000, "lightsout")
    week = ada.get(f"{path}/week?series=akari-easy")
    assert (week["from"], week["to"], week["puzzles"]) == ("2030-03-04", "2030-03-10", 2)
    assert [tuple(row.values())[1:] for row in week["table"]] == [
        ("<i>Di</i>", 2, 0, 0, 100_000),
        ("Ada", 2, 0, 0, 120_000),
        ("Bob", 2, 1, 3, 20_000),
        ("Cy", 1, 0, 0, 5000),
    ]
    assert ada.get(f"{path}/week")["table"][0]["solves"] == 3
    assert ada.get(f"{path}/week?date=2030-03-03")["table"][0]["name"] == "Bob"
    bank.dailies.get(bank.series.get("akari-easy"), march(12))
    for day in "2030-03-12", "0001-01-01", "9999-12-31":
        assert ada.get(f"{path}/week?date={day}")["puzzles"] == 0
    for name in "nothing", "%00":
        assert ada.send("GET", f"{path}/week?series={name}").status_code == 404


def test_the_owner_decides_who_is_in(friends):
    ada, bob, cy, di = friends
    path = ada.start_group(bob, bob, cy)
    assert ada.start_group() == path != bob.start_group()
    old = ada.get(path)["invite"]
    assert bob.get(path)["invite"] is None
    assert [ada.send("DELETE", f"{path}/members/{bob.id}").status_code for _ in "12"] == [204, 204]
    new = ada.post(f"{path}/invite").json["invite"]
    assert bob.post("/v1/groups/join", invite=old).status_code == 404
    assert di.post("/v1/groups/join", invite=new).status_code == 200
    assert ada.send("DELETE", f"{path}/members/{ada.id}").status_code == 204
    group = cy.send("PATCH", path, name="Lunch").json
    assert [member["id"] for member in group["members"]] == [cy.id, di.id]
    assert cy.get("/v1/groups") == {"groups": [group]} and group["name"] == "Lunch"
    assert cy.send("DELETE", path).status_code == 204 and di.get("/v1/groups") == {"groups": []}


def test_the_limits_of_groups(friends, monkeypatch):
    ada, bob, cy, _ = friends
    monkeypatch.setattr(groups, "MOST_MEMBERS", 2)
    monkeypatch.setattr(groups, "MOST_GROUPS", 1)
    invite = ada.get(ada.start_group(bob))["invite"]
    assert "2 members" in cy.post("/v1/groups/join", invite=invite).json["detail"]
    assert "1 groups" in bob.post("/v1/groups", name="More").json["detail"]
    assert "1 to 40" in cy.post("/v1/groups", name="x" * 41).json["detail"]
    assert cy.send("GET", "/v1/groups/%00").status_code == 404


def rows_of(bank):
    with bank.database.reading() as connection:
        every = tables.metadata.sorted_tables
        return {table.name: sorted(map(str, connection.execute(table.select()))) for table in every}


def test_every_route_with_every_wrong_token(friends, editor):
    """The routes come from the OpenAPI document, so a new one is tried without being listed."""
    owner, member, removed, stranger = friends
    client, deleted, replaced = owner.client, Person(owner.client, "X"), Person(owner.client, "Y")
    group = owner.start_group(member, removed, deleted, replaced)
    owner.solve(TINY, attempt="the owner's")
    owner.send("PUT", "/v1/me/progress", version=0, progress={"of": "the owner"})
    owner.send("DELETE", f"{group}/members/{removed.id}")
    deleted.send("DELETE", "/v1/me")
    replaced.post("/v1/me/token")
    nobody, invented, with_key = Person(client), Person(client), Person(client)
    invented.token, with_key.token = "lwp_" + "x" * 43, editor.bank.keys.create("desk")
    site = Person(client)
    site.token = editor.bank.keys.create("site", sign_in=True)

    spec = client.get("/openapi.json").json
    values = {"player": owner.id, "name": "weekly", "date": "2030-03-20", "game": "akari"}

    def routes(security):
        for template, operations in spec["paths"].items():
            thing = group.rpartition("/")[2] if "groups" in template else TINY.board.id
            query = f"?puzzle={TINY.board.id}" if template.endswith("/table") else ""
            path = template.format(id=thing, **values) + query
            for method, operation in operations.items():
                if operation.get("security") == security:
                    name = re.search(r"schemas/(\w+)", str(operation.get("requestBody")))
                    model = spec["components"]["schemas"][name[1]] if name else {}
                    yield method.upper(), path, model.get("examples", [{}])[0]

    closed = list(routes([{"player_token": []}]))
    of_group = [route for route in closed if route[1].startswith(group)]
    next_puzzle, solve = sorted(routes([{}, {"player_token": []}]))
    of_editors, of_sites = (list(routes([{key: []}])) for key in ("editor_key", "sign_in_key"))
    assert len(of_editors) > len(of_sites) == 1
    assert len(closed) >= 19 and len(of_group) >= 7
    assert [p for _, p, _ in routes(None) if re.match("/v1/(me|groups|editor)", p)] == []

    def expect(status, people, tried):
        for person in people:
            for method, path, body in tried:
                reply = person.send(method, path, **body)
                assert reply.status_code == status, (method, path, reply.json)
                assert reply.headers["Cache-Control"] == "no-store"
                assert ("WWW-Authenticate" in reply.headers) == (status == 401)

    before, export = rows_of(client.bank), owner.get("/v1/me/export")
    expect(401, [nobody, invented, deleted, replaced, with_key, site], closed)
    expect(401, [invented, deleted, replaced], [next_puzzle, solve])
    expect(401, [with_key], [solve])
    expect(401, [nobody, owner, deleted], [*of_editors, *of_sites])
    expect(403, [with_key], of_sites)
    expect(403, [site], of_editors)
    expect(404, [stranger, removed], of_group)
    expect(403, [member], [route for route in of_group if route[0] != "GET"])
    expect(200, [member], [route for route in of_group if route[0] == "GET"])
    assert rows_of(client.bank) == before

    # The other routes act on the token's own player, and neither show nor change anyone else.
    for method, path, body in (route for route in closed if route not in of_group):
        reply = Person(client, "Another").send(method, path, **body)
        assert reply.status_code in (200, 201, 204) or "join" in path
        assert owner.id not in reply.text and "the owner" not in reply.text
    assert owner.get("/v1/me/export") == export


def test_the_old_invitation_readmits_one_who_left_but_not_one_who_was_removed(friends):
    owner, member, leaver, _ = friends
    group = owner.start_group(member, leaver)
    old = owner.get(group)["invite"]
    leaver.send("DELETE", f"{group}/members/{leaver.id}")
    assert leaver.post("/v1/groups/join", invite=old).status_code == 200
    owner.send("DELETE", f"{group}/members/{member.id}")
    assert member.post("/v1/groups/join", invite=old).status_code == 404
    new = owner.get(group)["invite"]
    owner.send("DELETE", f"{group}/members/{member.id}")
    assert member.post("/v1/groups/join", invite=new).status_code == 200
