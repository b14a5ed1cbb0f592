"""lampwright pack"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import click

from lampwright import batch
from lampwright.batch.workers import Item, Result
from lampwright.cli import BadInput, options, ordering
from lampwright.cli.progress import long_run
from lampwright.files.output import ONE_TO_A_FILE, RECORD_FORMATS, format_of, require_format
from lampwright.files.renderer import Renderer
from lampwright_solver import packs
from lampwright_solver.splits import Split


@click.command()
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, packs.MAX_COUNT),
    metavar="N",
    default=packs.DEFAULT_COUNT,
    show_default=True,
    help="How many.",
)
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
@ordering.exclude
@options.seed
@options.jobs
@options.scheduler
@click.option(
    "--steps/--no-steps",
    default=None,
    help="Add the reasoned steps of each solution.  [default: where the format holds them]",
)
@options.language
@options.split
@options.format
@options.solution
@options.output
@options.force
def pack(
    count: int,
    size: str,
    stars: str,
    excluded: frozenset[int],
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    steps: bool | None,
    language: str,
    split: Split | None,
    format: str | None,
    solution: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Make a course of Akari that teaches as it climbs.

    Each technique comes in with a small puzzle, whose `teaches` names it, and is not used before.
    Between those, difficulty rises steadily. A seed gives the same bytes for any --jobs.

    \b
    Examples:
      lampwright pack -n 300 --size 5x5-14x14 --stars 1-4 --seed 1 -o levels.json
      lampwright pack -n 20 --size 7x7 --stars 2-3 --format text
    """
    format = format or format_of(output)
    steps = format in RECORD_FORMATS if steps is None else steps
    renderer = Renderer(format, steps, split, solution, language)
    ordering.refuse_to_overwrite(output)
    require_format(packs.GAME, format)
    if format in ONE_TO_A_FILE and count > 1 and not output:
        raise BadInput(f"{format} holds one puzzle; for more, give -o FILE.{format}")
    run_seed = batch.random_seed() if seed is None else seed
    with (
        long_run(uses_stdout=not output) as progress,
        batch.open_workers(jobs, scheduler, notify=progress.say) as workers,
        renderer.open(output, force=force) as file,
    ):

        def tracked(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterable[Result]:
            return progress.track(workers.map(function, items), "Generating", len(items))

        puzzles = packs.make_pack(count, size, stars, run_seed, excluded, tracked)
        for record in tracked(renderer.render, puzzles):
            file.put(record)
        if seed is None:  # No record carries it, as the first of `generate` does.
            progress.say(f"The seed was {run_seed}.")
