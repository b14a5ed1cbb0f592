"""Every release must answer as version 1 did. If one of these fails, mend the product."""

import json
from pathlib import Path

import pytest

from tests.released import behaviour

RELEASED = Path(__file__).parents[1] / "fixtures" / "released"


def released(name):
    return json.loads((RELEASED / f"{name}.json").read_text())


def without_new_fields(now, then):
    """Replies and records may gain fields, at any depth."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


def assert_only_gained_fields(now, then):
    for question, answer in then.items():
        assert without_new_fields(now.get(question), answer) == answer, question


@pytest.mark.parametrize("command", behaviour.COMMANDS)
def test_generate_writes_the_released_bytes(command, tmp_path):
    assert behaviour.written_by(command, tmp_path) == released("files")[command]


@pytest.mark.parametrize("call", behaviour.CALLS, ids=str)
def test_python_generates_the_released_records(call):
    assert behaviour.generated_by(call) == released("generated")[str(call)]


def test_python_results_only_gain_fields():
    assert_only_gained_fields(behaviour.python_results(), released("python"))


def test_replies_only_gain_fields(tmp_path):
    assert_only_gained_fields(behaviour.route_replies(tmp_path), released("routes"))
