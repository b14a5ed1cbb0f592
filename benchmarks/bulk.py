"""Bulk generation: two cores against one, then the memory and rate of one long run."""

import filecmp
import json
import subprocess
import sys
import tempfile
import time
from bisect import bisect_left
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import click
import psutil

from benchmarks.measuring import LAMPWRIGHT, Targets
from lampwright_solver.games import GAMES
from lampwright_solver.grid import canonical
from lampwright_solver.values import Board

SAMPLE_SECONDS = 0.1


def generate(kind: str, count: int, jobs: int, path: Path) -> subprocess.Popen[bytes]:
    flags = f"generate --level {kind} -n {count} --jobs {jobs} --seed 1 --force".split()
    return subprocess.Popen([*LAMPWRIGHT, *flags, "-o", path])


def seconds_for(level: str, count: int, jobs: int, path: Path) -> float:
    started = time.perf_counter()
    if generate(level, count, jobs, path).wait():
        sys.exit("generate failed")
    return time.perf_counter() - started


def speed_up(level: str, count: int, folder: Path) -> float:
    """The best of three each, taken in turns, with start-up included."""
    paths = {jobs: folder / f"{jobs}.jsonl" for jobs in (1, 2)}
    turns = [[seconds_for(level, count, *run) for run in paths.items()] for _ in range(3)]
    one, two = map(min, zip(*turns, strict=True))
    if not filecmp.cmp(paths[1], paths[2], shallow=False):
        sys.exit("one core and two wrote different files")
    print(
        f"       {count:,} {level}: {count / one:,.0f}/s on one core, {count / two:,.0f}/s on two"
    )
    return one / two


def watch(count: int, path: Path) -> tuple[int, list[tuple[int, float]]]:
    """The peak of all processes' resident memory, and the file's size as time passed."""
    # Memory depends on the count and not on the style, and scatter gets there sooner.
    run = generate("easy --style scatter", count, 2, path)
    parent, peak, samples = psutil.Process(run.pid), 0, []
    family = [parent]
    while True:
        finished = run.poll() is not None
        with suppress(psutil.NoSuchProcess):
            if len(family) < 3:
                family = [parent, *parent.children()]
            # Pages that the forked workers share count once for each, so this errs high.
            peak = max(peak, sum(process.memory_info().rss for process in family))
        if path.exists() and (size := path.stat().st_size):
            samples.append((size, time.perf_counter()))
        if finished:
            break
        time.sleep(SAMPLE_SECONDS)
    if run.returncode:
        sys.exit("generate failed")
    return peak, samples


def rates_by_tenth(count: int, samples: list[tuple[int, float]]) -> list[float]:
    """Records are much of a size, so bytes stand for puzzles."""
    total = samples[-1][0]
    marks = [samples[bisect_left(samples, (total * tenth // 10, 0))] for tenth in range(11)]
    if len(set(marks)) < len(marks):
        sys.exit("the run was too short to split into tenths; give a larger --count")
    return [count * (b[0] - a[0]) / total / (b[1] - a[1]) for a, b in pairwise(marks)]


def validate(count: int, path: Path) -> None:
    """All are distinct under the symmetries, and one in a hundred is proved again."""
    forms = set()
    with path.open() as lines:
        for number, line in enumerate(lines):
            record = json.loads(line)
            board = Board(record["game"], tuple(record["rows"]))
            forms.add(canonical(board.rows))
            if number % 100 == 0:
                verdict = GAMES[board.game].solve(board).record()
                if (verdict["status"], verdict["solution"]) != ("unique", record["solution"]):
                    sys.exit(f"puzzle {record['id']} is unsound")
    if len(forms) != count:
        sys.exit(f"{len(forms):,} distinct puzzles, not {count:,}")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--count", default=1_000_000, help="Puzzles in the long run.")
def main(count: int) -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as name:
        for level, share in ("easy", 100), ("hard", 1000):
            ratio = speed_up(level, max(count // share, 2), Path(name))
            targets.at_least("two cores to one", ratio, 1.7)
        path = Path(name) / "long.jsonl"
        peak, samples = watch(count, path)
        validate(count, path)
    rates = rates_by_tenth(count, samples)
    print(f"       {count:,} scattered easy on two cores in {samples[-1][1] - samples[0][1]:.0f} s")
    print("       a second, by tenth:", " ".join(f"{rate:,.0f}" for rate in rates))
    targets.at_most("megabytes, all processes together", peak / 1e6, 300)
    targets.exit()


if __name__ == "__main__":
    main()
