"""Puzzles to put in a bank, and a clock to set."""

import os
from datetime import date, datetime
from functools import cache
from random import Random

import pytest
from click.testing import CliRunner

from lampwright import days
from lampwright.bank.schedule.plans import WEEKDAYS
from lampwright.cli import main
from lampwright_solver.games import GAMES, make_puzzle, make_spec, prove_and_grade
from lampwright_solver.values import Board

TINY = prove_and_grade(Board("akari", (".3.", "..#")))
"""Fits no level."""
GAZETTE = {
    "name": "gazette",
    "title": "The Gazette's Akari",
    "game": "akari",
    "first_day": "2030-03-04",
    "timezone": "Europe/London",
    "days": {
        "monday": {"size": "5x5", "stars": 1},
        "tuesday": {"size": "6x6", "stars": 1},
        "saturday": {"size": "7x7", "stars": 2},
    },
}
FEW = GAZETTE | {
    "game": "lightsout",
    "days": {weekday: {"size": "2x2", "level": "easy"} for weekday in WEEKDAYS},
}
"""A series that runs out of puzzles within a few days."""


def march(day):
    """`clock` starts on Sunday the 10th, an hour before the 11th begins anywhere."""
    return date(2030, 3, day)


def command(database_url, *words, status=0):
    """Any command, in this process, so that `clock` holds for it."""
    env = {name: None for name in os.environ if name.startswith("LAMPWRIGHT_")}
    env["LAMPWRIGHT_DATABASE_URL"] = database_url
    result = CliRunner().invoke(main, list(map(str, words)), env=env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def spec(game="akari", level="easy", **options):
    return make_spec(game, level, **options)


def made(count, game="akari", level="easy", first_seed=0, **options):
    wanted = spec(game, level, **options)
    return [make_puzzle(wanted, first_seed + index) for index in range(count)]


@cache
def every_easy_lights_out():
    """All 1,927 boards of the first stage."""
    puzzles, wanted, random = {}, spec("lightsout"), Random(1)
    while len(puzzles) < 1927:
        puzzle = GAMES["lightsout"].generate(wanted, random.getrandbits(40))
        puzzles[puzzle.board] = puzzle
    return list(puzzles.values())


def shelf_of(bank, game="akari", name="easy"):
    return next(shelf for shelf in bank.shelves() if (shelf.game, shelf.name) == (game, name))


@pytest.fixture
def clock(monkeypatch):
    """Call it with an ISO time to make that the present."""

    def set_to(text):
        monkeypatch.setattr(days, "now", lambda: datetime.fromisoformat(text))

    set_to("2030-03-10T09:00:00Z")
    return set_to
