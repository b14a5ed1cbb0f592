"""lampwright book"""

from bisect import insort
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from operator import itemgetter
from pathlib import Path

import click

from lampwright import batch
from lampwright.cli import BadInput, options
from lampwright.cli.report import Report, refuse_to_overwrite_input, reporting
from lampwright.files import sinks
from lampwright.files.converting import puzzle_of
from lampwright.publish.book import MAX_PUZZLES, level_of, make_book
from lampwright.publish.front import Cover
from lampwright.publish.pages import PAPERS, PER_PAGE
from lampwright_solver.games import GAMES, LEVELS
from lampwright_solver.sampling import hash64
from lampwright_solver.values import Puzzle, PuzzleError
from lampwright_solver.wording import counted

DEFAULT_GAME = "akari"
DEFAULT_COUNT = 60


@click.command()
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--bank", is_flag=True, help="Take the puzzles from the bank.")
@click.option("--game", type=options.GAME, help="Which game.  [default: akari, or any in INPUT]")
@click.option(
    "--level",
    type=options.LEVEL_OR_MIXED,
    default=batch.MIXED,
    show_default=True,
    help="Mixed takes all three.",
)
@click.option(
    "-n",
    "--count",
    type=click.IntRange(1, MAX_PUZZLES),
    metavar="N",
    help=f"How many.  [default: {DEFAULT_COUNT}, or all in INPUT]",
)
@options.size
@options.seed
@click.option("--title", help="[default: the game's name]")
@click.option("--subtitle", help="[default: the number of puzzles and their levels]")
@click.option("--author", help="For the title page.")
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option(
    "--per-page",
    type=click.Choice(PER_PAGE),
    help="Puzzles to a page.  [default: 6 on a4, 4 on letter, 2 on 6x9]",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.pdf",
    required=True,
    help="Write the book here.",
)
@options.force
def book(
    inputs: tuple[str, ...],
    bank: bool,
    game: str | None,
    level: str,
    count: int | None,
    size: tuple[int, int] | None,
    seed: int | None,
    title: str | None,
    subtitle: str | None,
    author: str | None,
    paper: str,
    per_page: int | None,
    output: Path,
    force: bool,
) -> None:
    """Make a printable book of fresh puzzles, of those in INPUT, or of the bank's.

    \b
    Examples:
      lampwright book -n 60 --title "Winter Lights" -o book.pdf
      lampwright book puzzles.csv --paper 6x9 --per-page 2 -o book.pdf
    """
    cover = Cover(title, subtitle, author).checked()
    if inputs and (bank or seed is not None):
        raise BadInput("INPUT gives the puzzles, so it takes no --bank or --seed")
    if size and (inputs or bank):
        raise BadInput("--size goes with fresh puzzles, not with INPUT or --bank")
    _require_free(output, inputs, force)
    seed = batch.random_seed() if seed is None else seed
    with reporting() as report:
        if inputs:
            puzzles = list(islice(_read(inputs, game, level, report), count or MAX_PUZZLES + 1))
        elif bank:
            puzzles = _from_bank(game or DEFAULT_GAME, level, count or DEFAULT_COUNT, seed)
        else:
            specs = batch.specs_for(game or DEFAULT_GAME, level, size=size)
            puzzles = batch.puzzles(specs, count or DEFAULT_COUNT, seed)
        _require_count(len(puzzles), count, "the bank" if bank else "the input")
        made = make_book(puzzles, cover, PAPERS[paper], per_page or PAPERS[paper].puzzles_per_page)
        with sinks.open_sink(output, sinks.ResumePoint() if force else None) as file:
            file.write(made.pdf)
        for warning in made.warnings:
            report.warn(str(output), warning)
        source = "" if inputs else f", from --seed {seed}"
        report.say(f"{output}: {counted(len(puzzles), 'puzzle')} on {made.pages} pages{source}")


def _require_free(output: Path, inputs: Sequence[str], force: bool) -> None:
    if output.suffix.lower() != ".pdf":
        raise BadInput(f"a book is a PDF; give -o FILE.pdf, not {str(output)!r}")
    refuse_to_overwrite_input(output, inputs)
    with suppress(OSError):  # Writing the file will say what is wrong with its name.
        if output.exists() and not force:
            raise sinks.already_exists(output)


def _require_count(found: int, wanted: int | None, source: str) -> None:
    if found > MAX_PUZZLES:
        raise BadInput(f"a book holds at most {MAX_PUZZLES:,} puzzles; give -n")
    if found < (wanted or 1):
        asked = f", not {wanted}" if wanted else ""
        raise BadInput(f"{source} has {counted(found, 'puzzle')} for this book{asked}")


def _read(inputs: Sequence[str], game: str | None, level: str, report: Report) -> Iterator[Puzzle]:
    """The sound puzzles of that game and level, each once."""
    places: dict[int, str] = {}
    for place, entry in report.entries(inputs):
        if game not in (None, entry.board.game):
            continue
        try:
            puzzle = puzzle_of(entry)
        except PuzzleError as error:
            report.unsound += 1
            report.warn(place, f"left out: {error}")
            continue
        fingerprint = GAMES[entry.board.game].fingerprint(entry.board)
        if fingerprint in places:
            report.warn(place, f"left out: it repeats {places[fingerprint]}")
        elif level in (batch.MIXED, level_of(puzzle)):
            places[fingerprint] = place
            yield puzzle


def _from_bank(game: str, level: str, count: int, seed: int) -> list[Puzzle]:
    """A sample that the seed fixes, spread evenly over the levels as far as they go."""
    from lampwright.bank import open_bank
    from lampwright.settings import read_settings

    samples: dict[str, list[tuple[int, Puzzle]]] = {
        name: [] for name in LEVELS if level in (batch.MIXED, name)
    }
    with open_bank(read_settings()) as bank:
        for puzzle in bank.puzzles.stream(game, public=True):
            if (sample := samples.get(level_of(puzzle))) is not None:
                insort(sample, (hash64(f"{seed}/{puzzle.board.id}"), puzzle), key=itemgetter(0))
                del sample[count:]
    in_turn = filter(None, chain.from_iterable(zip_longest(*samples.values())))
    return [puzzle for _, puzzle in islice(in_turn, count)]
