"""`lampwright generate` beside Simon Tatham's Light Up, and how its cost grows with size.

Each figure is CPU time on one core, less that of a run of one puzzle, which is the start-up.
"""

import shutil
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

import click

from benchmarks.measuring import LAMPWRIGHT, Targets, on_one_core
from lampwright_solver import Board, parse, solve

LIGHTUP = shutil.which("sgt-lightup") or shutil.which("sgt-lightup", path="/usr/games")
GRADES = {"easy": "basic", "medium": "overlap", "hard": "lookahead"}
THREE_STARS = "three stars"
"""Ours are crafted, and race Tatham's hardest level."""
PUBLISHED_MIX = dict(zip("01234", (0.22, 0.45, 0.27, 0.06, 0.01), strict=True))

Contender = Callable[[str, int, int, int], Sequence[str]]
"""The command for a level, a side, a count and a seed."""


class Race(NamedTuple):
    level: str
    side: int
    our_count: int
    their_count: int
    floor: float


RACES = (
    Race("easy", 7, 5000, 5000, 0.4),
    Race("medium", 9, 1000, 500, 1.2),
    Race("hard", 10, 1000, 200, 6),
    Race("hard", 14, 300, 30, 10),
    Race("hard", 25, 100, 8, 15),
    Race(THREE_STARS, 10, 400, 200, 2),
    Race(THREE_STARS, 25, 40, 8, 3),
)


class Timing(NamedTuple):
    each_ms: float
    start_up_ms: float
    megabytes: float
    boards: list[Board]


def ours(level: str, side: int, count: int, seed: int) -> Sequence[str]:
    kind = "--stars 3" if level == THREE_STARS else f"--level {level}"
    flags = f"{kind} --size {side}x{side} -n {count} --seed {seed} --jobs 1"
    return [*LAMPWRIGHT, "generate", *flags.split()]


def theirs(level: str, side: int, count: int, seed: int) -> Sequence[str]:
    tier = list(GRADES).index(level if level in GRADES else "hard")
    options = f"{side}x{side}b20s2d{tier}#{seed}"
    return [str(LIGHTUP), "--generate", str(count), options]


def time_of(contender: Contender, level: str, side: int, count: int, seed: int) -> Timing:
    """Every timed puzzle is proved and graded afresh."""
    first, whole = (on_one_core(contender(level, side, n, seed)) for n in (1, count + 1))
    boards = parse(whole.output)
    if len(boards) != count + 1:
        sys.exit(f"{contender.__name__}: {len(boards)} puzzles, not {count + 1}")
    by_stars = level == THREE_STARS and contender is ours
    fact, wanted = ("stars", 3) if by_stars else ("grade", GRADES.get(level, GRADES["hard"]))
    for board in boards:
        if (board.width, board.height, solve(board).facts.get(fact)) != (side, side, wanted):
            sys.exit(f"{contender.__name__}: {'/'.join(board.rows)} is no {level} puzzle")
    each_ms = (whole.seconds - first.seconds) * 1000 / count
    return Timing(each_ms, first.seconds * 1000, whole.megabytes, boards)


def race(level: str, side: int, counts: tuple[int, int], rounds: int) -> list[list[Timing]]:
    """Our timings and theirs, taken in turns so that a change in the machine's pace hits both."""
    turns = [
        [time_of(c, level, side, n, seed) for c, n in zip((ours, theirs), counts, strict=True)]
        for seed in range(1, rounds + 1)
    ]
    return [list(timings) for timings in zip(*turns, strict=True)]


def mix_of(levels: Sequence[Sequence[Board]]) -> dict[str, float]:
    """The share of each number, over as many puzzles of each level."""
    each = min(map(len, levels))
    counts = Counter("".join(row for boards in levels for b in boards[:each] for row in b.rows))
    total = sum(counts[number] for number in PUBLISHED_MIX)
    return {number: counts[number] / total for number in PUBLISHED_MIX}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--rounds", default=5, type=click.IntRange(1), help="The median is reported.")
def main(rounds: int) -> None:
    if not LIGHTUP:
        raise click.ClickException("this needs sgt-lightup, from Debian's sgt-puzzles")
    targets, made, start_ups = Targets(), {}, []
    for level, side, our_count, their_count, floor in RACES:
        mine, other = race(level, side, (our_count, their_count), rounds)
        ms = [median(timing.each_ms for timing in timings) for timings in (mine, other)]
        speed = median(b.each_ms / a.each_ms for a, b in zip(mine, other, strict=True))
        name = f"{level} {side}×{side}, {ms[0]:.3g} ms against {ms[1]:.3g} ms; our speed to theirs"
        targets.at_least(name, speed, floor)
        if level in GRADES:
            made.setdefault(level, mine[0].boards)
        start_ups.append([median(t.start_up_ms for t in timings) for timings in (mine, other)])
    print("       start-up with one easy puzzle: {:.0f} ms against {:.0f} ms".format(*start_ups[0]))

    mix = mix_of(list(made.values()))
    distance = sum(abs(mix[number] - share) for number, share in PUBLISHED_MIX.items()) / 2
    shares = "/".join(f"{share:.0%}" for share in mix.values())
    targets.at_most(f"numbers 0-4 at {shares}; distance from the published mix", distance, 0.15)

    half, full = time_of(ours, "hard", 50, 40, 1), time_of(ours, "hard", 100, 10, 1)
    name = f"hard 100×100, {full.each_ms:,.0f} ms against {half.each_ms:.0f} ms for 50×50; ratio"
    targets.at_most(name, full.each_ms / half.each_ms, 16)
    targets.at_most("hard 100×100, megabytes", full.megabytes, 500)

    turns = [
        [
            time_of(ours, THREE_STARS, side, count, seed).each_ms
            for side, count in ((25, 40), (50, 8))
        ]
        for seed in range(1, rounds + 1)
    ]
    name = f"three stars 50×50, {median(large for _, large in turns):,.0f} ms; ratio to 25×25"
    targets.at_most(name, median(large / small for small, large in turns), 6)
    targets.exit()


if __name__ == "__main__":
    main()
