import pytest

from lampwright import days
from tests.support.banks import TINY

pytestmark = pytest.mark.usefixtures("clock")


def test_the_daily_is_the_record_with_its_date_and_number_and_no_solution(client):
    daily = client.get("/v1/akari/daily").json
    assert (daily["level"], daily["date"], daily["number"]) == ("medium", "2030-03-10", 1)
    record = client.get(f"/v1/puzzles/{daily['id']}").json
    fields = "id game level width height rows grade stars style difficulty title author"
    assert list(record) == fields.split()
    assert daily == record | {"date": "2030-03-10", "number": 1}
    assert client.get("/v1/akari/daily?level=&date=&tz=").json == daily


def test_head_gives_the_dailys_headers_and_no_body(client):
    whole, head = client.get("/v1/akari/daily"), client.head("/v1/akari/daily")
    assert whole.content_length == len(whole.data)
    assert (head.headers, head.data) == (whole.headers, b"")


def test_a_zone_only_decides_which_date_is_today(client_with, clock):
    utc, tokyo = client_with(first_day="2030-01-01"), client_with(timezone="Asia/Tokyo")
    clock("2030-03-10T20:00Z")
    tomorrow = utc.get("/v1/akari/daily?date=2030-03-11").json
    assert utc.get("/v1/akari/daily").json["date"] == "2030-03-10"
    for path in ("tz=Asia/Tokyo", "tz=asia/tokyo", "tz=Etc/GMT+5&date=2030-03-11"):
        assert utc.get(f"/v1/akari/daily?{path}").json == tomorrow
    assert tokyo.get("/v1/akari/daily").json == tomorrow


def test_on_the_first_day_a_zone_where_it_is_still_yesterday_gets_that_day(client):
    assert client.get("/v1/akari/daily?tz=Pacific/Honolulu").json["number"] == 1
    assert client.get("/v1/akari/daily?date=2030-03-09").status_code == 404


@pytest.mark.parametrize(
    ("now", "zone", "seconds"),
    [
        ("2030-03-10T23:59:58.5Z", "UTC", 1),
        ("2030-03-10T05:00Z", "America/New_York", 23 * 3600),
        ("2030-11-03T04:00Z", "America/New_York", 25 * 3600),
        # Chile's clocks go from 23:59 to 01:00, and from 23:59 back to 23:00.
        ("2030-09-08T03:00Z", "America/Santiago", 3600),
        ("2030-04-07T02:30Z", "America/Santiago", 5400),
    ],
)
def test_today_may_be_kept_for_minutes_and_never_past_midnight(client, clock, now, zone, seconds):
    clock(now)
    response = client.get(f"/v1/akari/daily?tz={zone}")
    assert days.seconds_left(days.zone_named(zone), days.now()) == seconds
    assert response.headers["Cache-Control"] == f"public, max-age={min(seconds, 300)}"


def test_a_tag_holds_until_midnight_and_no_longer(client, clock):
    held = {"If-None-Match": "W/" + client.get("/v1/akari/daily").headers["ETag"]}
    clock("2030-03-10T23:59:00Z")
    again = client.get("/v1/akari/daily", headers=held)
    assert (again.status_code, again.data, again.cache_control.max_age) == (304, b"", 60)
    clock("2030-03-11T00:00:00Z")
    assert client.get("/v1/akari/daily", headers=held).json["number"] == 2
    assert client.get("/v1/akari/daily?date=2030-03-10", headers=held).status_code == 304


def test_no_route_shows_a_daily_before_it_opens(client, clock):
    client.bank.puzzles.add([TINY])
    tomorrow = client.bank.series.first_day.replace(day=11)
    client.bank.desk.schedule(TINY.board.id, None, None, tomorrow)
    path = f"/v1/puzzles/{TINY.board.id}"
    reads = ["/v1/akari/daily?date=2030-03-11"]
    reads += [path + end for end in ("", ".svg", ".png", "/solution", "/stats")]
    solve = {"attempt": "a", "answer": TINY.solution, "time_ms": 900}

    def answers():
        posts = [client.post(f"{path}/hint", json={}), client.post(f"{path}/solves", json=solve)]
        return [*map(client.get, reads), *posts]

    assert {(r.status_code, r.headers["Cache-Control"]) for r in answers()} == {(404, "no-store")}
    assert TINY.board.id not in client.get("/v1/akari/dailies?to=2031-01-01").text
    clock("2030-03-10T10:00Z")
    assert {response.status_code for response in answers()} == {200, 201}


def test_the_archive_pages_through_every_missed_day(client_with):
    client, path, dailies = client_with(first_day="2030-01-08"), "/v1/lightsout/dailies", []
    for size in (31, 31):
        page = client.get(path).json
        assert len(page["dailies"]) == size
        dailies, path = dailies + page["dailies"], page["next"]
    assert path is None
    assert [daily["number"] for daily in dailies] == list(range(62, 0, -1))
    assert len({daily["id"] for daily in dailies}) == 62
    assert client_with().get("/v1/lightsout/daily?date=2030-01-08").json == dailies[-1]


def test_the_archive_is_cut_to_the_open_dates(client_with):
    client = client_with(first_day="2030-03-08")

    def numbers(query):
        return [
            daily["number"] for daily in client.get(f"/v1/akari/dailies?{query}").json["dailies"]
        ]

    assert numbers("from=0001-01-01&to=9999-12-31") == [3, 2, 1]
    assert numbers("from=2030-03-09&to=2030-03-09") == [2]
    assert numbers("from=9999-12-31") == numbers("to=0001-01-01") == []
    assert sum(shelf.puzzles for shelf in client.bank.shelves()) == 3
