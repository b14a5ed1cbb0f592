"""Options that mean the same on every command that has them."""

from pathlib import Path

import click

from lampwright.batch import MIXED
from lampwright.files.output import FORMATS
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.options import read_size
from lampwright_solver.sampling import MAX_SEED
from lampwright_solver.splits import Split
from lampwright_solver.values import LANGUAGES

MAX_COUNT = 1_000_000_000
MAX_JOBS = 1024

GAME = click.Choice(list(GAMES), case_sensitive=False)
LEVEL = click.Choice(LEVELS, case_sensitive=False)
LEVEL_OR_MIXED = click.Choice([*LEVELS, MIXED], case_sensitive=False)
COUNT = click.IntRange(1, MAX_COUNT)


def _path_or_stdout(ctx: click.Context, param: click.Parameter, value: str | None) -> Path | None:
    if value == "":
        raise click.BadParameter("the file's name is empty")
    return None if value in (None, "-") else Path(value)


def _size(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[int, int] | None:
    return None if value is None else read_size(value)


def _split(ctx: click.Context, param: click.Parameter, value: str | None) -> Split | None:
    return None if value is None else Split.parse(value)


game = click.option("--game", type=GAME, default="akari", show_default=True, help="Which game.")
size = click.option(
    "--size", metavar="WxH", callback=_size, help="Width and height.  [default: the level's]"
)
seed = click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    metavar="SEED",
    help="The same seed gives the same puzzles.  [default: random]",
)
jobs = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="J",
    help="Processes to work with.  [default: one for each available core]",
)
scheduler = click.option(
    "--scheduler", metavar="URL", help="Work on this Dask cluster, such as tcp://10.0.0.5:8786."
)
format = click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="[default: by the extension of FILE, or else jsonl]",
)
output = click.option(
    "-o",
    "--output",
    metavar="FILE",
    callback=_path_or_stdout,
    help="Write here, with gzip if it ends in .gz.  [default: standard output]",
)
steps = click.option("--steps", is_flag=True, help="Add the reasoned steps of each solution.")
language = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=LANGUAGES[0],
    show_default=True,
    help="The language of steps and rules.",
)
split = click.option(
    "--split",
    metavar="80/10/10",
    callback=_split,
    help="Label each puzzle train, validation or test, in these percentages.",
)
force = click.option("--force", is_flag=True, help="Replace FILE if it exists.")
solution = click.option("--solution", is_flag=True, help="Draw the solution in svg and png.")
