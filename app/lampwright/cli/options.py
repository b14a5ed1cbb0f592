"""Options that mean the same on every command that has them."""

from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from lampwright.batch import MIXED
from lampwright.files.output import FORMATS, RECORD_FORMATS, Renderer, format_of
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.options import read_size
from lampwright_solver.sampling import MAX_SEED
from lampwright_solver.splits import Split
from lampwright_solver.values import LANGUAGES

Command = Callable[..., None]
Decorator = Callable[[Command], Command]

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


def group(name: str, build: Callable[..., object], flags: Mapping[str, Decorator]) -> Decorator:
    """Several flags, which a command gets as one argument, `name`: what `build` makes of them."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def grouped(*args: Any, **arguments: Any) -> None:
            built = build(**{key: arguments.pop(key) for key in flags})
            command(*args, **arguments, **{name: built})

        flagged: Command = grouped
        for flag in reversed(list(flags.values())):
            flagged = flag(flagged)
        return flagged

    return decorate


def count(default: int, most: int = MAX_COUNT) -> Decorator:
    help = f"How many.  [default: {default}]"
    kind = click.IntRange(1, most)
    return click.option("-n", "--count", type=kind, metavar="N", default=default, help=help)


def format_option(*more: str) -> Decorator:
    choices = click.Choice([*FORMATS, *more], case_sensitive=False)
    help = "[default: by the extension of FILE, or else jsonl]"
    return click.option("--format", type=choices, help=help)


inputs = click.argument("inputs", metavar="[INPUT]...", nargs=-1)
game = click.option("--game", type=GAME, default="akari", show_default=True, help="Which game.")
size = click.option(
    "--size", metavar="WxH", type=read_size, help="Width and height.  [default: the level's]"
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
format = format_option()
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
    type=Split.parse,
    help="Label each puzzle train, validation or test, in these percentages.",
)
paper = click.option(
    "--paper",
    metavar="SIZE",
    default="a4",
    show_default=True,
    help="a4, a5, letter, or WxH such as 6x9 (inches) or 170x240mm.",
)
force = click.option("--force", is_flag=True, help="Replace FILE if it exists.")
solution = click.option("--solution", is_flag=True, help="Draw the solution in svg and png.")


class Destination(NamedTuple):
    renderer: Renderer
    path: Path | None
    force: bool


def destination(steps: Decorator = steps, format: Decorator = format) -> Decorator:
    """The flags that say how and where to write. A command may have its own form of two."""

    def build(
        format: str | None, steps: bool | None, output: Path | None, force: bool, **others: Any
    ) -> Destination:
        format = format or format_of(output)
        steps = format in RECORD_FORMATS if steps is None else steps
        return Destination(Renderer(format, steps, **others), output, force)

    how = {"steps": steps, "language": language, "split": split, "format": format}
    where = {"solution": solution, "output": output, "force": force}
    return group("destination", build, how | where)
