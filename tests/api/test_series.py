"""A series from its editor's side and from the public's. It is Sunday 10 March 2030."""

from io import BytesIO
from xml.etree import ElementTree

import feedparser
import pytest
from PIL import Image
from pypdf import PdfReader

from lampwright import fresh
from tests.support.banks import FEW

pytestmark = pytest.mark.usefixtures("clock")

PUBLIC, DESK = "/v1/series/gazette", "/v1/editor/series/gazette"
MONDAY, TUESDAY = f"{DESK}/days/2030-03-11", f"{DESK}/days/2030-03-12"
MARKUP = "<script>Tom & Jerry's</script>"
PLAN = {
    "title": "The Gazette",
    "first_day": "2030-03-04",
    "timezone": "Europe/London",
    "days": {
        "monday": {"size": "6x6", "stars": 1},
        "tuesday": {"size": "7x7", "stars": 2},
        "friday": {"size": "11x11", "stars": 2},
    },
}


@pytest.fixture(autouse=True)
def gazette(clock, editor):
    editor.bank.series.apply(PLAN | {"name": "gazette"})


def dates(records):
    return [record["date"][-2:] for record in records]


def test_the_public_sees_the_days_that_ran_and_the_latest_stands_in_for_a_day_off(client):
    listed = client.get("/v1/series").json["series"]
    assert [series["name"] for series in listed] == ["gazette", "weekly"]
    assert listed[0] == client.get(PUBLIC).json
    assert listed[0]["weekdays"] == list(PLAN["days"]) and "days" not in listed[0]

    archive = client.get(f"{PUBLIC}/dailies?to=2031-01-01").json["dailies"]
    assert dates(archive) == ["08", "05", "04"]
    assert [(d["number"], d["width"], d["stars"]) for d in archive] == [
        (3, 11, 2),
        (2, 7, 2),
        (1, 6, 1),
    ]
    latest = client.get(f"{PUBLIC}/daily")
    assert latest.json == archive[0] and latest.cache_control.max_age == 15 * 3600
    assert latest.json["title"] is None and not {"solution", "seed"} & latest.json.keys()
    assert client.get(f"{PUBLIC}/daily?date=2030-03-09").status_code == 404


def test_nothing_public_shows_a_day_before_it_opens(client, editor, clock):
    day = editor.put(MONDAY, json={"title": "Secret"}).json
    clock("2030-03-10T23:59:59Z")
    paths = [f"{PUBLIC}/daily{end}?date=2030-03-11" for end in ("", ".pdf", ".svg", ".png")]
    paths += [f"/v1/puzzles/{day['id']}{end}" for end in ("", "/solution", "/preview.png")]
    assert {client.get(path).status_code for path in paths} == {404}
    for listing in ("/feed.xml", "/dailies?to=2031-01-01", "/daily?tz=Pacific/Kiritimati"):
        response = client.get(PUBLIC + listing)
        assert response.status_code == 200 and "Secret" not in response.text
    assert response.cache_control.max_age == 1
    assert client.get(PUBLIC).json["opens_in"] == "Europe/London"
    clock("2030-03-11T00:00Z")
    assert {client.get(path).status_code for path in paths} == {200}
    assert Image.open(BytesIO(client.get(paths[-1]).data)).size == (1200, 630)
    late = editor.put(MONDAY, json={"title": "Late"})
    assert late.status_code == 409 and "has already opened" in late.json["detail"]


def test_a_feed_reader_gets_the_days_with_their_credits_as_text(client, editor, clock):
    editor.put(MONDAY, json={"title": MARKUP, "author": "Zoë & <Al>"})
    clock("2030-03-11T00:00Z")
    response = client.get(f"{PUBLIC}/feed.xml", base_url="https://example.org/games")
    parsed = feedparser.parse(
        response.data, response_headers={"content-type": response.content_type}
    )
    assert (parsed.bozo, parsed.version, parsed.feed.title) == (False, "atom10", "The Gazette")
    newest, *older = parsed.entries
    assert (newest.title, newest.title_detail.type) == (MARKUP, "text/plain")
    assert newest.author == "Zoë & <Al>" and newest.updated_parsed[:4] == (2030, 3, 11, 0)
    assert newest.link == "https://example.org/games/s/gazette?date=2030-03-11"
    assert [entry.title for entry in older] == [f"The Gazette, No. {n}" for n in (3, 2, 1)]
    assert len({entry.id for entry in parsed.entries}) == 4
    moved, other = (
        feedparser.parse(editor.get(f"/v1/series/{name}/feed.xml").data).feed.id
        for name in ("gazette", "akari-easy")
    )
    assert parsed.feed.id == moved != other


def test_a_series_that_has_run_out_shows_its_gaps_and_keeps_its_other_days(client, editor, clock):
    public, desk = "/v1/series/few", "/v1/editor/series/few"
    assert editor.put(desk, json=FEW | {"name": "few", "first_day": "2030-02-20"}).json["version"]
    first = editor.get(f"{desk}/days/2030-02-20").json
    own = '{"game": "lightsout", "rows": ["101", "010", "101"]}'
    assert editor.put(f"{desk}/days/2030-03-10", json={"puzzle": own}).status_code == 200
    response = client.get(f"{public}/dailies")
    ran, gaps = response.json["dailies"], response.json["gaps"]
    assert len(ran) + len(gaps) == 19 and gaps[-1] == "2030-02-21" and ran[-1]["id"] == first["id"]
    assert response.cache_control.max_age == 60
    assert len(feedparser.parse(client.get(f"{public}/feed.xml").data).entries) == len(ran)
    missing = client.get(f"{public}/daily?date={gaps[0]}")
    assert missing.status_code == 404 and "no puzzle could be made" in missing.json["detail"]
    assert client.get(f"{public}/daily.pdf").status_code == 200

    schedule = editor.get(f"{desk}/days?to=2030-03-12").json
    assert (dates(schedule["days"]), dates(schedule["gaps"])) == (["10"], ["11", "12"])
    clock("2030-03-12T09:00Z")
    latest = client.get(f"{public}/daily")
    assert (latest.json, latest.cache_control.max_age) == (ran[0], 60)


def test_the_web_worker_makes_no_puzzle_itself(client, editor, monkeypatch):
    monkeypatch.delattr(fresh, "make_puzzle")
    for path in f"{PUBLIC}/daily", "/v1/lightsout/daily?level=easy", "/v1/akari/next?level=easy":
        assert client.get(path).status_code == 200
    assert editor.post(f"{MONDAY}/redraw", json={}).status_code == 200


def test_a_sheet_is_one_page_that_the_editor_can_have_early(client, editor, clock):
    editor.put(MONDAY, json={"title": "Harbour <Lights>", "author": "Zoë"})
    early = {kind: editor.get(f"{MONDAY}.{kind}").data for kind in ("pdf", "svg", "png")}
    (page,) = PdfReader(BytesIO(early["pdf"])).pages
    text = page.extract_text()
    assert all(part in text for part in ("Harbour <Lights>", "Zoë", "11 March", "8 March"))
    assert ElementTree.fromstring(early["svg"]).tag.endswith("svg")
    clock("2030-03-11T00:00Z")
    assert {kind: client.get(f"{PUBLIC}/daily.{kind}").data for kind in early} == early
    assert client.get(f"{PUBLIC}/daily.svg?solution=1").data != early["svg"]


def test_an_editor_pastes_credits_approves_and_undoes(editor):
    planned = editor.get(MONDAY).json
    pasted = '{"rows": [".3.", "..#"], "title": "Tiny", "author": "Us"}'
    day = editor.put(MONDAY, json={"puzzle": pasted, "approved": True}).json
    assert day["slot"] == "gazette on Monday 2030-03-11"
    assert (day["rows"], day["title"], day["approved"]) == ([".3.", "..#"], "Tiny", True)
    day = editor.put(MONDAY, json={"title": None}).json
    assert (day["title"], day["author"], day["approved"]) == (None, "Us", True)
    assert editor.put(TUESDAY, json={"puzzle": pasted}).status_code == 409
    for _ in range(2):
        (day,) = editor.post(f"{MONDAY}/undo", json={}).json["days"]
    assert day == planned


def test_days_are_swapped_and_redrawn(editor):
    schedule = editor.get(f"{DESK}/days?to=2030-03-15").json
    assert dates(schedule["days"]) == ["11", "12", "15"] and schedule["today"] == "2030-03-10"
    monday, tuesday, _ = schedule["days"]
    swap = {"dates": ["2030-03-11", "2030-03-12"], "versions": [monday["version"], None]}
    swapped = editor.post(f"{DESK}/swap", json=swap).json["days"]
    assert [day["id"] for day in swapped] == [tuesday["id"], monday["id"]]
    (new,) = editor.post(f"{MONDAY}/redraw", json={}).json["days"]
    assert new["width"] == 6 and new["id"] != monday["id"]


def test_an_edit_from_an_old_version_is_refused(editor):
    day, plan = editor.get(MONDAY).json, editor.get(DESK).json
    seen = {"version": day["version"]}
    assert editor.put(MONDAY, json=seen | {"title": "First"}).status_code == 200
    assert editor.put(DESK, json=plan | {"title": "First"}).json["cleared"] == 0
    for refusal in (
        editor.put(MONDAY, json=seen | {"title": "Second"}),
        editor.post(f"{MONDAY}/redraw", json=seen),
        editor.post(f"{MONDAY}/undo", json=seen),
        editor.put(DESK, json=plan | {"title": "Second"}),
        editor.put(DESK, json=plan | {"version": ""}),
        editor.put(DESK, json=PLAN),
    ):
        assert (refusal.status_code, refusal.json["stale"]) == (409, True)
    assert editor.get(MONDAY).json["title"] == editor.get(DESK).json["title"] == "First"


def test_past_days_have_their_play_figures(client, editor):
    path = "/v1/puzzles/" + client.get(f"{PUBLIC}/daily?date=2030-03-04").json["id"]
    answer = client.get(f"{path}/solution").json["solution"]
    for n in range(1, 8):
        client.post(
            f"{path}/solves", json={"attempt": str(n), "answer": answer, "time_ms": n * 9000}
        )
    past = editor.get(f"{DESK}/days?from=2030-03-01&to=2030-03-04").json
    assert [(day["solves"], day["median_ms"]) for day in past["days"]] == [(7, 36_000)]
    assert past["ramp"] == {"puzzles": 1, "stars": None, "difficulty": None}


def test_each_bad_edit_names_its_cause_and_changes_nothing(editor):
    before = editor.get(MONDAY).json, editor.get(DESK).json
    for method, path, body, cause in (
        ("PUT", MONDAY, {"puzzle": "..\n.."}, "more than one solution"),
        ("PUT", MONDAY, {"title": "x" * 201}, "200"),
        ("PUT", MONDAY, {"title": "a\0b"}, "printable"),
        ("PUT", MONDAY, {"approved": "no"}, "approved"),
        ("PUT", MONDAY, {"aproved": True}, "aproved"),
        ("PUT", f"{DESK}/days/monday", {}, "not a date"),
        ("PUT", f"{DESK}/days/9999-12-31", {}, "years ahead"),
        ("GET", f"{DESK}/days?from=9999-12-31", None, "years ahead"),
        ("GET", f"{DESK}/days?from=2030-01-02&to=2030-01-01", None, "earlier date first"),
        ("POST", f"{DESK}/swap", {"dates": ["2030-03-11", None]}, "not a date"),
        ("PUT", DESK, PLAN | {"days": {"monday": {"stars": 9}}}, "days.monday: stars"),
        ("PUT", DESK, PLAN | {"days": []}, "days"),
        ("PUT", DESK, PLAN | {"name": "herald"}, "cannot be renamed"),
        ("PUT", "/v1/editor/series/The Herald", PLAN, "a-z"),
    ):
        response = editor.open(path, method=method, json=body)
        assert response.status_code == 422 and cause in response.json["detail"], (path, body)
    assert (editor.get(MONDAY).json, editor.get(DESK).json) == before


def test_the_document_states_the_true_limit_of_a_title(editor):
    schemas = editor.get("/openapi.json").json["components"]["schemas"]
    most = schemas["PlanEdit"]["properties"]["title"]["maxLength"]
    assert schemas["DayEdit"]["properties"]["author"]["maxLength"] == most
    for length, status in (most + 1, 422), (most, 200):
        plan = {"title": "x" * length, "days": {}}
        assert editor.put("/v1/editor/series/long", json=plan).status_code == status
