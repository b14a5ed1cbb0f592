"""Bulk generation: two cores against one, then the memory and rate of one long run.

python benchmarks/bulk.py [--count 1000000]

Exits 1 if a figure misses its target. It needs a quiet machine with two cores or more.
"""

import argparse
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

import psutil

from lampwright_solver.grid import canonical
from lampwright_solver.registry import GAMES
from lampwright_solver.values import Board

LEAST_SPEED_UP = 1.7
MOST_MEGABYTES = 300
LEAST_LAST_TO_FIRST = 0.9
SAMPLE_SECONDS = 0.1


def generate(level: str, count: int, jobs: int, path: Path) -> subprocess.Popen[bytes]:
    flags = f"generate --level {level} -n {count} --jobs {jobs} --seed 1 --force".split()
    return subprocess.Popen([sys.executable, "-m", "lampwright", *flags, "-o", path])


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
    print(f"{level:>6} x {count:,}: {count / one:,.0f}/s on one core, {count / two:,.0f}/s on two")
    return one / two


def watch(count: int, path: Path) -> tuple[int, list[tuple[int, float]]]:
    """The peak of all processes' resident memory, and the file's size as time passed."""
    run = generate("easy", count, 2, path)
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


def report(name: str, figure: str, target: str, met: bool) -> bool:
    print(f"{name}: {figure} (target {target}){'' if met else '  MISSED'}", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1_000_000, help="puzzles in the long run")
    count = parser.parse_args().count
    met = []
    with tempfile.TemporaryDirectory() as name:
        for level, share in ("easy", 25), ("hard", 200):
            ratio = speed_up(level, max(count // share, 2), Path(name))
            target = f"{LEAST_SPEED_UP} or more"
            met.append(
                report("  two cores to one", f"{ratio:.2f}", target, ratio >= LEAST_SPEED_UP)
            )
        path = Path(name) / "long.jsonl"
        peak, samples = watch(count, path)
        validate(count, path)
    rates = rates_by_tenth(count, samples)
    print(f"{count:,} easy puzzles on two cores in {samples[-1][1] - samples[0][1]:.0f} s")
    print("  a second, by tenth:", " ".join(f"{rate:,.0f}" for rate in rates))
    trend, megabytes = rates[-1] / rates[0], peak / 1e6
    target = f"{LEAST_LAST_TO_FIRST} or more"
    met.append(
        report("  last tenth to first", f"{trend:.2f}", target, trend >= LEAST_LAST_TO_FIRST)
    )
    target = f"under {MOST_MEGABYTES} MB"
    met.append(report("  peak memory", f"{megabytes:.0f} MB", target, megabytes < MOST_MEGABYTES))
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
