"""lampwright score"""

import json
from collections import Counter, defaultdict
from functools import lru_cache

import click

from lampwright.cli.columns import columns
from lampwright.cli.report import reporting
from lampwright.files.sinks import standard_output
from lampwright_solver.games import GAMES
from lampwright_solver.prompting import OUTCOMES, outcome_of
from lampwright_solver.values import Board, PuzzleError

Tally = Counter[str]


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def score(inputs: tuple[str, ...], as_json: bool) -> None:
    """Judge a model's replies, by stars and size.

    An INPUT is a file of records that each have a `reply`, or - for standard input. A reply is
    right, wrong, or unreadable if it has no final answer. Exits 2 if a record was refused.

    \b
    Example:
      lampwright score --json replies.jsonl
    """
    total: Tally = Counter()
    by_stars: defaultdict[int, Tally] = defaultdict(Counter)
    by_size: defaultdict[tuple[int, int], Tally] = defaultdict(Counter)
    with reporting(uses_stdout=True) as report:
        for place, entry in report.entries(inputs):
            board = entry.board
            if "reply" not in entry.record:
                report.refuse(place, "this is no record with both `rows` and `reply`")
                continue
            try:
                outcome = outcome_of(board, entry.record["reply"])
            except PuzzleError as error:
                report.refuse(place, error)
                continue
            total[outcome] += 1
            by_size[board.width, board.height][outcome] += 1
            if stars := _stars(board):
                by_stars[stars][outcome] += 1
        groups = {
            "stars": {str(stars): by_stars[stars] for stars in sorted(by_stars)},
            "size": {f"{w}x{h}": by_size[w, h] for w, h in sorted(by_size)},
        }
        if total:
            text = _json(total, groups) if as_json else _table(total, groups)
            standard_output().write(f"{text}\n".encode())


@lru_cache(maxsize=4096)  # A file often has many replies to each puzzle.
def _stars(board: Board) -> int:
    return int(GAMES[board.game].solve(board).facts.get("stars") or 0)


def _json(total: Tally, groups: dict[str, dict[str, Tally]]) -> str:
    def counts(tally: Tally) -> dict[str, int]:
        return {outcome: tally[outcome] for outcome in OUTCOMES}

    parts = {
        f"by_{by}": {name: counts(tally) for name, tally in tallies.items()}
        for by, tallies in groups.items()
    }
    return json.dumps({**counts(total), **parts})


def _table(total: Tally, groups: dict[str, dict[str, Tally]]) -> str:
    named = {f"{by} {name}": t for by, tallies in groups.items() for name, t in tallies.items()}
    rows = [
        [name, *(f"{tally[each]:,}" for each in OUTCOMES), f"{tally['right'] / tally.total():.1%}"]
        for name, tally in (named | {"all": total}).items()
    ]
    return columns([["", *OUTCOMES, "score"], *rows])
