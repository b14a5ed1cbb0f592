"""lampwright dataset"""

import shlex
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from lampwright import batch
from lampwright.cli import options, ordering
from lampwright.cli.progress import long_run
from lampwright.files.dataset import open_dataset, row_of
from lampwright.files.output import PARQUET
from lampwright.files.renderer import Renderer
from lampwright.files.splits import SPLITS, Split, data_file
from lampwright_solver.games import Spec
from lampwright_solver.sampling import Deduplicator

_USUAL_SPLIT = "80/10/10"
# The card is published, and these say where the work was done rather than what was made.
_NOT_ON_THE_CARD = ("jobs", "scheduler", "force", "steps")


class _Recorded(click.Command):
    """Keeps the options as they were typed, for the card."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        typed, _, _ = self.make_parser(ctx).parse_args(list(args))
        ctx.meta[__name__] = {
            max(option.opts, key=len): typed[option.name]
            for option in self.params
            if isinstance(option, click.Option)
            and option.name in typed
            and option.name not in _NOT_ON_THE_CARD
        }
        return super().parse_args(ctx, args)


@click.command(cls=_Recorded)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@ordering.spec_flags
@click.option(
    "-n", "--count", type=options.COUNT, metavar="N", default=1000, show_default=True, help="Rows."
)
@ordering.exclude
@options.seed
@options.jobs
@options.scheduler
@click.option("--steps", is_flag=True, hidden=True, expose_value=False)  # Every row has them.
@options.language
@options.split
@click.option("--force", is_flag=True, help="Replace the dataset in FOLDER if there is one.")
def dataset(
    folder: Path,
    specs: Sequence[Spec],
    count: int,
    excluded: frozenset[int],
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    language: str,
    split: Split | None,
    force: bool,
) -> None:
    """Make a dataset that Hugging Face's `datasets` loads as it is.

    FOLDER gets a Parquet file for each split, 80/10/10 unless --split, and a card. A row is a
    puzzle as `generate` makes it, with its steps and a prompt. Needs the extra `parquet`.

    \b
    Example:
      lampwright dataset akari --stars 1-3 -n 10000 --seed 1
    """
    ordering.refuse_to_overwrite(*[folder / data_file(name) for name in SPLITS])
    seed = batch.random_seed() if seed is None else seed
    renderer = Renderer(
        PARQUET, steps=True, split=split or Split.parse(_USUAL_SPLIT), language=language
    )
    candidates = batch.Candidates(specs, seed, partial(row_of, renderer))
    typed = click.get_current_context().meta[__name__]

    def command(rows: int) -> str:
        flags = typed | {"--count": rows, "--seed": seed}
        words = []
        for flag, given in flags.items():
            for value in given if isinstance(given, list) else [given]:  # --exclude may repeat.
                words += [flag, str(value)]
        return shlex.join(["lampwright", "dataset", "FOLDER", *words])

    with (
        long_run(f"The seed was {seed}.") as progress,
        batch.open_workers(jobs, scheduler, at_most=count, notify=progress.say) as workers,
        open_dataset(folder, command, force=force) as add,
    ):
        rows = batch.distinct(candidates, Deduplicator(count, excluded), count, workers)
        for row in progress.track(rows, "Generating", count):
            add(row)
