"""The memory of `lampwright dataset`: a long run against one of a tenth of its rows."""

import tempfile

import click

from benchmarks.measuring import LAMPWRIGHT, Targets, on_one_core


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--count", default=1_000_000, help="Rows in the long run.")
@click.option("--game", default="lightsout", help="Lights Out is the quicker to make.")
@click.option("--level", default="hard")
def main(count: int, game: str, level: str) -> None:
    peaks = []
    for rows in count // 10, count:
        with tempfile.TemporaryDirectory() as folder:
            flags = f"--game {game} --level {level} -n {rows} --seed 1 --jobs 1".split()
            run = on_one_core([*LAMPWRIGHT, "dataset", folder, *flags])
        print(f"       {rows:,} rows: {run.megabytes:.0f} MB, {rows / run.seconds:,.0f} a second")
        peaks.append(run.megabytes)
    targets = Targets()
    targets.at_most("memory for ten times the rows", peaks[1] / peaks[0], 1.25)
    targets.exit()


if __name__ == "__main__":
    main()
