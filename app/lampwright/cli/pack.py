"""lampwright pack"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from lampwright import batch
from lampwright.cli import making, options
from lampwright.cli.options import Destination
from lampwright_solver import packs

_steps = click.option(
    "--steps/--no-steps",
    default=None,
    help="Add the reasoned steps of each solution.  [default: where the format holds them]",
)


@click.command()
@options.count(packs.DEFAULT_COUNT, packs.MAX_COUNT)
@click.option(
    "--size",
    metavar="WxH-WxH",
    default=packs.DEFAULT_SIZE,
    show_default=True,
    help="The smallest board and the largest, or one size for all.",
)
@click.option(
    "--stars",
    metavar="N|A-B",
    default=packs.DEFAULT_STARS,
    show_default=True,
    help="From 1 to 5. Techniques of fewer stars count as known.",
)
@making.run_flags
@options.destination(steps=_steps)
def pack(count: int, size: str, stars: str, run: making.Run, destination: Destination) -> None:
    """Make a course of Akari that teaches as it climbs.

    Each technique comes in with a small puzzle, whose `teaches` names it, and is not used before.
    Between those, difficulty rises steadily. A seed gives the same bytes for any --jobs.

    \b
    Examples:
      lampwright pack -n 300 --size 5x5-14x14 --stars 1-4 --seed 1 -o levels.json
      lampwright pack -n 20 --size 7x7 --stars 2-3 --format text
    """
    making.check_destination(destination, packs.GAME, count)
    renderer, path, force = destination
    seed = batch.random_seed() if run.seed is None else run.seed
    with (
        run.start(count, uses_stdout=not path) as (progress, workers),
        renderer.open(path, force=force) as file,
    ):

        def tracked(function: Callable[[Any], Any], items: Sequence[Any]) -> Iterable[Any]:
            return progress.track(workers.map(function, items), "Generating", len(items))

        puzzles = packs.make_pack(count, size, stars, seed, run.excluded(), tracked)
        for record in tracked(renderer.render, puzzles):
            file.put(record)
        if run.seed is None:  # No record carries it, as the first of `generate` does.
            progress.say(f"The seed was {seed}.")
