"""One table of cases holds the server's rules and the player's copy of them."""

import json
from pathlib import Path

import pytest

from lampwright_solver.games import GAMES
from lampwright_solver.values import Board, Puzzle

CASES = json.loads((Path(__file__).parents[1] / "rule_cases.json").read_text())
LOAD_RULES = """const main = document.querySelector("script[type=module]").src;
    const rules = await import(new URL(`games/${game}/rules.js`, main));"""
JUDGE = {
    "akari": """
        const board = rules.survey(puzzle, position);
        const where = (test) => board.flatMap((line, row) =>
            line.flatMap((square, column) => test(square) ? [[row, column]] : []));
        return {
            solved: rules.outcome(puzzle, position) === "won",
            unlit: where((square) => square.white && !square.lit),
            clash: where((square) => square.clash),
            over: where((square) => square.state === "over"),
            short: where((square) => square.state === "short"),
            open: where((square) => square.state === "open"),
        };""",
    "lightsout": """
        return {
            after: rules.lights(puzzle, position).map((line) => line.map(Number).join("")),
            outcome: rules.outcome(puzzle, position),
            score: each.score ? rules.score(puzzle, position, each.time_ms) : [],
        };""",
}


def cases_of(game):
    return pytest.mark.parametrize("case", CASES[game], ids=lambda case: case["name"])


def broken(game, case):
    found = {}
    answer = tuple(map(tuple, case["answer"]))
    for violation in GAMES[game].check(Board(game, tuple(case["rows"])), answer):
        found.setdefault(violation.rule, []).append(list(violation.square))
    return {rule: sorted(squares) for rule, squares in found.items()}


def test_the_table_covers_every_game():
    assert set(CASES) == set(JUDGE) == set(GAMES)


@cases_of("akari")
def test_python_judges_akari(case):
    expected = {
        "unlit": case.get("unlit"),
        "clash": case.get("clash"),
        "too_many": case.get("over"),
        "too_few": sorted(case.get("short", []) + case.get("open", [])),
    }
    found = broken("akari", case)
    assert found == {rule: squares for rule, squares in expected.items() if squares}
    assert (not found) == case["solved"]


@cases_of("lightsout")
def test_python_judges_lights_out(case):
    rows = enumerate(case["after"])
    lit = [[r, c] for r, row in rows for c, tile in enumerate(row) if tile == "1"]
    assert broken("lightsout", case).get("still_lit", []) == lit
    assert (not lit) == (case["outcome"] == "won")
    if not lit:
        facts = {"stage": case["stage"], "move_limit": case["move_limit"]}
        puzzle = Puzzle(Board("lightsout", tuple(case["rows"])), None, (), 0, facts)
        assert (
            GAMES["lightsout"].runs.score(puzzle, case["answer"], case["time_ms"]) == case["score"]
        )


@pytest.mark.parametrize("game", CASES)
def test_javascript_judges_the_same(visit, game):
    judge = f"""async ([game, cases]) => {{
        {LOAD_RULES}
        return cases.map((each) => {{
            const puzzle = {{...each, width: each.rows[0].length, height: each.rows.length}};
            const position = {{answer: each.answer, dots: each.dots ?? []}};
            {JUDGE[game]}
        }});
    }}"""
    verdicts = visit("/").page.evaluate(judge, [game, CASES[game]])
    for case, verdict in zip(CASES[game], verdicts, strict=True):
        assert verdict == {key: case.get(key, []) for key in verdict}, case["name"]
