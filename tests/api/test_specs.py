"""A spec means the same to the command, Python, HTTP and a series' plan."""

import json
from itertools import product

import pytest
from click.testing import CliRunner

import lampwright_solver as lw
from lampwright.bank.schedule.plans import read_definition
from lampwright.cli import main
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.options import OPTIONS

SPECS = [
    {},
    *({"game": game, "level": level} for game in GAMES for level in LEVELS),
    {"level": "hard", "style": "scatter", "size": "8x7", "black": 25, "symmetry": "mirror"},
    {"stars": "2-3", "size": 7, "needs": "diagonal_pair", "difficulty": "1-9999"},
    {"only": "blocked_number,blocked_square", "size": 7},
    {"numbers": "0123", "walls": "#?????/??????/??????/??????/?????#"},
    {"game": "lightsout", "size": "5x4", "stage": 3},
]


def command(spec, *flags):
    words = [f"--{name}={'-' if name == 'walls' else value}" for name, value in spec.items()]
    walls = spec.get("walls", "").replace("/", "\n")
    return CliRunner().invoke(main, ["generate", "-j1", *words, *flags], walls)


def test_every_option_is_tried():
    assert {name for spec in SPECS for name in spec} == {"game", *OPTIONS}


@pytest.mark.parametrize("spec", SPECS, ids=str)
def test_a_spec_and_a_seed_give_the_same_puzzles_everywhere(client, spec):
    expected = [puzzle.record() for puzzle in lw.generate(count=2, seed=1, **spec)]
    assert json.loads(command(spec, "-n2", "--seed=1", "--format=json").stdout) == expected
    reply = client.post("/v1/generate", json=spec | {"count": 2, "seed": 1})
    assert reply.json["puzzles"] == expected
    day = {name: value for name, value in spec.items() if name != "game"}
    series = read_definition({"name": "a", "game": spec.get("game"), "days": {"monday": day}})
    assert series.plan == {"monday": day}


def test_the_default_is_crafted_and_has_stars():
    record = json.loads(command({}).stdout)
    assert (record["style"], record["stars"]) == ("crafted", 2)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["difficulty", "stars"])
def test_a_level_in_place_of_a_number_points_to_level(client, game, name):
    spec = {"game": game, name: "Hard"}
    result = command(spec)
    assert result.exit_code == 2 and "--level hard" in result.stderr
    assert "give it as the level" in client.post("/v1/generate", json=spec).json["detail"]
    with pytest.raises(lw.PuzzleError, match="give it as the level"):
        lw.generate(seed=1, **spec)


def test_a_value_of_the_wrong_kind_gets_a_short_refusal(client):
    for name, value in product(OPTIONS, [True, 9 * 10**400, "x" * 9999, [[1]], {"a": 1}]):
        game = OPTIONS[name].game or "akari"
        reply = client.post("/v1/generate", json={"game": game, name: value})
        assert reply.status_code == 422 and len(reply.json["detail"]) < 1000, (name, value)
