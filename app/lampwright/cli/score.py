"""lampwright score"""

import json
from collections import Counter, defaultdict
from functools import lru_cache

import click

from lampwright.cli import options
from lampwright.cli.columns import columns
from lampwright.cli.report import reporting
from lampwright.files.sinks import standard_output
from lampwright_solver.games import GAMES
from lampwright_solver.prompting import OUTCOMES, outcome_of
from lampwright_solver.values import Board, PuzzleError

Tally = Counter[str]


@click.command()
@options.inputs
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def score(inputs: tuple[str, ...], as_json: bool) -> None:
    """Judge a model's replies, by stars and size.

    An INPUT is a file of records that each have a `reply`, or - for standard input. A reply is
    right, wrong, or unreadable if it has no final answer. Exits 2 if a record was refused.

    \b
    Example:
      lampwright score --json replies.jsonl
    """
    zeros: Tally = Counter(dict.fromkeys(OUTCOMES, 0))
    total = zeros.copy()
    by_stars: defaultdict[int, Tally] = defaultdict(zeros.copy)
    by_size: defaultdict[tuple[int, int], Tally] = defaultdict(zeros.copy)
    without_reply, first_without = 0, ""
    with reporting(uses_stdout=True) as report:
        for place, entry in report.entries(inputs):
            board = entry.board
            if "reply" not in entry.record:
                without_reply += 1
                first_without = first_without or place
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
        if without_reply:
            others = f", here and in {without_reply - 1:,} more" if without_reply > 1 else ""
            report.refuse(first_without, f"there is no field `reply` beside `rows`{others}")
        if not by_size:
            return
        groups = {
            "stars": {str(stars): by_stars[stars] for stars in sorted(by_stars)},
            "size": {f"{w}x{h}": by_size[w, h] for w, h in sorted(by_size)},
        }
        if as_json:
            text = json.dumps({**total, "by_stars": groups["stars"], "by_size": groups["size"]})
        else:
            rows = [_row(f"{by} {name}", t) for by in groups for name, t in groups[by].items()]
            text = columns([["", *OUTCOMES, "score"], *rows, _row("all", total)])
        standard_output().write(f"{text}\n".encode())


@lru_cache(maxsize=4096)  # A file often has many replies to each puzzle.
def _stars(board: Board) -> int:
    return int(GAMES[board.game].solve(board).facts.get("stars") or 0)


def _row(name: str, tally: Tally) -> list[str]:
    return [name, *(f"{n:,}" for n in tally.values()), f"{tally['right'] / tally.total():.1%}"]
