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
    assert latest.json == archive[0] and latest.cache_control.max_age == 300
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
    late = editor.put(MONDAY, json={"puzzle": "3x2:a3cB"})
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


def test_every_title_but_an_editors_is_translated(client):
    titles = {
        "weekly": "Der Wochenaufstieg",
        "akari-easy": "Akari: Leicht",
        "gazette": "The Gazette",
    }
    for name, title in titles.items():
        feed = feedparser.parse(client.get(f"/v1/series/{name}/feed.xml?language=de").data)
        sheet = PdfReader(BytesIO(client.get(f"/v1/series/{name}/daily.pdf?language=de").data))
        assert feed.feed.title == title and feed.entries[0].title.startswith(f"{title}, Nr. ")
        assert title in sheet.pages[0].extract_text()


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


def test_a_request_that_is_sent_again_blames_nobody_else(client, editor):
    ben = {"Authorization": f"Bearer {editor.bank.keys.create('ben')}"}
    credit = {"version": editor.get(MONDAY).json["version"], "title": "Dawn"}
    plan = editor.get(DESK).json | {"title": "Mine"}
    for path, body in (MONDAY, credit), (DESK, plan):
        assert editor.put(path, json=body).json == editor.put(path, json=body).json
        theirs = client.put(path, json=body, headers=ben).json
        assert not theirs["yours"] and "somebody else (ann)" in theirs["detail"]
    seen = {"version": editor.get(MONDAY).json["version"]}
    _, again = (editor.post(f"{MONDAY}/redraw", json=seen).json for _ in range(2))
    assert again["yours"] and "your own key" in again["detail"]

    client.put(MONDAY, json={"approved": True}, headers=ben)
    log = editor.get(f"{DESK}/log?date=2030-03-11").json["changes"]
    assert [(change["key"], change["what"]) for change in log] == [
        ("ben", "approved it"),
        ("ann", "redrew it"),
        ("ann", "set its title to “Dawn”"),
    ]
    assert log[0]["at"] == "2030-03-10T09:00:00Z"
    older = editor.get(f"{DESK}/log?before={log[1]['number']}").json["changes"]
    assert [change["date"] for change in older] == [None, "2030-03-11", None]


def test_a_corrected_credit_reaches_every_worker_and_cache_in_minutes(client, editor, clock):
    daily, level = f"{PUBLIC}/daily?date=2030-03-08", "/v1/akari/daily?level=easy"
    paths = [daily, f"/v1/puzzles/{client.get(daily).json['id']}", level]
    paths += [f"{PUBLIC}/dailies", f"{PUBLIC}/feed.xml", "/v1/akari/dailies?level=easy"]
    assert max(client.get(path).cache_control.max_age for path in paths) == 300
    for day in f"{DESK}/days/2030-03-08", "/v1/editor/series/akari-easy/days/2030-03-10":
        assert editor.put(day, json={"author": "Corrected"}).status_code == 200
    clock("2030-03-10T09:01Z")
    assert [path for path in paths if "Corrected" not in client.get(path).text] == []


def test_a_renamed_series_keeps_its_old_address_and_its_feeds_ids(client, editor, clock):
    def feed():
        parsed = feedparser.parse(client.get(f"{PUBLIC}/feed.xml").data)
        return parsed.feed.link, [parsed.feed.id, *(entry.id for entry in parsed.entries)]

    _, ids = feed()
    assert editor.post(f"{DESK}/rename", json={"name": "herald"}).json["name"] == "herald"
    clock("2030-03-10T09:01Z")
    assert feed() == ("http://localhost/s/herald", ids)
    moved = client.get("/s/gazette?embed=1")
    assert (moved.status_code, moved.location) == (301, "/s/herald?embed=1")
    assert client.get(f"{PUBLIC}/daily").json["series"] == "herald"
    assert client.get("/v1/series/herald").json["id"] == "gazette"


def test_nothing_public_shows_a_draft_or_a_deleted_series(client, editor):
    draft = editor.put(DESK, json=editor.get(DESK).json | {"draft": True}).json
    day = editor.get(f"{DESK}/days/2030-03-08").json
    ends = "", "/daily", "/daily?date=2030-03-08", "/daily.svg", "/dailies", "/feed.xml"
    paths = ["/s/gazette", f"/p/{day['id']}", *(PUBLIC + end for end in ends)]
    assert {client.get(path).status_code for path in paths} == {404}
    assert "gazette" not in client.get("/v1/series").text
    assert editor.delete(f"{DESK}?version=old").json["stale"]
    assert editor.delete(f"{DESK}?version={draft['version']}").status_code == 204
    assert {editor.get(path).status_code for path in (DESK, *paths)} == {404}


def test_a_series_says_that_it_has_ended_and_what_its_latest_day_is(client, editor):
    editor.put(DESK, json=editor.get(DESK).json | {"last_day": "2030-03-07"})
    expected = {"ended": True, "last_day": "2030-03-07", "latest_day": "2030-03-05"}
    assert client.get(PUBLIC).json.items() >= expected.items()
    assert client.get(f"{PUBLIC}/daily").json["date"] == "2030-03-05"


@pytest.mark.parametrize(
    ("change", "left"), [("rename", ["08", "05", "04"]), ("end", ["05", "04"])]
)
def test_an_archive_outlasts_a_change_while_its_days_are_made(client, editor, change, left):
    def meanwhile():
        if change == "rename":
            editor.bank.series.rename("gazette", "herald")
        else:
            editor.bank.series.apply(PLAN | {"name": "gazette", "last_day": "2030-03-07"})

    client.bank.dailies.before_choosing = meanwhile
    archive = client.get(f"{PUBLIC}/dailies").json
    assert (dates(archive["dailies"]), archive["gaps"]) == (left, [])


def test_a_week_is_one_pdf_and_the_schedule_says_what_is_not_approved(editor):
    assert editor.put(MONDAY, json={"approved": True}).json["locks_at"] == "2030-03-10T23:55:00Z"
    week = "from=2030-03-08&to=2030-03-14"
    assert dates(editor.get(f"{DESK}/days?{week}&fill=false").json["days"]) == ["11"]
    schedule = editor.get(f"{DESK}/days?{week}").json
    assert (dates(schedule["days"]), schedule["unapproved"]) == (["08", "11", "12"], ["2030-03-12"])
    pages = PdfReader(BytesIO(editor.get(f"{DESK}/sheets.pdf?{week}&paper=letter").data)).pages
    assert [(page.mediabox.width, page.mediabox.height) for page in pages] == [(612, 792)] * 3
    assert all(part in pages[2].extract_text() for part in ("No. 5", "12 March", "11 March"))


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
        ("PUT", MONDAY, {"puzzle": "..\n.."}, "more than one solution; `POST /v1/repair`"),
        ("PUT", DESK, PLAN | {"draft": "yes"}, "draft"),
        ("POST", f"{DESK}/rename", {"name": "The Herald"}, "a-z"),
        ("GET", f"{DESK}/sheets.pdf?to=2031-01-01", None, "1 to 62 days"),
        ("GET", f"{DESK}/sheets.pdf?paper=foolscap", None, "not a size of paper"),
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
