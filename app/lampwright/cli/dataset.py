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
from lampwright.files.inputs import data_file
from lampwright_solver.games import Spec
from lampwright_solver.sampling import Deduplicator
from lampwright_solver.splits import DEFAULT_SPLIT, SPLITS, Split, Subset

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


def _subset(ctx: click.Context, param: click.Parameter, value: str) -> Subset:
    return Subset.parse(value) if value.strip()[:1].isalpha() else Subset(Split.parse(value))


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
@click.option(
    "--split",
    "subset",
    metavar="SPLIT",
    default=DEFAULT_SPLIT,
    show_default=True,
    callback=_subset,
    help="The percentages of train, validation and test. A name, such as test or test:90/0/10, "
    "makes only the boards of that split.",
)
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
    subset: Subset,
    force: bool,
) -> None:
    """Make a dataset that Hugging Face's `datasets` loads as it is.

    FOLDER gets a Parquet file for each split, and a card. A row is a puzzle as `generate` makes
    it, with its steps and a prompt. Needs the extra `parquet`.

    \b
    Examples:
      lampwright dataset akari --stars 1-3 -n 10000 --seed 1
      lampwright dataset harder --stars 4 -n 100 --split test
    """
    ordering.refuse_to_overwrite(*[folder / data_file(name) for name in SPLITS])
    seed = batch.random_seed() if seed is None else seed
    finish = partial(row_of, subset.split, language)
    candidates = batch.Candidates(specs, seed, finish, subset.first_puzzle)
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
