"""`lampwright generate` beside Simon Tatham's Light Up, and how its cost grows with size.

Each figure is CPU time on one core, less that of a run of one puzzle, which is the start-up.
"""

import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

import click

from benchmarks.measuring import LAMPWRIGHT, Targets, on_one_core
from lampwright_solver import Board, parse, solve

LIGHTUP = shutil.which("sgt-lightup") or shutil.which("sgt-lightup", path="/usr/games")
STARS = {"easy": (1,), "medium": (2,), "hard": (3, 4)}
STYLES = ("crafted", "scatter")
PUBLISHED_MIX = dict(zip("01234", (0.22, 0.45, 0.27, 0.06, 0.01), strict=True))


class Race(NamedTuple):
    level: str
    side: int
    our_count: int
    their_count: int
    floors: tuple[float, float]
    """For each of the styles."""


RACES = (
    Race("easy", 7, 2000, 5000, (0.25, 0.5)),
    Race("medium", 9, 600, 500, (1, 1.5)),
    Race("hard", 10, 400, 200, (2.5, 4)),
    Race("hard", 25, 40, 8, (6, 10)),
)


class Timing(NamedTuple):
    each_ms: float
    start_up_ms: float
    megabytes: float
    boards: list[Board]


def command(style: str | None, level: str, side: int, count: int, seed: int) -> Sequence[str]:
    """Ours in that style, or without one Tatham's."""
    if style is None:
        options = f"{side}x{side}b20s2d{list(STARS).index(level)}#{seed}"
        return [str(LIGHTUP), "--generate", str(count), options]
    flags = f"--level {level} --style {style} --size {side} -n {count} --seed {seed} --jobs 1"
    return [*LAMPWRIGHT, "generate", *flags.split()]


def time_of(style: str | None, level: str, side: int, count: int, seed: int) -> Timing:
    """Every timed puzzle is proved and rated afresh. Tatham's hardest may have five stars."""
    first, whole = (on_one_core(command(style, level, side, n, seed)) for n in (1, count + 1))
    boards, name = parse(whole.output), style or "Tatham"
    if len(boards) != count + 1:
        sys.exit(f"{name}: {len(boards)} puzzles, not {count + 1}")
    wanted = (3, 4, 5) if level == "hard" and style is None else STARS[level]
    for board in boards:
        if {board.width, board.height} != {side} or solve(board).facts.get("stars") not in wanted:
            sys.exit(f"{name}: {'/'.join(board.rows)} is no {level} puzzle")
    each_ms = (whole.seconds - first.seconds) * 1000 / count
    return Timing(each_ms, first.seconds * 1000, whole.megabytes, boards)


def timings(race: Race, rounds: int) -> dict[str | None, list[Timing]]:
    """Taken in turns, so that a change in the machine's pace hits all alike."""
    taken: dict[str | None, list[Timing]] = {style: [] for style in (*STYLES, None)}
    for seed in range(1, rounds + 1):
        for style in taken:
            count = race.our_count if style else race.their_count
            taken[style].append(time_of(style, race.level, race.side, count, seed))
    return taken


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
    for race in RACES:
        taken = timings(race, rounds)
        ms = {style: median(timing.each_ms for timing in taken[style]) for style in taken}
        for style, floor in zip(STYLES, race.floors, strict=True):
            turns = zip(taken[style], taken[None], strict=True)
            speed = median(theirs.each_ms / ours.each_ms for ours, theirs in turns)
            name = f"{style} {race.level} {race.side}×{race.side}"
            times = f"{ms[style]:.3g} ms against {ms[None]:.3g} ms"
            targets.at_least(f"{name}, {times}; our speed to theirs", speed, floor)
        made.setdefault(race.level, taken["crafted"][0].boards)
        start_ups.append([median(t.start_up_ms for t in taken[s]) for s in ("crafted", None)])
    print("       start-up with one easy puzzle: {:.0f} ms against {:.0f} ms".format(*start_ups[0]))

    mix = mix_of(list(made.values()))
    distance = sum(abs(mix[number] - share) for number, share in PUBLISHED_MIX.items()) / 2
    shares = "/".join(f"{share:.0%}" for share in mix.values())
    targets.at_most(f"numbers 0-4 at {shares}; distance from the published mix", distance, 0.15)

    half, full = time_of("crafted", "hard", 50, 8, 1), time_of("crafted", "hard", 100, 3, 1)
    print(f"       hard 50×50: {half.each_ms:,.0f} ms; hard 100×100: {full.each_ms:,.0f} ms")
    targets.at_most("hard 100×100, megabytes", full.megabytes, 300)
    targets.exit()


if __name__ == "__main__":
    main()
