"""Start-up, generation and solving beside version 1.0.0, in CPU time on one core.

FILE holds puzzles to solve, such as published ones. Without it, 1,000 hard ones are made.
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import click

from benchmarks.first_release import first_release
from benchmarks.measuring import LAMPWRIGHT, Targets, on_one_core
from lampwright_solver import generate

GENERATED = (("easy", 7, 3000), ("medium", 9, 500), ("hard", 10, 300), ("hard", 14, 150))
GENERATED += (("hard", 25, 60),)


def ratio(then: Sequence[str], arguments: str, rounds: int, given: str = "") -> tuple[str, float]:
    """The two take turns, so that a change in the machine's pace hits both."""
    pairs = [
        [
            on_one_core([*program, *arguments.split()], given).seconds
            for program in (LAMPWRIGHT, then)
        ]
        for _ in range(rounds)
    ]
    now, before = (median(seconds) * 1000 for seconds in zip(*pairs, strict=True))
    return f"{now:,.0f} ms against {before:,.0f} ms; ratio", median(a / b for a, b in pairs)


def largest_board() -> str:
    """Four hard boards, walled off from each other, make a 200×200."""
    [puzzle] = generate("akari", "hard", size=(99, 99), seed=1)
    half = [f"{row}#{row}#" for row in puzzle.board.rows] + ["#" * 200]
    return "\n".join(half * 2)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("file", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("--rounds", default=5, type=click.IntRange(1), help="The median is reported.")
def main(file: Path | None, rounds: int) -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as folder:
        then = first_release(Path(folder))

        def compare(name: str, arguments: str, most: float, rounds: int, given: str = "") -> None:
            times, figure = ratio(then, arguments, rounds, given)
            targets.at_most(f"{name}, {times}", figure, most)

        compare("start-up with one puzzle", "generate -n 1 --seed 1", 0.75, 8 * rounds)
        for level, side, count in GENERATED:
            flags = f"generate --level {level} --size {side} -n {count} --seed 1 --jobs 1"
            compare(f"{count:,} {level} {side}×{side}", flags, 1.05, rounds)
        hard = "generate --level hard -n 1000 --seed 1"
        puzzles = file.read_text("utf-8") if file else on_one_core([*then, *hard.split()]).output
        compare("solving with stars", "solve --json", 2, rounds, puzzles)
        compare("solving a 200×200", "solve --json", 1, min(rounds, 3), largest_board())
    targets.exit()


if __name__ == "__main__":
    main()
