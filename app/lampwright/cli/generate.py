"""lampwright generate"""

from pathlib import Path

import click

from lampwright import batch
from lampwright.cli import BadInput, options
from lampwright.cli.progress import long_run
from lampwright.files.output import ONE_TO_A_FILE, format_of, require_format
from lampwright.files.splits import Split
from lampwright.files.style import Style
from lampwright_solver.distinct import Sieve
from lampwright_solver.values import Recipe


@click.command()
@options.game
@click.option(
    "--level",
    type=options.LEVEL_OR_MIXED,
    default="medium",
    show_default=True,
    help="Mixed takes the three in turn.",
)
@click.option(
    "-n", "--count", type=options.COUNT, metavar="N", default=1, show_default=True, help="How many."
)
@options.size
@click.option(
    "--black", type=float, metavar="PERCENT", help="Akari's black squares.  [default: 22]"
)
@click.option(
    "--symmetry",
    metavar="S",
    help="Of Akari's black squares: none, mirror, four-way-mirror, half-turn or quarter-turn.  "
    "[default: half-turn]",
)
@click.option("--stage", type=int, metavar="K", help="Stage of a Lights Out run.  [default: 1]")
@options.seed
@options.jobs
@options.scheduler
@options.steps
@options.split
@options.format
@options.solution
@options.output
@options.force
@click.option("--resume", is_flag=True, help="Carry on from where FILE ends, up to N in all.")
def generate(
    game: str,
    level: str,
    count: int,
    size: tuple[int, int] | None,
    black: float | None,
    symmetry: str | None,
    stage: int | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    steps: bool,
    split: Split | None,
    format: str | None,
    solution: bool,
    output: Path | None,
    force: bool,
    resume: bool,
) -> None:
    """Make distinct, proved puzzles. Needs no database.

    A seed gives the same bytes for any --jobs and on Dask, and a smaller -n is a prefix of a
    larger. Dimacs, svg and png take a file for each puzzle: for many, give -o FOLDER.

    \b
    Examples:
      lampwright generate --level hard --size 14x14 --format text
      lampwright generate --level mixed -n 1000 --seed 1 -o puzzles.jsonl.gz
    """
    recipes = batch.recipes_for(Recipe(game, level, size, black, symmetry, stage))
    style = Style(format or format_of(output), steps, split, solution)
    require_format(game, style.format)
    if style.format in ONE_TO_A_FILE and count > 1 and not output:
        raise BadInput(f"{style.format} holds one puzzle; for more, give -o FOLDER")
    if resume and (force or not output):
        raise BadInput("--resume goes with -o FILE, and without --force")
    if resume and output and seed is None:
        seed = _seed_of(output, style.format)
    seed = batch.random_seed() if seed is None else seed
    draws, sieve = batch.Draws(recipes, seed, style.render), Sieve(count)

    advice = f"{output} holds whole records; to carry on, add --resume --seed {seed}."
    with (
        long_run(advice if output else "", uses_stdout=not output) as progress,
        batch.open_workers(jobs, scheduler, at_most=count, notify=progress.say) as workers,
    ):
        kept, start = None, 0
        if resume and output:
            from lampwright.batch.resume import find_place

            kept, start = find_place(output, draws, style, sieve, workers)
            if sieve.found > count:
                raise BadInput(f"{output} already holds {sieve.found:,} puzzles; -n is the total")
        with style.open(output, force=force, kept=kept) as file:
            records = batch.distinct(draws, sieve, count - sieve.found, workers, start)
            for record in progress.track(records, "Generating", count, done=sieve.found):
                file.put(record)


def _seed_of(path: Path, format: str) -> int | None:
    from lampwright.batch.resume import seed_of

    return seed_of(path, format)
