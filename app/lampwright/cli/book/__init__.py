"""lampwright book"""

import re
from itertools import islice
from pathlib import Path
from typing import Any

import click

from lampwright import batch, system
from lampwright.cli import BadInput, options
from lampwright.cli.book import choices, outputs, sources
from lampwright.cli.report import legend_options, reporting
from lampwright.publish.book.cover import make_cover
from lampwright.publish.book.design import MAX_PUZZLES, PER_PAGE
from lampwright.publish.book.interior import make_book
from lampwright_solver.formats.reading import Legend
from lampwright_solver.games import GAMES
from lampwright_solver.wording import counted

DEFAULT_GAME = "akari"
DEFAULT_COUNT = 60

_TO_WRITE = click.Path(dir_okay=False, path_type=Path)
_TO_READ = click.Path(exists=True, dir_okay=False, path_type=Path)


def _stars(ctx: click.Context, param: click.Parameter, value: str | None) -> range | None:
    if value is None:
        return None
    match = re.fullmatch(r"([1-5])(?:[-–]([1-5]))?", value.replace(" ", ""))
    if not match or not (stars := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise click.BadParameter(f"{value!r} is not 1 to 5 stars, or a range such as 2-4")
    return stars


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--bank", is_flag=True, help="Take the puzzles from the bank.")
@click.option("--reserve", is_flag=True, help="Take them out of the bank's stock for good.")
@legend_options(mixed=True, game_help="Which game.  [default: akari, or any in INPUT]")
@click.option(
    "--level",
    type=options.LEVEL_OR_MIXED,
    default=batch.MIXED,
    show_default=True,
    help="Mixed takes all three.",
)
@click.option("--stars", metavar="N|A-B", callback=_stars, help="From 1 to 5, in place of --level.")
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MAX_PUZZLES),
    metavar="N",
    help=f"How many.  [default: {DEFAULT_COUNT}, or all in INPUT]",
)
@options.size
@options.seed
@click.option(
    "--exclude",
    metavar="FILE",
    multiple=True,
    help="Print none of these puzzles, turned or mirrored either. May be repeated.",
)
@click.option("--keep-order", is_flag=True, help="Print the puzzles in INPUT's order.")
@click.option("--title", help="[default: the game's name]")
@click.option("--subtitle", help="[default: the number of puzzles and how hard they are]")
@click.option("--author", help="For the cover, the title page and the copyright.")
@click.option("--series", metavar="NAME", help="For the cover and the title page.")
@click.option("--volume", type=click.IntRange(1, 999), metavar="N", help="Its number in a series.")
@click.option("--intro", type=_TO_READ, help="Your introduction, as plain text.")
@click.option("--rules", type=_TO_READ, help="Your wording of the rules, as plain text.")
@click.option("--copyright", type=_TO_READ, help="Your copyright notice and ISBN, as plain text.")
@options.language
@click.option("--hints", is_flag=True, help="Print each puzzle's first key step.")
@click.option(
    "--paper",
    metavar="SIZE",
    default="a4",
    show_default=True,
    help="a4, a5, letter, or WxH such as 6x9 (inches) or 170x240mm.",
)
@click.option(
    "--per-page",
    type=click.Choice(PER_PAGE),
    help="Puzzles to a page.  [default: 6 on a4, 4 on letter, 2 on 6x9]",
)
@click.option("--large-print", is_flag=True, help="Keep all text and digits at 16 pt or more.")
@click.option("--font", type=_TO_READ, help="A font for characters that Noto Sans lacks.")
@click.option("--cover", type=_TO_WRITE, metavar="FILE.pdf", help="Write the cover here.")
@click.option("--accent", metavar="COLOUR", help="The cover's colour.  [default: by --volume]")
@click.option("--blurb", type=_TO_READ, help="Your text for the back cover, as plain text.")
@click.option("--cream", is_flag=True, help="Size the spine for cream paper, which is thicker.")
@click.option(
    "--template",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Your own copy of the Typst templates.",
)
@click.option("--save-puzzles", type=_TO_WRITE, help="Save the puzzles here, for --exclude.")
@click.option(
    "-o", "--output", type=_TO_WRITE, metavar="FILE.pdf", required=True, help="Write the book here."
)
@options.force
def book(
    inputs: tuple[str, ...],
    bank: bool,
    reserve: bool,
    legend: Legend,
    level: str,
    stars: range | None,
    count: int | None,
    size: tuple[int, int] | None,
    seed: int | None,
    exclude: tuple[str, ...],
    cover: Path | None,
    save_puzzles: Path | None,
    output: Path,
    force: bool,
    **looks: Any,
) -> None:
    """Make a book and its cover for print.

    Its puzzles are fresh ones, or those in INPUT, or with --bank the bank's.

    \b
    Examples:
      lampwright book -n 60 --title "Winter Lights" -o book.pdf
      lampwright book -n 120 --stars 1-5 --paper 6x9 --cover cover.pdf -o book.pdf
      lampwright book puzzles.csv --keep-order --large-print --hints -o book.pdf
    """
    design = choices.design_of(has_cover=bool(cover), **looks)
    game = legend.game or DEFAULT_GAME
    for is_wrong, reason in (
        (
            inputs and (bank or seed is not None),
            "INPUT gives the puzzles, so it takes no --bank or --seed",
        ),
        (size and (inputs or bank), "--size goes with fresh puzzles, not with INPUT or --bank"),
        (reserve and not bank, "--reserve goes with --bank"),
        (design.keep_order and not inputs, "--keep-order goes with INPUT"),
        (design.cream and not cover, "--cream sizes the spine, so it goes with --cover"),
        ((design.accent or looks["blurb"]) and not cover, "--accent and --blurb go with --cover"),
        (stars and level != batch.MIXED, "give --stars or --level, not both"),
        (stars and "stars" not in GAMES[game].fact_names, f"{GAMES[game].title} has no stars"),
    ):
        if is_wrong:
            raise BadInput(reason)
    read = [*inputs, *exclude, *(str(value) for value in looks.values() if isinstance(value, Path))]
    outputs.require_free(output, cover, save_puzzles, read, force)
    seed = batch.random_seed() if seed is None else seed

    with reporting() as report:
        wanted = sources.Wanted(level, stars, sources.excluded(exclude, report))
        if inputs:
            found = sources.from_inputs(inputs, legend, wanted, report)
            puzzles = list(islice(found, count or MAX_PUZZLES + 1))
        elif bank:
            puzzles = sources.from_bank(game, wanted, count or DEFAULT_COUNT, seed, reserve)
        else:
            puzzles = sources.fresh(game, wanted, size, count or DEFAULT_COUNT, seed)
        _require_count(len(puzzles), count, "the bank" if bank else "the input")

        system.map_large_allocations()  # Or Typst may need a fifth more memory.
        made = make_book(puzzles, design)
        cover_pdf, remarks = make_cover(made, design) if cover else (b"", [])
        outputs.write_pdf(output, made.pdf, force)
        if cover:
            outputs.write_pdf(cover, cover_pdf, force)
        if save_puzzles:
            outputs.save_puzzles(save_puzzles, made.puzzles, force)
        warnings = [*made.warnings, *remarks]
        if bank:
            warnings += sources.reserve_or_warn(puzzles, reserve)
        for warning in warnings:
            report.warn(str(output), warning)
        source = "" if inputs else f", from --seed {seed}"
        report.say(f"{output}: {counted(len(puzzles), 'puzzle')} on {made.pages} pages{source}")


def _require_count(found: int, wanted: int | None, source: str) -> None:
    if found > MAX_PUZZLES:
        raise BadInput(f"a book holds at most {MAX_PUZZLES:,} puzzles; give -n")
    if found < (wanted or 1):
        asked = f", not {wanted}" if wanted else ""
        raise BadInput(f"{source} has {counted(found, 'puzzle')} for this book{asked}")
