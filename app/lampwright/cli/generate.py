"""lampwright generate"""

from collections.abc import Sequence
from pathlib import Path

import click

from lampwright import batch
from lampwright.cli import BadInput, options, ordering
from lampwright.cli.progress import long_run
from lampwright.files.output import ONE_TO_A_FILE, PARQUET, format_of, require_format
from lampwright.files.renderer import Renderer
from lampwright_solver.games import Spec
from lampwright_solver.sampling import Deduplicator
from lampwright_solver.splits import Split


@click.command()
@ordering.spec_flags
@click.option(
    "-n", "--count", type=options.COUNT, metavar="N", default=1, show_default=True, help="How many."
)
@ordering.exclude
@options.seed
@options.jobs
@options.scheduler
@options.steps
@options.language
@options.split
@options.format
@options.solution
@options.output
@options.force
@click.option("--resume", is_flag=True, help="Carry on from where FILE ends, up to N in all.")
def generate(
    specs: Sequence[Spec],
    count: int,
    excluded: frozenset[int],
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    steps: bool,
    language: str,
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
      lampwright generate --stars 3 --needs diagonal_pair --format text
      lampwright generate --level mixed -n 1000 --seed 1 -o puzzles.jsonl.gz
    """
    renderer = Renderer(format or format_of(output), steps, split, solution, language)
    ordering.refuse_to_overwrite(output)
    require_format(specs[0].game, renderer.format)
    if renderer.format in ONE_TO_A_FILE and count > 1 and not output:
        raise BadInput(f"{renderer.format} holds one puzzle; for more, give -o FOLDER")
    if resume and (force or not output):
        raise BadInput("--resume goes with -o FILE, and without --force")
    can_resume = renderer.format not in (PARQUET, "json")  # These end with an index or a bracket.
    if resume and not can_resume:
        raise BadInput(
            f"{renderer.format} cannot be resumed; resume a jsonl file, and then convert it"
        )
    if resume and output and seed is None:
        seed = _seed_of(output, renderer.format)
    seed = batch.random_seed() if seed is None else seed
    candidates = batch.Candidates(specs, seed, renderer.render)
    deduplicator = Deduplicator(count, excluded)

    advice = f"{output} holds whole records; to carry on, add --resume --seed {seed}."
    if not can_resume:
        advice = f"The seed was {seed}."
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
