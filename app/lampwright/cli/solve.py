"""lampwright solve"""

from collections import Counter

import click

import lampwright_solver
from lampwright.cli import options
from lampwright.cli.report import legend_options, reporting
from lampwright.files.sinks import standard_output
from lampwright_solver.formats.reading import Legend
from lampwright_solver.formats.writing import render
from lampwright_solver.wording import language_named


@click.command()
@options.inputs
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle.")
@click.option("--explain", is_flag=True, help="Add the reasoned steps of each solution.")
@click.option("--no-grade", is_flag=True, help="Be faster, without the grade and the stars.")
@options.language
@legend_options()
def solve(
    inputs: tuple[str, ...],
    as_json: bool,
    explain: bool,
    no_grade: bool,
    language: str,
    legend: Legend,
) -> None:
    """Solve puzzles, and say whether each is sound.

    An INPUT is a file of puzzles in any format, a game ID, a link, or - for standard input.
    Exits 2 if an input was refused, or else 1 if a puzzle has no solution or several.

    \b
    Examples:
      lampwright solve --explain 3x2:a3cB
      lampwright solve --json puzzles.csv 'https://puzz.link/p?akari/3/2/gdg./'
    """
    words = language_named(language)
    statuses: Counter[str] = Counter()
    with reporting(uses_stdout=True) as report:
        output = standard_output()
        for place, entry in report.entries(inputs, legend):
            verdict = lampwright_solver.solve(entry.board, grade=not no_grade)
            record = verdict.record() | entry.credits
            if explain:
                steps = lampwright_solver.explain(verdict, language=language)
                record["steps"] = [step.record() for step in steps]
                if stopped := words.why_steps_stop(verdict):
                    record["stopped"] = stopped
            text = render(record, "jsonl") if as_json else f"# {place}\n{render(record, 'text')}"
            output.write(text.encode(errors="replace"))
            statuses[verdict.status] += 1
            report.unsound += not verdict.sound
        counts = [*statuses.items(), ("refused", report.refused)]
        if not as_json and statuses.total() + report.refused > 1:
            report.say(", ".join(f"{count:,} {status}" for status, count in counts if count))
