"""`lampwright solve --no-grade` beside puzzlekit, which finds one solution with CP-SAT.

Both get the same Akari, from FILE or else freshly made. Each figure is CPU time on one core,
less that of a run on one tiny board, which is the start-up. Every answer is checked.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from benchmarks.measuring import LAMPWRIGHT, Targets, on_one_core
from lampwright_solver import Board, check, generate, parse

ROOT = Path(__file__).parents[1]
# uv gives puzzlekit an environment of its own, which keeps OR-Tools out of the lock file.
UV_RUN = str(ROOT / ".tools/bin/uv"), "run", "--quiet", "--no-project", "--isolated"
CONTENDERS = {
    "lampwright": (*LAMPWRIGHT, "solve", "--no-grade", "--json"),
    "puzzlekit": (*UV_RUN, "--with=puzzlekit==0.3.4", str(ROOT / "benchmarks/with_puzzlekit.py")),
}
TINY = Board("akari", (".3.", "..#"))


def seconds_for(command: Sequence[str], boards: Sequence[Board]) -> float:
    run = on_one_core(command, "".join(json.dumps({"rows": b.rows}) + "\n" for b in boards))
    for board, line in zip(boards, run.output.splitlines(), strict=True):
        if check(board, json.loads(line)["solution"]):
            sys.exit(f"{' '.join(command)} gave a wrong answer to {'/'.join(board.rows)}")
    return run.seconds


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path), required=False)
def main(file: Path | None) -> None:
    if file:
        boards = parse(file.read_text(encoding="utf-8"))
    else:
        made = (generate("akari", "hard", 100, size=(side, side), seed=1) for side in (10, 14, 25))
        boards = [puzzle.board for puzzles in made for puzzle in puzzles]
    each_ms = {}
    for name, command in CONTENDERS.items():
        start_up = min(seconds_for(command, [TINY]) for _ in range(3))
        each_ms[name] = (seconds_for(command, [TINY, *boards]) - start_up) * 1000 / len(boards)
        print(f"       {name}: {each_ms[name]:.3g} ms a puzzle, start-up {start_up * 1000:.0f} ms")
    targets = Targets()
    speed = each_ms["puzzlekit"] / each_ms["lampwright"]
    targets.at_least(f"{len(boards)} puzzles; our speed to puzzlekit's", speed, 10)
    targets.exit()


if __name__ == "__main__":
    main()
