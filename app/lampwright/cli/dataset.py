"""lampwright dataset"""

import shlex
from functools import partial
from pathlib import Path

import click

from lampwright import batch
from lampwright.cli import making, options
from lampwright.cli.making import Run, Specs
from lampwright.files.dataset import example_of, write_dataset
from lampwright.files.inputs import data_file
from lampwright_solver.sampling import Deduplicator
from lampwright_solver.splits import DEFAULT_SPLIT, SPLITS, Split, Subset

# The card is published, so it does not say where the work was done. It always has the last two.
_NOT_ON_THE_CARD = ("folder", "jobs", "scheduler", "force", "steps", "count", "seed")


def _command(seed: int, rows: int) -> str:
    """The one that makes the same rows again."""
    context, words = click.get_current_context(), ["lampwright", "dataset", "FOLDER"]
    for option in context.command.params:
        name = str(option.name)
        is_typed = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
        if is_typed and name not in _NOT_ON_THE_CARD:
            for value in context.params[name] if option.multiple else [context.params[name]]:
                words += [max(option.opts, key=len), str(value)]
    return shlex.join([*words, "--count", str(rows), "--seed", str(seed)])


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@making.spec_flags
@options.count(1000)
@making.run_flags
@click.option("--steps", is_flag=True, hidden=True, expose_value=False)  # Every row has them.
@options.language
@click.option(
    "--split",
    metavar="SPLIT",
    default=DEFAULT_SPLIT,
    show_default=True,
    help="The percentages of train, validation and test. A name, such as test or test:90/0/10, "
    "makes only the boards of that split.",
)
@click.option("--force", is_flag=True, help="Replace the dataset in FOLDER if there is one.")
def dataset(
    folder: Path, specs: Specs, count: int, run: Run, language: str, split: str, force: bool
) -> None:
    """Make a dataset that Hugging Face's `datasets` loads as it is.

    FOLDER gets a Parquet file for each split, and a card. A row is a puzzle as `generate` makes
    it, with its steps and a prompt. Needs the extra `parquet`.

    \b
    Examples:
      lampwright dataset akari --stars 1-3 -n 10000 --seed 1
      lampwright dataset harder --stars 4 -n 100 --split test
    """
    subset = Subset.parse(split) if split.strip()[:1].isalpha() else Subset(Split.parse(split))
    for name in SPLITS:
        making.refuse_to_overwrite(folder / data_file(name))
    seed = batch.random_seed() if run.seed is None else run.seed
    finish = partial(example_of, subset.split, language)
    candidates = batch.Candidates(specs, seed, finish, subset.first_puzzle)
    with run.start(count, f"The seed was {seed}.") as (progress, workers):
        examples = batch.distinct(candidates, Deduplicator(count, run.excluded()), count, workers)
        tracked = progress.track(examples, "Generating", count)
        write_dataset(folder, tracked, partial(_command, seed), force=force)
