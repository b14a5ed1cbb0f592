"""lampwright convert"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import click

from lampwright.cli import options
from lampwright.cli.legend import legend_options
from lampwright.cli.report import Report, refuse_to_overwrite_input, reporting
from lampwright.files.converting import converted
from lampwright.files.inputs import STDIN
from lampwright.files.output import RECORD_FORMATS, format_of, open_output, require_format
from lampwright.files.renderer import Renderer
from lampwright.files.splits import Split
from lampwright_solver.reading import Entry, Legend
from lampwright_solver.values import PuzzleError, Record
from lampwright_solver.writing import EXTRA_COLUMNS, fitted

# A csv gets the extra columns that any of its first records has.
_RECORDS_BEFORE_HEADER = 1000


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@options.steps
@options.split
@options.format
@options.solution
@options.output
@options.force
@legend_options()
def convert(
    inputs: tuple[str, ...],
    steps: bool,
    split: Split | None,
    format: str | None,
    solution: bool,
    output: Path | None,
    force: bool,
    legend: Legend,
) -> None:
    """Rewrite puzzles in another format.

    An INPUT is a file of puzzles in any format, a game ID, a link, or - for standard input.
    Dimacs, svg and png take a file for each puzzle: for many, give -o FOLDER.

    \b
    Examples:
      lampwright convert 3x2:a3cB --format puzzlink
      lampwright convert puzzles.txt --format svg --solution -o pictures
    """
    format = format or format_of(output)
    renderer = Renderer(format, steps, split, solution)
    refuse_to_overwrite_input(output, inputs or [STDIN])
    with reporting(uses_stdout=not output) as report:
        records = _records(report, report.entries(inputs, legend), renderer)
        first = list(islice(records, _RECORDS_BEFORE_HEADER if format == "csv" else 1))
        if not first:
            return
        columns = [name for name in EXTRA_COLUMNS if any(name in record for _, record in first)]
        with open_output(
            output, format, force=force, extra_columns=columns, solution=solution
        ) as file:
            for place, record in chain(first, records):
                if format != "csv":
                    file.write(record)
                    continue
                for name in EXTRA_COLUMNS:
                    if name in record and name not in columns:
                        report.warn(place, f"{name} is left out: the csv has no such column")
                file.write(fitted(record, columns))


def _records(
    report: Report, entries: Iterable[tuple[str, Entry]], renderer: Renderer
) -> Iterator[tuple[str, Record]]:
    for place, entry in entries:
        try:
            require_format(entry.board.game, renderer.format)
        except PuzzleError as error:
            report.refuse(place, error)
            continue
        needs_solving = renderer.solution or renderer.format in RECORD_FORMATS
        record, warnings = converted(entry, solve=needs_solving)
        for warning in warnings:
            report.warn(place, warning)
        yield place, record | renderer.extras(entry.board)
