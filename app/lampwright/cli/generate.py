"""lampwright generate"""

from pathlib import Path

import click

from lampwright import batch
from lampwright.cli import BadInput, options
from lampwright.cli.progress import long_run
from lampwright.files.output import ONE_TO_A_FILE, format_of, require_format
from lampwright.files.renderer import Renderer
from lampwright.files.splits import Split
from lampwright_solver.sampling import Deduplicator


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
    specs = batch.specs_for(game, level, size=size, black=black, symmetry=symmetry, stage=stage)
    renderer = Renderer(format or format_of(output), steps, split, solution)
    require_format(game, renderer.format)
    if renderer.format in ONE_TO_A_FILE and count > 1 and not output:
        raise BadInput(f"{renderer.format} holds one puzzle; for more, give -o FOLDER")
    if resume and (force or not output):
        raise BadInput("--resume goes with -o FILE, and without --force")
    if resume and output and seed is None:
        seed = _seed_of(output, renderer.format)
    seed = batch.random_seed() if seed is None else seed
    candidates, deduplicator = batch.Candidates(specs, seed, renderer.render), Deduplicator(count)

    advice = f"{output} holds whole records; to carry on, add --resume --seed {seed}."
    with (
        long_run(advice if output else "", uses_stdout=not output) as progress,
        batch.open_workers(jobs, scheduler, at_most=count, notify=progress.say) as workers,
    ):
        resume_point, start = None, 0
        if resume and output:
            from lampwright.batch.resume import find_place

            resume_point, start = find_place(output, candidates, renderer, deduplicator, workers)
            if deduplicator.found > count:
                raise BadInput(
                    f"{output} already holds {deduplicator.found:,} puzzles; -n is the total"
                )
        with renderer.open(output, force=force, resume_point=resume_point) as file:
            records = batch.distinct(
                candidates, deduplicator, count - deduplicator.found, workers, start
            )
            for record in progress.track(records, "Generating", count, done=deduplicator.found):
                file.put(record)


def _seed_of(path: Path, format: str) -> int | None:
    from lampwright.batch.resume import seed_of

    return seed_of(path, format)
