"""`lampwright pack`: the cost of 300 puzzles, and how steadily their difficulty rises."""

import json
from itertools import pairwise

import click
import pandas

from benchmarks.measuring import LAMPWRIGHT, Targets, on_one_core

SIZES = ("5x5-14x14", "10x10")
# Two cores then take under a minute.
MAX_CPU_SECONDS = 110


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seed", default=1)
def main(seed: int) -> None:
    targets = Targets()
    for size in SIZES:
        flags = f"-n 300 --size {size} --stars 1-4 --seed {seed} --jobs 1"
        run = on_one_core([*LAMPWRIGHT, "pack", *flags.split()])
        records = [json.loads(line) for line in run.output.splitlines()]
        climb = [record["difficulty"] for record in records if not record["teaches"]]
        ranks = pandas.Series(climb).rank()
        correlation = ranks.corr(pandas.Series(range(len(climb))))
        targets.at_most(f"300 at {size}, CPU seconds", run.seconds, MAX_CPU_SECONDS)
        targets.at_least("lessons apart, rank correlation with position", correlation, 0.95)
        fall = max(1 - after / before for before, after in pairwise(climb))
        print(f"       {len(records) - len(climb)} lessons; the steepest fall is {fall:.0%}")
    targets.exit()


if __name__ == "__main__":
    main()
