"""lampwright generate"""

import os

import click

from lampwright import batch
from lampwright.cli import BadInput, making, options
from lampwright.cli.making import Run, Specs
from lampwright.cli.options import Destination
from lampwright.files.output import PARQUET
from lampwright.files.sinks import already_exists
from lampwright_solver.sampling import Deduplicator


@click.command()
@making.spec_flags
@options.count(1)
@making.run_flags
@options.destination()
@click.option("--resume", is_flag=True, help="Carry on from where FILE ends, up to N in all.")
def generate(specs: Specs, count: int, run: Run, destination: Destination, resume: bool) -> None:
    """Make distinct, proved puzzles. Needs no database.

    A seed gives the same bytes for any --jobs and on Dask, and a smaller -n is a prefix of a
    larger. Dimacs, svg and png take a file for each puzzle: for many, give -o FOLDER.

    \b
    Examples:
      lampwright generate --level hard --size 14x14 --format text
      lampwright generate --stars 3 --needs diagonal_pair --format text
      lampwright generate --level mixed -n 1000 --seed 1 -o puzzles.jsonl.gz
    """
    making.check_destination(destination, specs[0].game, count)
    (renderer, path, force), seed = destination, run.seed
    can_resume = renderer.format not in (PARQUET, "json")  # These end with an index or a bracket.
    if resume:
        from lampwright.batch.resume import find_place, seed_of

        if force or not path:
            raise BadInput("--resume goes with -o FILE, and without --force")
        if not can_resume:
            raise BadInput(f"{renderer.format} cannot be resumed; resume a jsonl file, and convert")
        seed = seed_of(path, renderer.format) if seed is None else seed
    elif can_resume and not force and path and os.path.isfile(path):  # noqa: PTH113 (a bad name)
        raise BadInput(f"{already_exists(path)}, or --resume to carry on from its end")
    seed = batch.random_seed() if seed is None else seed
    candidates = batch.Candidates(specs, seed, renderer.render)
    made = Deduplicator(count, run.excluded())

    advice = f"{path} holds whole records; to carry on, add --resume --seed {seed}."
    advice = advice if can_resume else f"The seed was {seed}."
    with run.start(count, advice if path else "", uses_stdout=not path) as (progress, workers):
        resume_point, start = None, 0
        if resume and path:
            resume_point, start = find_place(path, candidates, renderer, made, workers)
            if made.found > count:
                raise BadInput(f"{path} already holds {made.found:,} puzzles; -n is the total")
        with renderer.open(path, force=force, resume_point=resume_point) as file:
            records = batch.distinct(candidates, made, count - made.found, workers, start)
            for record in progress.track(records, "Generating", count, done=made.found):
                file.put(record)
