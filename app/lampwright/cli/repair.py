"""lampwright repair"""

import click

import lampwright_solver
from lampwright.cli import options
from lampwright.cli.report import legend_options, reporting
from lampwright.files.sinks import standard_output
from lampwright_solver.formats.reading import Legend
from lampwright_solver.formats.writing import render
from lampwright_solver.values import PuzzleError
from lampwright_solver.wording import counted


@click.command()
@options.inputs
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle.")
@legend_options()
def repair(inputs: tuple[str, ...], as_json: bool, legend: Legend) -> None:
    """Give each draft exactly one solution, and list the changes.

    Numbers change first, and a wall only if numbers cannot do it. A sound board is left alone.
    An INPUT is a file of puzzles in any format, a game ID, a link, or - for standard input.

    \b
    Examples:
      lampwright repair draft.txt > puzzle.txt
      lampwright repair --json 3x3:dBd
    """
    with reporting(uses_stdout=True) as report:
        output = standard_output()
        for place, entry in report.entries(inputs, legend):
            try:
                repaired = lampwright_solver.repair(entry.board)
            except PuzzleError as error:
                report.refuse(place, error)
                continue
            record, changes = repaired.record() | entry.credits, repaired.changes
            # The changes are comments, so that the output can be read back as a puzzle.
            summary = counted(len(changes), "change") if changes else "sound, so left as it is"
            text = f"# {place}: {summary}\n"
            for (row, column), before, after in changes:
                text += f"#   row {row + 1}, column {column + 1}: from '{before}' to '{after}'\n"
            text = render(record, "jsonl") if as_json else text + render(record, "text")
            output.write(text.encode(errors="replace"))
