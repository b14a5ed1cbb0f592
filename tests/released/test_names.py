"""The functions, flags and routes that released manuals show go on working."""

import pytest
from click.testing import CliRunner

import lampwright_solver as lw
from lampwright.api import create_app
from lampwright.cli import main
from lampwright.settings import Settings
from tests.support.databases import sqlite_url

NAMES = """
    Board Change Hint Puzzle PuzzleError Repair Step Verdict Violation
    check explain generate hint parse prompt repair reward solve
"""
ROUTES = {
    "get": """
        /healthz /metrics /readyz /v1/{game}/daily /v1/{game}/dailies /v1/{game}/next
        /v1/{game}/stats /v1/puzzles/{id} /v1/puzzles/{id}.png /v1/puzzles/{id}.svg
        /v1/puzzles/{id}/solution /v1/puzzles/{id}/stats
    """,
    "post": """
        /v1/solve /v1/hint /v1/repair /v1/generate /v1/puzzles/{id}/hint /v1/puzzles/{id}/solves
    """,
}


def test_the_python_names_are_public():
    assert [name for name in NAMES.split() if name not in lw.__all__ or not getattr(lw, name)] == []


def test_the_routes_are_served(tmp_path):
    app = create_app(Settings(database_url=sqlite_url(tmp_path)))
    served = app.test_client().get("/openapi.json").json["paths"]
    for method, paths in ROUTES.items():
        assert [path for path in paths.split() if method not in served.get(path, ())] == []


@pytest.mark.parametrize(
    "flags",
    [
        "--level mixed --count 3 --size 6x8 --black 27.5 --symmetry mirror --style scatter",
        "--stars 1-2 --size 7 --numbers 0123 --difficulty 1-9999 --steps --language de",
        "--game lightsout --level hard --stage 2 --split 40/30/30 --format csv",
        *(f"--format {name}" for name in ("jsonl", "text", "puzzlink", "tatham", "pzprv3")),
        *(f"--format {name} --solution" for name in ("svg", "png")),
        "--format dimacs --force",
    ],
)
def test_generate_takes_its_flags(flags, tmp_path):
    words = ["generate", "--jobs", "1", "--seed", "1", *flags.split(), "--output", tmp_path / "a.b"]
    result = CliRunner().invoke(main, list(map(str, words)))
    assert result.exit_code == 0, result.output
    assert (tmp_path / "a.b").stat().st_size
