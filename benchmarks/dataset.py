"""The memory of `lampwright dataset` over a long run."""

import tempfile

import click

from benchmarks.measuring import LAMPWRIGHT, Targets, on_one_core


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--count", default=1_000_000, help="Rows to make.")
@click.option("--game", default="lightsout", help="Lights Out is the quicker to make.")
@click.option("--level", default="hard")
def main(count: int, game: str, level: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        flags = f"--game {game} --level {level} -n {count} --seed 1 --jobs 1".split()
        run = on_one_core([*LAMPWRIGHT, "dataset", folder, *flags])
    targets = Targets()
    name = f"{count:,} rows at {count / run.seconds:,.0f} a second, megabytes"
    targets.at_most(name, run.megabytes, 300)
    targets.exit()


if __name__ == "__main__":
    main()
