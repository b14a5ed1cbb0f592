"""lampwright bank fill, export and import"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from pathlib import Path

import click

from lampwright import batch
from lampwright.bank import Bank, open_bank, open_existing_bank
from lampwright.bank.stock.shelves import (
    Selection,
    Shelf,
    shelf_by_stars,
    shelf_name,
    shelf_of,
    shelf_spec,
)
from lampwright.batch import Candidates, as_is, distinct
from lampwright.cli import BadInput, options
from lampwright.cli.progress import long_run
from lampwright.cli.report import legend_options
from lampwright.files.inputs import read_inputs, where
from lampwright.settings import read_settings
from lampwright_solver.formats.reading import Entry, Legend, Refusal
from lampwright_solver.formats.writing import require_format
from lampwright_solver.games import GAMES, LEVELS, Spec, make_spec, prove_and_grade
from lampwright_solver.options import read_size
from lampwright_solver.sampling import Deduplicator, Exhausted
from lampwright_solver.values import Puzzle, PuzzleError

_AGAIN = "What was stored stays; run the same command again to carry on."
# A transaction stays short enough for a server on the same bank, and a stop loses little work.
_BATCH_PUZZLES = 1000
_BATCH_SECONDS = 1
# IntRange would say that "1-2" is "not a valid integer range".
_STARS = click.Choice([1, 2, 3, 4, 5])


def _selection(
    game: str | None, level: str | None, size: str | None, stars: int | None
) -> Selection:
    if level and (size or stars):
        raise BadInput("--size and --stars take the place of --level; give one or the other")
    return Selection(game, level, "{}x{}".format(*read_size(size)) if size else None, stars)


_SELECTION_FLAGS = {
    "game": click.option("--game", type=options.GAME, help="Only this game."),
    "level": click.option("--level", type=options.LEVEL, help="Only this level."),
    "size": click.option("--size", metavar="WxH", help="With --stars, in place of a level."),
    "stars": click.option("--stars", type=_STARS, metavar="N", help="An Akari's, 1 to 5."),
}
selection_options = options.group("chosen", _selection, _SELECTION_FLAGS)


@click.command()
@selection_options
@click.option(
    "-n", "--count", type=options.COUNT, metavar="N", help="The stock.  [default: LAMPWRIGHT_STOCK]"
)
@click.option(
    "--style",
    type=click.Choice(sorted({style for game in GAMES.values() for style in game.styles})),
    help="How walls are laid out.  [default: crafted]",
)
@options.seed
@options.jobs
@options.scheduler
def fill(
    chosen: Selection,
    count: int | None,
    style: str | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Top shelves up to N unserved puzzles.

    It fills each level's shelf, or that of a size and stars.

    \b
    Example:
      lampwright bank fill --size 14x14 --stars 3 -n 1000
    """
    seed = batch.random_seed() if seed is None else seed
    specs, settings = _specs(chosen, style), read_settings()
    count = count or settings.stock
    with (
        long_run(_AGAIN) as progress,
        batch.open_workers(jobs, scheduler, at_most=max(1, count), notify=progress.say) as workers,
        open_bank(settings) as store,
    ):
        for spec in specs:
            # Told of no wanted count, the deduplicator gives up only when the shelf has run out.
            fresh = distinct(Candidates([spec], seed, as_is), Deduplicator(0), sys.maxsize, workers)
            name, added, remark = str(Shelf(spec.game, shelf_name(spec))), 0, ""
            stored = _top_up(store, spec, count, fresh)
            try:
                for _ in progress.track(stored, name, count, done=store.puzzles.stock_of(spec)):
                    added += 1
            except Exhausted:
                remark = "; this shelf has no other puzzles"
            stock = store.puzzles.stock_of(spec)
            progress.say(f"{name}: {added:,} added, {stock:,} in stock{remark}")


def _top_up(bank: Bank, spec: Spec, stock: int, fresh: Iterator[Puzzle]) -> Iterator[Puzzle]:
    """Yields each puzzle once it is stored."""
    while (missing := stock - bank.puzzles.stock_of(spec)) > 0:
        for some in _batches(islice(fresh, missing)):
            yield from bank.puzzles.top_up(spec, some, stock)


def _batches(puzzles: Iterator[Puzzle]) -> Iterator[list[Puzzle]]:
    """Enough for one transaction at a time. Those before an error are not lost."""
    some, deadline = [], time.monotonic() + _BATCH_SECONDS
    try:
        for puzzle in puzzles:
            some.append(puzzle)
            if len(some) == _BATCH_PUZZLES or time.monotonic() > deadline:
                yield some
                some, deadline = [], time.monotonic() + _BATCH_SECONDS
    except PuzzleError:
        yield some
        raise
    yield some


def _specs(chosen: Selection, style: str | None) -> list[Spec]:
    game, level, size, stars = chosen
    if size or stars:
        return [shelf_spec(game or "akari", None, size, stars, style=style)]
    return [
        make_spec(name, shelf, style=style if game or GAMES[name].styles else None)
        for name, shelf in product([game] if game else GAMES, [level] if level else LEVELS)
    ]


@click.command()
@selection_options
@options.destination()
def export(chosen: Selection, destination: options.Destination) -> None:
    """Write out the puzzles with their solutions.

    Unserved ones are included. Dailies that have not opened, and retired ones, are not.

    \b
    Example:
      lampwright bank export --game akari --split 80/10/10 -o akari.jsonl.gz
    """
    renderer, output, force = destination
    advice = f"{output} holds whole records, but not all of them." if output else ""
    with (
        long_run(advice, uses_stdout=not output) as progress,
        # Without steps, a record costs less to write than to send to another process.
        batch.open_workers(None if renderer.steps else 1, notify=progress.say) as workers,
        open_existing_bank(read_settings()) as store,
    ):
        if output and output.resolve() == Path(store.database.path or "/").resolve():
            raise BadInput(f"{output} is the bank itself; name another file")
        shelves = [shelf for shelf in store.shelves() if shelf.puzzles and chosen.has(shelf)]
        for shelf in shelves:
            require_format(shelf.game, renderer.format)
        records = workers.map(renderer.render, store.puzzles.for_export(chosen))
        with renderer.open(output, force=force) as file:
            for record in progress.track(records, "Exporting", sum(s.puzzles for s in shelves)):
                file.put(record)
        if not shelves:
            progress.say("No puzzle was exported; `lampwright bank stats` lists the shelves.")


@click.command("import")
@options.inputs
@legend_options()
@click.option("--list", "listed", is_flag=True, help="Print each stored puzzle's id and link.")
@click.option(
    "--site",
    metavar="URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="Where the links lead.",
)
@click.option("--reserve", is_flag=True, help="Keep them out of stock, to be played by link only.")
@options.jobs
@options.scheduler
@click.pass_context
def import_(
    ctx: click.Context,
    inputs: tuple[str, ...],
    legend: Legend,
    listed: bool,
    site: str,
    reserve: bool,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Prove, grade and store puzzles.

    They come from files, IDs, links or standard input (-).

    Titles and authors are kept, and duplicates are skipped. Exits 1 if a board was refused as
    unsound, and 2 if something could not be read; the rest are stored all the same.

    \b
    Example:
      lampwright bank import puzzles.jsonl.gz my-puzzles.txt
    """
    counts: Counter[str] = Counter()

    def sound() -> Iterator[Puzzle]:
        found = progress.track(read_inputs(inputs, legend), "Importing", None)
        for verdict, puzzle, remarks in workers.map(_judge, found):
            counts[verdict] += 1
            for remark in remarks:
                progress.say(remark)
            if puzzle:
                yield puzzle

    with (
        long_run(_AGAIN, uses_stdout=listed) as progress,
        batch.open_workers(jobs, scheduler, notify=progress.say) as workers,
        open_bank(read_settings()) as store,
    ):
        for some in _batches(sound()):
            for puzzle in store.puzzles.add(some, reserved=reserve):
                counts.update(stored=1, unshelved=shelf_of(puzzle) is None)
                if listed:
                    link = f"{site.rstrip('/')}/p/{puzzle.board.id}"
                    click.echo("\t".join(filter(None, [puzzle.board.id, link, puzzle.title])))
    unshelved = f" ({counts['unshelved']:,} fit no shelf)" if counts["unshelved"] else ""
    click.echo(
        f"Stored: {counts['stored']:,}{unshelved}. "
        f"Duplicates: {counts['sound'] - counts['stored']:,}. "
        f"Refused: {counts['unsound'] + counts['unreadable']:,}.",
        err=True,
    )
    ctx.exit(2 if counts["unreadable"] else 1 if counts["unsound"] else 0)


def _judge(found: tuple[str, Entry | Refusal]) -> tuple[str, Puzzle | None, list[str]]:
    """A record is believed only about its origin, credits and stage; the rest is worked out."""
    source, entry = found
    place = where(source, entry.line)
    if isinstance(entry, Refusal):
        return "unreadable", None, [f"Error: {place}: {entry.reason}"]
    warnings = [f"Warning: {place}: {warning}" for warning in entry.warnings]
    try:
        puzzle = prove_and_grade(entry.board, entry.record.get("stage"))
    except PuzzleError as error:
        return "unsound", None, [*warnings, f"Error: {place}: {error}"]
    puzzle = entry.with_origin(puzzle)
    # One that was generated by size and stars joins that shelf, though it may also meet a level.
    if puzzle.generator and not entry.record.get("level") and shelf_by_stars(puzzle):
        puzzle = replace(puzzle, level=None)
    return "sound", puzzle, warnings
