"""A command's inputs: their flags, what it says as it reads them, and the exit status."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from lampwright.cli import BadInput, options
from lampwright.cli.progress import ProgressBar, long_run
from lampwright.files.inputs import is_same_file, read_inputs, where
from lampwright.files.sinks import PipeClosedError
from lampwright.system import PIPE_CLOSED_STATUS
from lampwright_solver.formats.reading import NO_LEGEND, Entry, Legend, Refusal


def legend_options(
    *, mixed: bool = False, game_help: str = "The game of INPUT, where it is unclear."
) -> options.Decorator:
    """`--game` and `--symbols`, as `legend`. With `mixed`, INPUT may hold other games too."""
    game = click.option("--game", type=options.GAME, help=game_help)
    help = "How INPUT writes its squares, such as white=-1,black=5 or lit=x,dark=o."
    flags = {"game": game, "symbols": click.option("--symbols", metavar="NAME=CODE,…", help=help)}
    return options.group("legend", partial(Legend.of, mixed=mixed), flags)


class Report:
    def __init__(self, progress: ProgressBar) -> None:
        self.say = progress.say
        self.refused = 0
        self.unsound = 0

    def entries(
        self, sources: Sequence[str], legend: Legend = NO_LEGEND
    ) -> Iterator[tuple[str, Entry]]:
        """Each board that can be read, with the words for its place."""
        for source, item in read_inputs(sources, legend):
            place = where(source, item.line)
            if isinstance(item, Refusal):
                self.refuse(place, item.reason)
                continue
            for warning in item.warnings:
                self.warn(place, warning)
            yield place, item

    def refuse(self, place: str, reason: object) -> None:
        self.refused += 1
        self.say(f"Error: {place}: {reason}")

    def warn(self, place: str, text: object) -> None:
        self.say(f"Warning: {place}: {text}")


@contextmanager
def reporting(*, uses_stdout: bool = False) -> Iterator[Report]:
    """Exits 2 if an input was refused, else 1 if a verdict was negative."""
    with long_run(uses_stdout=uses_stdout) as progress:
        report = Report(progress)
        try:
            yield report
        except PipeClosedError:
            raise click.exceptions.Exit(PIPE_CLOSED_STATUS) from None
    if report.refused or report.unsound:
        raise click.exceptions.Exit(2 if report.refused else 1)


def refuse_to_overwrite_input(output: Path | None, sources: Sequence[str]) -> None:
    if output and any(is_same_file(source, output) for source in sources):
        raise BadInput(f"{output} is also an input; write to another file")
