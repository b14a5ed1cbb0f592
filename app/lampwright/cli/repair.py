"""lampwright repair"""

import click

import lampwright_solver
from lampwright.cli.legend import legend_options
from lampwright.cli.report import reporting
from lampwright.files.sinks import standard_output
from lampwright_solver.formats.reading import Legend
from lampwright_solver.formats.writing import render
from lampwright_solver.values import PuzzleError, Repair
from lampwright_solver.wording import counted


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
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
            record = repaired.record() | entry.credits
            if as_json:
                text = render(record, "jsonl")
            else:
                text = _as_comments(place, repaired) + render(record, "text")
            output.write(text.encode(errors="replace"))


def _as_comments(place: str, repaired: Repair) -> str:
    """So that the output can be read back as a puzzle."""
    changes = repaired.changes
    summary = counted(len(changes), "change") if changes else "sound, so left as it is"
    lines = [f"{place}: {summary}"]
    for (row, column), before, after in changes:
        lines.append(f"  row {row + 1}, column {column + 1}: from '{before}' to '{after}'")
    return "".join([f"# {line}\n" for line in lines])
