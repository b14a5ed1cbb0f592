from urllib.robotparser import RobotFileParser

import pytest

from lampwright.bank.tables import metadata, probe
from tests.support.banks import TINY, made

BAD_READS = {
    "/v1/chess/daily": (404, "'chess' is not a game"),
    "/v1/chess/stats": (404, "'chess' is not a game"),
    "/v1/akari/next?level=expert": (422, "'expert' is not a level"),
    "/v1/akari/daily?date=2030-02-30": (422, "'2030-02-30' is not a date"),
    "/v1/akari/daily?date=20300101": (422, "YYYY-MM-DD"),
    "/v1/akari/daily?date=9999-12-31": (404, "not open yet"),
    "/v1/akari/daily?date=0001-01-01": (404, "before the first daily"),
    "/v1/akari/daily?tz=Mars/Olympus": (422, "'Mars/Olympus' is not a time zone"),
    "/v1/akari/daily?tz=../zone.tab": (422, "not a time zone"),
    "/v1/akari/daily?tz=Europe": (422, "not a time zone"),
    "/v1/akari/dailies?from=2030-01-02&to=2030-01-01": (422, "is after"),
    "/v1/akari/dailies?from=soon": (422, "from: 'soon' is not a date"),
    "/v1/akari/daily?levle=hard": (422, "levle: no such parameter; did you mean level?"),
    "/v1/akari/daily?day=2030-01-01": (422, "did you mean date?"),
    "/v1/akari/daily?LEVEL=": (422, "did you mean level?"),
    "/v1/akari/daily?level=easy&level=hard": (422, "level: it is given twice"),
    "/v1/series?a%0D%0Ab=1": (422, "this route takes none"),
    "/v1/akari/next?size=7&stars=1-2": (422, "stars: a shelf has one number of stars"),
    "/v1/akari/next?stage=2": (422, "not played in stages"),
    "/v1/lightsout/next?stage=1000": (422, "stage"),
    "/v1/puzzles/a%00b": (404, "is not an id"),
    "/v1/puzzles/aaaaaaaaaaaaaaaa/solution": (404, "no puzzle with the id"),
    "/v1/puzzles/aaaaaaaaaaaaaaaa.png?solution=maybe": (422, "solution"),
    "/v1//akari/daily": (404, "no route"),
    "/v1/series/nobody/daily": (404, "no series"),
    "/v1/series/a%00b/feed.xml": (404, "no series"),
    "/v1/series/akari-easy/daily.pdf?paper=napkin": (422, "napkin"),
    "/v1/solve": (405, "POST"),
}
BAD_BODIES = {
    b"": (422, "puzzle: Field required"),
    b"{'puzzle': 1}": (400, "line 1 column 2"),
    b'{"puzzle": "\xff"}': (400, "not usable JSON"),
    b'{"puzzle": "\\ud800"}': (400, "not usable JSON"),
    b"[" * 100_000: (400, "nested too deeply"),
    b"9" * 100_000: (400, "not usable JSON"),
    b"[]": (400, "must be a JSON object"),
    b" " * 600_000: (413, "524288 bytes"),
    b"{}": (422, "puzzle: Field required"),
    b'{"puzzle": {"rows": ["."]}}': (422, "puzzle: must be text, or a list of rows"),
    b'{"puzzle": ""}': (422, "no puzzle"),
    b'{"puzzle": "3x2:a3cB\\n3x2:a3cB"}': (422, "more than one"),
    b'{"puzzle": "99999x99999:a"}': (422, "limit"),
}


def assert_problem(response, status, cause):
    assert (response.status_code, response.mimetype) == (status, "application/problem+json")
    assert response.json["status"] == status and cause in response.json["detail"]
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_every_bad_request_is_a_problem_that_names_its_cause(client):
    for path, expected in BAD_READS.items():
        assert_problem(client.get(path, headers={"Accept": "text/html"}), *expected)
    for body, expected in BAD_BODIES.items():
        assert_problem(client.post("/v1/solve", data=body), *expected)


def test_a_square_of_the_wrong_shape_is_told_the_right_one(client):
    for answer in (None, [{"row": 0, "col": 1}]):
        response = client.post("/v1/hint", json={"puzzle": "3x2:a3cB", "answer": answer})
        assert_problem(response, 422, "each is [row, column]")


def test_a_rate_limit_names_the_route_as_the_manual_does(client_with):
    client = client_with(rate_limit="1/hour")
    client.get("/v1/chess/next")
    assert_problem(client.get("/v1/akari/next"), 429, "the limit on GET /v1/{game}/next is 1 per")


def test_a_preflight_is_allowed(client):
    asking = {"Origin": "https://example.org", "Access-Control-Request-Method": "POST"}
    response = client.options("/v1/puzzles/aaaaaaaaaaaaaaaa/solves", headers=asking)
    assert response.status_code == 200
    assert "POST" in response.access_control_allow_methods
    assert "Content-Type" in response.access_control_allow_headers


def test_origins_can_be_narrowed(client_with):
    client = client_with(cors_origins="https://a.example/, https://b.example")
    for origin, allowed in (("https://a.example", True), ("https://a.example.org", False)):
        response = client.get("/v1/akari/daily", headers={"Origin": origin})
        assert response.access_control_allow_origin == (origin if allowed else None)
        assert "Origin" in response.vary


def test_the_rate_limit_covers_each_route_that_writes_or_computes(client_with):
    client = client_with(rate_limit="1/hour")
    path = "/v1/puzzles/" + client.get("/v1/akari/daily").json["id"]
    reads = [
        "/v1/akari/next",
        "/v1/akari/dailies",
        f"{path}.svg",
        f"{path}.png",
        f"{path}/solution",
        "/v1/series/akari-medium/dailies",
        "/v1/series/akari-medium/feed.xml",
        "/v1/series/akari-medium/daily.svg",
    ]
    posts = [
        "/v1/solve",
        "/v1/hint",
        "/v1/repair",
        "/v1/generate",
        f"{path}/hint",
        f"{path}/solves",
    ]
    for send, paths in ((client.get, reads), (client.post, posts)):
        for limited in paths:
            assert send(limited).status_code != 429
            refusal = send(limited)
            assert_problem(refusal, 429, "1 per 1 hour")
            assert 3000 < int(refusal.headers["Retry-After"]) <= 3600
    for free in ("/v1/akari/daily", path, f"{path}/stats", "/readyz") * 2:
        assert client.get(free).status_code == 200


@pytest.mark.parametrize(("proxies", "statuses"), [(0, [200, 429, 429]), (1, [200, 200, 429])])
def test_a_forwarded_address_counts_only_from_trusted_proxies(client_with, proxies, statuses):
    client = client_with(rate_limit="1/hour", trusted_proxies=proxies)
    chains = ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")
    answers = [client.get("/v1/akari/next", headers={"X-Forwarded-For": c}) for c in chains]
    assert [answer.status_code for answer in answers] == statuses


def test_an_ipv6_subscriber_counts_as_one_client(client_with):
    client = client_with(rate_limit="1/hour")
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")
    answers = [client.get("/v1/akari/next", environ_base={"REMOTE_ADDR": a}) for a in addresses]
    assert [answer.status_code for answer in answers] == [200, 429, 200]


def test_cache_busters_campaign_tags_and_pages_take_any_parameter(client):
    plain = client.get("/v1/akari/daily?level=easy").json
    assert client.get("/v1/akari/daily?level=easy&level=easy&tz=&_=1&utm_source=x").json == plain
    assert client.get("/akari?fbclid=1").status_code == 200
    assert client.options("/v1/akari/daily?levle=hard").status_code == 200


def test_crawlers_are_kept_from_the_api_and_let_into_the_site(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert not any(robots.can_fetch("bot", path) for path in ("/v1/akari/next", "/editor"))
    assert all(robots.can_fetch("bot", path) for path in ("/", "/akari", "/docs"))


def every_address(client, **values):
    """Each route's path with these values in it, and the methods that it takes."""
    values = {"player": "a" * 16} | values
    for rule in client.application.url_map.iter_rules():
        if rule.arguments <= values.keys():
            yield rule.build({name: values[name] for name in rule.arguments})[1], rule.methods
        else:
            assert not rule.rule.startswith("/v1"), f"give this test a value for {rule}"


def test_every_route_of_the_api_refuses_an_unknown_parameter(editor):
    as_player = {"Authorization": f"Bearer {editor.bank.players.create('Ada').token}"}
    as_site = {"Authorization": f"Bearer {editor.bank.keys.create('site', sign_in=True)}"}
    values = {"game": "akari", "id": TINY.board.id, "name": "weekly", "date": "2030-03-20"}
    for path, methods in every_address(editor, **values):
        headers = as_player if path.startswith(("/v1/me", "/v1/groups")) else {}
        headers = as_site if path == "/v1/editor/players" else headers
        for method in methods - {"OPTIONS", "HEAD"} if path.startswith("/v1/") else ():
            refusal = editor.open(f"{path}?typo=1", method=method, headers=headers)
            assert_problem(refusal, 422, "typo: no such parameter")
            assert refusal.headers["Cache-Control"] == "no-store"


@pytest.mark.usefixtures("clock")
def test_head_changes_nothing_on_any_route(editor):
    # Readiness is proved by writing filler, which nothing reads, to the probe.
    tables = [table for table in metadata.sorted_tables if table is not probe]

    def contents():
        with editor.bank.database.reading() as connection:
            return [connection.execute(table.select()).all() for table in tables]

    editor.bank.puzzles.add([TINY, *made(2, level="medium")])
    token = editor.bank.players.create("Ada").token
    before = contents()
    values = {"game": "akari", "id": TINY.board.id, "name": "weekly", "date": "2030-03-20"}
    for path, methods in every_address(editor, **values):
        if path.startswith(("/v1/me", "/v1/groups")):
            editor.head(path, headers={"Authorization": f"Bearer {token}"})
        elif "HEAD" in methods and path.startswith(("/v1", "/readyz")):
            assert editor.head(path).status_code == 200, path
        else:
            editor.head(path)
        assert contents() == before, path
    assert editor.head("/v1/series/weekly/daily.pdf").mimetype == "application/pdf"
    assert editor.head("/v1/akari/daily?date=2030-03-20").status_code == 404
    tag = editor.get("/v1/akari/daily").headers["ETag"]
    assert editor.head("/v1/akari/daily").headers["ETag"] == tag and contents() != before


@pytest.mark.usefixtures("clock")
def test_choosing_dailies_has_one_limit_across_all_routes(client_with):
    client = client_with(rate_limit="3/hour", first_day="2020-01-01")
    first = "/v1/lightsout/daily?date=2021-01-01"
    others = [
        "/v1/series/lightsout-easy/daily",
        "/v1/series/lightsout-hard/daily.svg",
        "/v1/lightsout/daily?date=2021-01-02",
        "/v1/lightsout/dailies",
        "/v1/series/lightsout-easy/feed.xml",
    ]
    statuses = [client.get(path).status_code for path in (first, *others, first)]
    assert statuses == [200, 200, 200, 429, 429, 429, 200]
    assert sum(shelf.puzzles for shelf in client.bank.shelves()) == 3


def test_every_editors_route_needs_a_key_and_is_never_cached(client, editor):
    key = editor.environ_base["HTTP_AUTHORIZATION"].split()[1]
    revoked = client.bank.keys.create("bob")
    as_bob = {"Authorization": f"bearer {revoked}"}
    assert client.get("/v1/editor/series", headers=as_bob).json["editor"] == "bob"
    editor.bank.keys.revoke("bob")
    values = {"game": "akari", "id": TINY.board.id, "name": "weekly", "date": "2001-01-01"}
    walked, match = 0, client.application.url_map.bind("").match
    for path, methods in every_address(client, **values):
        for method in methods - {"OPTIONS"}:
            view = client.application.view_functions[match(path, method)[0]]
            module = getattr(view, "view", view).__module__
            if not path.startswith("/v1/editor") and "api.editor" not in module:
                continue
            walked += 1
            for header in ("", "Bearer", f"Bearer {revoked}", f"Bearer {key}x", f"Basic {key}"):
                headers = {"Authorization": header}
                refusal = client.open(f"{path}?key={key}", method=method, headers=headers, json={})
                assert (refusal.status_code, refusal.www_authenticate.type) == (401, "bearer"), path
                assert key not in str(refusal.headers) + refusal.text
            allowed = editor.open(path, method=method, json={})
            assert allowed.status_code not in (401, 500), path
            assert allowed.headers["Cache-Control"] == "no-store", path
    assert walked >= 19
