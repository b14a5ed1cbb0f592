"""series, key and daily."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from pypdf import PdfReader

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.support.banks import TINY, command
from tests.support.databases import sqlite_url

pytestmark = pytest.mark.usefixtures("clock")
GAZETTE = """\
name = "gazette"
title = "The Gazette’s Akari"
game = "akari"
first_day = 2030-03-11
timezone = "Europe/London"

[days]
monday = { size = "7x7", stars = 1 }
saturday = { size = "8x6", stars = 2 }
"""


@pytest.fixture
def run(tmp_path):
    command(sqlite_url(tmp_path), "migrate")
    return lambda *words, **options: command(sqlite_url(tmp_path), *words, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it_starts_a_series(run, tmp_path, encoding):
    (tmp_path / "g.toml").write_text(GAZETTE, encoding, newline="\r\n")
    assert "2 days a week from 2030-03-11" in run("series", "apply", tmp_path / "g.toml").stderr
    assert "Europe/London  The Gazette’s Akari" in run("series", "list").stdout
    lines = run("series", "show", "gazette", "--days", 8, "--json").stdout.splitlines()
    shown = [(r["date"], r["number"], r["width"], r["stars"]) for r in map(json.loads, lines)]
    assert shown == [("2030-03-11", 1, 7, 1), ("2030-03-16", 2, 8, 2), ("2030-03-18", 3, 7, 1)]


def test_a_week_is_edited_by_hand(run, tmp_path):
    def week():
        return run("series", "show", "gazette", "--days", 7).stdout.splitlines()[1:]

    (tmp_path / "g.toml").write_text(GAZETTE)
    run("series", "apply", tmp_path / "g.toml")
    planned = week()
    words = "series", "set", "gazette", "3x2:a3cB", "--date", "2030-03-16", "--title", "Tiny"
    said = run(*words, "--author", "Zoë").stderr
    assert f"Scheduled {TINY.board.id} for gazette on Saturday 2030-03-16" in said
    run("series", "approve", "gazette", "--date", "2030-03-16")
    run("series", "swap", "gazette", "2030-03-11", "2030-03-16")
    assert re.match(r"Mon 2030-03-11 +1 +3x2 .*GMT +by hand +Tiny by Zoë", week()[0])
    said = run("series", "undo", "gazette", "--date", "2030-03-16").stderr
    assert "Saturday 2030-03-16 has" in said and "Monday 2030-03-11 has" in said
    for _ in range(2):
        run("series", "undo", "gazette", "--date", "2030-03-16")
    assert week() == planned
    run("series", "redraw", "gazette", "--date", "2030-03-16")
    assert week()[0] == planned[0] and week()[1] != planned[1]
    run("series", "set", "gazette", TINY.board.id, "--date", "2030-03-11")
    run("bank", "audit", "--jobs", 1)


def test_a_series_is_corrected_printed_renamed_and_deleted(run, tmp_path):
    plan, pdf = tmp_path / "g.toml", tmp_path / "week.pdf"
    plan.write_text(GAZETTE.replace("2030", "2029"))
    assert "104 back issues" in run("series", "apply", plan, status=2).stderr
    run("series", "apply", plan, "--backdate")
    plan.write_text("draft = true\nlast_day = 2030-03-16\n" + GAZETTE)
    assert "to 2030-03-16, as a draft" in run("series", "apply", plan).stderr
    assert re.search("gazette +akari +draft", run("series", "list").stdout)
    plan.write_text(GAZETTE)
    run("series", "apply", plan)
    run("series", "rename", "gazette", "herald")
    run("series", "approve", "herald", "--date", "2030-03-11")
    shown = run("series", "show", "herald", "--days", 7)
    assert "Sun 23:55 GMT" in shown.stdout and "Not approved: Saturday 2030-03-16." in shown.stderr

    words = "series", "print", "herald", "--from", "2030-03-11", "--paper", "6x9", "-o", pdf
    run(*words)
    assert [page.mediabox.width for page in PdfReader(pdf).pages] == [432, 432]
    assert "--force" in run(*words, status=2).stderr
    latest, renaming = run("series", "log", "herald").stdout.splitlines()[1:3]
    assert re.search(r"\(command\) +2030-03-11 +approved it", latest) and "renamed" in renaming
    run("series", "delete", "herald")
    assert "herald" not in run("series", "list").stdout


def test_a_corrected_title_is_reported_as_that_and_not_as_a_new_puzzle(run):
    words = "series", "set", "akari-easy", "--date", "2030-03-10", "--title"
    said = run(*words, "Dawn", "--author", "Zoë").stderr
    assert said == "Credit of akari-easy on Sunday 2030-03-10: Dawn by Zoë.\n"


def test_the_list_gives_no_zone_to_a_series_that_names_none(run):
    assert re.search(r"weekly .* - +The Weekly Climb", run("series", "list").stdout)


def test_daily_names_the_slot_that_it_filled_and_can_be_moved(run):
    run("bank", "import", "3x2:a3cB", "--jobs", 1)
    words = "daily", "--date", "2030-03-16", "--puzzle", TINY.board.id
    said = run(*words).stderr
    assert "akari-medium on Saturday 2030-03-16" in said and "--level" in said
    assert "undo or redraw" in run(*words, "--level", "hard", status=2).stderr
    run(*re.search("`lampwright (.*)`", said)[1].split())
    assert "akari-hard on Saturday" in run(*words, "--level", "hard").stderr


def test_bad_input_is_named(run):
    for words, reason in (
        ("show nothing", "no series 'nothing'"),
        ("apply absent.toml", "cannot read"),
        (f"apply {__file__}", "is not TOML"),
        ("set weekly --date 2030-03-16", "give a puzzle"),
        ("set weekly 2x2:d --date 2030-03-16", "more than one solution; `lampwright repair`"),
        ("set weekly absent.txt --date 2030-03-16", "no such file"),
        ("set weekly 3x2:a3cB --date 16/3/2030", "not a date"),
        ("set weekly 3x2:a3cB --date 2030-03-01", "before the first daily"),
        ("set weekly 3x2:a3cB --date 2300-03-16", "years ahead"),
        ("redraw weekly --date 9999-12-31", "years ahead"),
        ("show weekly --from 9999-12-31", "years ahead"),
        ("swap weekly 2030-03-16 2030-03-16", "two different dates"),
    ):
        assert reason in run("series", *words.split(), status=2).stderr, words


def test_a_key_is_shown_once_stored_as_a_hash_and_revoked_at_once(database_url, tmp_path):
    created = command(database_url, "key", "create", "Zoë")
    key = created.stdout.removesuffix("\n")
    assert database_url.rpartition("/")[2] in created.stderr and key not in created.stderr
    assert re.fullmatch(r"[\w-]{47}", key)
    assert "already" in command(database_url, "key", "create", "Zoë", status=2).stderr
    assert "printable" in command(database_url, "key", "create", " ", status=2).stderr
    assert "Zoë   2030-03-10 09:00 UTC" in command(database_url, "key", "list").stdout
    command(database_url, "bank", "backup", tmp_path / "backup.db")
    with closing(sqlite3.connect(tmp_path / "backup.db")) as copy:
        dump = "".join(copy.iterdump())
    assert "Zoë" in dump and key[4:] not in dump
    with open_bank(Settings(database_url=database_url)) as server:
        assert server.keys.find(key).name == "Zoë"
        assert server.keys.find(key[:-1]) is server.keys.find("") is None
        assert key not in command(database_url, "key", "revoke", key, status=2).stderr
        command(database_url, "key", "revoke", "Zoë")
        assert server.keys.find(key) is None
