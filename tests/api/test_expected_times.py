"""Expected times and skill, from solves that are posted to figures that are served."""

import json
from dataclasses import replace
from functools import cache
from math import log

import pytest
from sqlalchemy import func, select

from lampwright.bank import open_bank, tables
from lampwright.bank.admin.audit import audit_tables
from lampwright.bank.times import learning
from lampwright.bank.times.learning import refit
from lampwright.bank.times.summaries import Solve
from lampwright.settings import Settings
from lampwright.worker import BackgroundGenerator
from lampwright_solver.games import GAMES
from tests.support.banks import command, made
from tests.support.databases import sqlite_url
from tests.support.people import Person

SPEEDS = (0.5, 0.8, 1, 1, 1, 1, 1, 1, 1, 1.25, 2)
"""Of a crowd that takes the typical time divided by these, to the millisecond."""


@cache
def puzzles():
    """Lights Out, whose difficulty is its par. The crowd leaves the last one unplayed."""
    found = [
        puzzle for level in ("easy", "medium", "hard") for puzzle in made(9, "lightsout", level)
    ]
    return list({puzzle.board: puzzle for puzzle in found}.values())


def typical_ms(puzzle):
    return 10_000 * puzzle.difficulty


def play(client, speed, *, hints=0, name="Ada"):
    person = Person(client, name)
    for puzzle in puzzles()[:-1]:
        solve = Solve(person.id, round(typical_ms(puzzle) / speed), hints, 3, 1, None)
        client.bank.solves.add(puzzle, solve, person.id)
    return person


@pytest.fixture
def crowd(client):
    client.bank.puzzles.add(puzzles())
    people = [play(client, speed) for speed in SPEEDS]
    refit(client.bank.database)
    return people


def expected_ms(client, puzzle):
    return client.get(f"/v1/puzzles/{puzzle.board.id}/stats").json["expected_ms"]


def skill(person):
    return person.get("/v1/me")["skill"]["lightsout"]


def rows(client, table):
    with client.bank.database.reading() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_the_generator_learns_once_there_are_enough_solves_without_hints(client_with, monkeypatch):
    client = client_with(stock=0)
    monkeypatch.setattr(learning, "REST_SECONDS", 0)
    monkeypatch.setattr(BackgroundGenerator, "choose_a_daily", lambda self: False)
    generator, unplayed = BackgroundGenerator(client.bank), puzzles()[-1]
    client.bank.puzzles.add(puzzles())
    ada, *_ = (play(client, 1) for _ in range(7))
    play(client, 1, hints=1)
    assert generator.step() and expected_ms(client, unplayed) is None
    assert ada.get("/v1/me")["skill"] == {"akari": None, "lightsout": None}
    assert client.get("/v1/lightsout/next?level=hard").json["expected_ms"] is None

    play(client, 1)
    assert [generator.step() for _ in range(2)] == [True, False]
    assert expected_ms(client, unplayed) == typical_ms(unplayed)
    assert ada.get("/v1/me")["skill"] == {"akari": None, "lightsout": 1}
    served = client.get("/v1/lightsout/next?level=hard").json
    assert served["expected_ms"] == 10_000 * served["difficulty"]


def test_next_by_seconds_suits_the_player_among_stocked_shelves(client):
    nobody, path = Person(client), "/v1/akari/next?seconds="
    assert "too few Akari" in nobody.send("GET", f"{path}60").json["detail"]
    assert nobody.send("GET", f"{path}60").status_code == 409
    for bad in "0", "86401", "soon", "60&level=easy", "60&stars=2":
        assert nobody.send("GET", path + bad).status_code == 422

    def stock(size, difficulty, count):
        found = made(count, level=None, size=size, stars=1)
        client.bank.puzzles.add([replace(p, level=None, difficulty=difficulty) for p in found])

    stock("5x5", 30, 4), stock("6x6", 100, 4), stock("8x8", 300, 1)
    ada = Person(client, "Ada")
    with client.bank.database.writing() as connection:
        a_second_each = {"measure": GAMES["akari"].measure, "intercept": log(1000), "slope": 1}
        connection.execute(tables.time_models.insert(), {"game": "akari", **a_second_each})
        part = {"id": ada.id, "game": "akari", "part": -log(3)}
        connection.execute(tables.player_parts.insert(), part)
    assert nobody.get("/v1/akari/stats?size=6x6&stars=1")["expected_ms"] == 100_000
    assert nobody.get("/v1/akari/stats?level=hard")["expected_ms"] is None
    assert [nobody.get(f"{path}{each}")["width"] for each in (1, 50, 60)] == [5, 5, 6]
    hers = ada.get(f"{path}100&attempt=one")
    assert (hers["width"], hers["expected_ms"]) == (8, 300_000)
    assert ada.get(f"{path}100&attempt=two")["width"] == 6, "the 8x8 shelf is bare"
    assert ada.get(f"{path}100&attempt=one") == hers


def test_a_shelfs_time_does_not_rest_on_the_last_puzzle_in_stock(client):
    *usual, last = (replace(p, level=None) for p in made(4, level=None, size="6x6", stars=1))
    shelf = "size=6x6&stars=1"
    client.bank.puzzles.add([replace(puzzle, difficulty=20) for puzzle in usual])
    for _ in usual:
        client.get(f"/v1/akari/next?{shelf}")
    client.bank.puzzles.add([replace(last, difficulty=90)])
    with client.bank.database.writing() as connection:
        a_second_each = {"measure": GAMES["akari"].measure, "intercept": log(1000), "slope": 1}
        connection.execute(tables.time_models.insert(), {"game": "akari", **a_second_each})
    assert client.get(f"/v1/akari/stats?{shelf}").json["expected_ms"] == 20_000


def test_stats_says_when_the_solves_are_too_few_to_hold_any_out(client, database_url):
    client.bank.puzzles.add(puzzles())
    for _ in range(8):
        play(client, 1)
    assert "too few to hold a fifth out" in command(database_url, "bank", "stats").stdout


def test_the_desk_gives_a_coming_days_expected_time(clock, editor, crowd):
    day = editor.get("/v1/editor/series/lightsout-hard/days/2030-03-20").json
    assert not day["opened"] and day["expected_ms"] == 10_000 * day["difficulty"]


def test_skill_is_the_players_own_and_goes_with_them(client, crowd):
    slow, *_, fast = crowd
    assert (skill(slow), skill(fast)) == pytest.approx((0.5, 2), rel=0.04)
    assert fast.get("/v1/me/export")["player"]["skill"]["lightsout"] == skill(fast)
    group = slow.start_group(fast)
    for path in group, f"{group}/week", f"{group}/table?puzzle={puzzles()[0].board.id}":
        assert "skill" not in json.dumps(slow.get(path))
    fast.send("DELETE", "/v1/me")
    assert rows(client, tables.player_parts) == len(crowd) - 1


def test_a_player_may_delete_themselves_during_a_refit(client, crowd, monkeypatch):
    newcomer, fit = play(client, 3), learning.fit

    def fit_and_delete(solves):
        if model := fit(solves):
            newcomer.send("DELETE", "/v1/me")
        return model

    monkeypatch.setattr(learning, "fit", fit_and_delete)
    refit(client.bank.database)
    assert rows(client, tables.player_parts) == len(crowd) and audit_tables(client.bank) == []


def test_an_address_bucket_is_held_exported_and_deleted(client_with):
    client = client_with(rate_limit="100/minute")
    ada, bob, (one, two, three, *_) = Person(client, "Ada"), Person(client, "Bob"), puzzles()

    def buckets(person):
        return person.get("/v1/me/export")["address_buckets"]

    ada.solve(one)
    assert buckets(ada) == [], "a backend on the server's own machine posts for many"
    client.environ_base["REMOTE_ADDR"] = "2001:db8::1"
    ada.solve(two, attempt="again")
    client.environ_base["REMOTE_ADDR"] = "2001:db8::2"
    bob.solve(two)
    assert len(buckets(ada)) == 1 and buckets(ada) == buckets(bob)
    client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    assert ada.solve(two, attempt="again").status_code == 200
    Person(client).solve(three, attempt="anonymous")
    ada.claim(three, "anonymous")
    assert len(buckets(ada)) == 2
    ada.send("DELETE", "/v1/me")
    with client.bank.database.reading() as connection:
        assert connection.scalar(select(func.count(tables.solves.c.address_bucket))) == 1


def test_void_corrects_the_model_and_stats_checks_it(client, crowd, database_url):
    unplayed = puzzles()[-1]
    *_, check = json.loads(command(database_url, "bank", "stats", "--json").stdout)["predictions"]
    assert check["solves"] == len(crowd) * (len(puzzles()) - 1) > 3 * check["held_out"] > 90
    assert check["error"] < 0.02 and check["baseline_error"] > 0.2
    assert "predicted times in lightsout" in command(database_url, "bank", "stats").stdout

    cheat, honest = play(client, 2.5), expected_ms(client, unplayed)
    refit(client.bank.database)
    assert expected_ms(client, unplayed) < honest and skill(cheat) > 2
    command(database_url, "bank", "void", "--player", cheat.id, "--yes")
    assert expected_ms(client, unplayed) == honest and skill(cheat) is None
    command(database_url, "bank", "void", "--under", 10**9, "--yes")
    assert expected_ms(client, unplayed) is None and rows(client, tables.puzzle_parts) == 0


def test_only_the_latest_solves_count(client, clock, monkeypatch):
    client.bank.puzzles.add(puzzles())
    for hour, speed in (10, 1), (11, 2):
        clock(f"2030-03-10T{hour}:30:00Z")
        for _ in range(8):
            play(client, speed)
    monkeypatch.setattr(learning, "MOST_SOLVES", 100)
    refit(client.bank.database)
    assert expected_ms(client, puzzles()[0]) == typical_ms(puzzles()[0]) / 2


def test_a_new_measure_is_never_mixed_with_the_old(client, crowd, monkeypatch):
    game, unplayed = GAMES["lightsout"], puzzles()[-1]
    monkeypatch.setattr(game, "measure", game.measure + 1)
    refit(client.bank.database)
    assert rows(client, tables.time_models) == 0, "no puzzle has been rated afresh"

    monkeypatch.undo()
    refit(client.bank.database)
    with client.bank.database.writing() as connection:
        connection.execute(tables.time_models.update().values(measure=game.measure - 1))
    assert expected_ms(client, unplayed) is None and skill(crowd[0]) is None


def test_backup_restore_and_audit_cover_the_model(client, crowd, database_url, tmp_path):
    played, restored = puzzles()[0], sqlite_url(tmp_path / "restored")
    command(database_url, "bank", "backup", tmp_path / "backup.db")
    command(restored, "bank", "restore", tmp_path / "backup.db")
    with open_bank(Settings(database_url=restored)) as bank:
        assert bank.expectations.of_puzzle(played) == expected_ms(client, played) > 0
        assert bank.expectations.skill(crowd[0].id)["lightsout"] == skill(crowd[0]) > 0

    with client.bank.database.writing() as connection:
        connection.execute(tables.time_models.update().values(slope=-1))
        theirs = tables.player_parts.c.id == crowd[0].id
        connection.execute(tables.player_parts.update().where(theirs).values(part=1e9))
    assert audit_tables(client.bank) == [
        "expected times: the slope of lightsout is damaged",
        f"expected times: the part of player {crowd[0].id} is damaged",
    ]
    command(database_url, "bank", "audit", "--repair", "--jobs", 1)
