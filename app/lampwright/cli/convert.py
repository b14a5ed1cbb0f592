"""lampwright convert"""

from itertools import chain
from pathlib import Path

import click

from lampwright.cli import options
from lampwright.cli.report import refuse_to_overwrite_input, reporting
from lampwright.files.converting import converted
from lampwright.files.inputs import STDIN
from lampwright.files.output import format_of, open_output, require_format
from lampwright.files.renderer import Renderer
from lampwright.files.splits import Split
from lampwright_solver.values import PuzzleError
from lampwright_solver.writing import EXTRA_COLUMNS, RECORD_FORMATS


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@options.steps
@options.split
@options.format
@options.solution
@options.output
@options.force
def convert(
    inputs: tuple[str, ...],
    steps: bool,
    split: Split | None,
    format: str | None,
    solution: bool,
    output: Path | None,
    force: bool,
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
        entries = report.entries(inputs)
        if (first := next(entries, None)) is None:
            return
        # A csv's header comes before the later records are known.
        columns = [
            name for name in EXTRA_COLUMNS if name in (*first[1].record, *renderer.extra_columns)
        ]
        with open_output(
            output, format, force=force, extra_columns=columns, solution=solution
        ) as file:
            for place, entry in chain([first], entries):
                try:
                    require_format(entry.board.game, format)
                except PuzzleError as error:
                    report.refuse(place, error)
                    continue
                record, warnings = converted(
                    entry,
                    solve=solution or format in RECORD_FORMATS,
                    columns=columns if format == "csv" else None,
                )
                for warning in warnings:
                    report.warn(place, warning)
                file.write(record | renderer.extras(entry.board))
