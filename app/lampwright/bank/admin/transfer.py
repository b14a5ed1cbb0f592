"""Puzzles into and out of the bank in bulk: fill, import and export."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from sqlalchemy import Text, cast, func, select

from lampwright.bank import Bank
from lampwright.bank.stock.storing import IS_PUBLIC, now_open, to_puzzle
from lampwright.bank.tables import puzzles
from lampwright.batch.candidates import Candidates, distinct
from lampwright.batch.workers import Workers
from lampwright.files.inputs import where
from lampwright_solver.games import GAMES, Spec, prove_and_grade, with_stars
from lampwright_solver.reading import Entry, Refusal
from lampwright_solver.sampling import Deduplicator
from lampwright_solver.values import Puzzle, PuzzleError

# A transaction stays short enough for a server on the same bank, and a stop loses little work.
_BATCH_PUZZLES = 1000
_BATCH_SECONDS = 1
_OPTIONAL_FIELDS = ("stars", "style", "title", "author")


def fill(bank: Bank, spec: Spec, stock: int, seed: int, workers: Workers) -> Iterator[Puzzle]:
    """Top a shelf up, and yield each puzzle once stored. Raises Exhausted if it has no more."""
    candidates = Candidates([spec], seed, with_stars)
    # Told of no wanted count, the deduplicator gives up only when the shelf has run out.
    fresh = distinct(candidates, Deduplicator(0), sys.maxsize, workers)
    while (missing := stock - stock_of(bank, spec)) > 0:
        batch: list[Puzzle] = []
        try:
            _gather(fresh, batch, min(missing, _BATCH_PUZZLES))
        except PuzzleError:
            yield from bank.puzzles.add(batch, stock=stock)
            raise
        yield from bank.puzzles.add(batch, stock=stock)


def stock_of(bank: Bank, spec: Spec) -> int:
    return next(s.stock for s in bank.shelves() if (s.game, s.level) == (spec.game, spec.level))


@dataclass
class ImportCounts:
    stored: int = 0
    without_level: int = 0
    duplicates: int = 0
    unsound: int = 0
    unreadable: int = 0


@dataclass(frozen=True)
class _Judged:
    puzzle: Puzzle | None
    remarks: list[str]
    readable: bool = True


def import_puzzles(
    bank: Bank,
    inputs: Iterable[tuple[str, Entry | Refusal]],
    workers: Workers,
    report: Callable[[str], None],
    on_stored: Callable[[Puzzle], None],
    *,
    reserved: bool = False,
) -> ImportCounts:
    """Prove, grade and store. `report` is given each refusal and warning, with its line."""
    counts = ImportCounts()

    def sound() -> Iterator[Puzzle]:
        for judged in workers.map(_judge, inputs):
            for remark in judged.remarks:
                report(remark)
            if judged.puzzle:
                yield judged.puzzle
            elif judged.readable:
                counts.unsound += 1
            else:
                counts.unreadable += 1

    proved = sound()
    while batch := _gather(proved, [], _BATCH_PUZZLES):
        stored = bank.puzzles.add(batch, reserved=reserved)
        for puzzle in stored:
            on_stored(puzzle)
        counts.stored += len(stored)
        counts.without_level += sum(puzzle.level is None for puzzle in stored)
        counts.duplicates += len(batch) - len(stored)
    return counts


def _judge(found: tuple[str, Entry | Refusal]) -> _Judged:
    """A record is believed only about its origin, credits and stage; the rest is worked out."""
    source, entry = found
    place = where(source, entry.line)
    if isinstance(entry, Refusal):
        return _Judged(None, [f"Error: {place}: {entry.reason}"], readable=False)
    if entry.doubt:
        return _Judged(None, [f"Error: {place}: not stored: {entry.doubt}"], readable=False)
    warnings = [f"Warning: {place}: {warning}" for warning in entry.warnings]
    try:
        puzzle = prove_and_grade(entry.board, entry.record.get("stage"))
    except PuzzleError as error:
        return _Judged(None, [*warnings, f"Error: {place}: {error}"])
    return _Judged(entry.with_origin(puzzle), warnings)


def _gather(source: Iterator[Puzzle], batch: list[Puzzle], most: int) -> list[Puzzle]:
    deadline = time.monotonic() + _BATCH_SECONDS
    for puzzle in source:
        batch.append(puzzle)
        if len(batch) == most or time.monotonic() > deadline:
            break
    return batch


def for_export(
    bank: Bank, game: str | None, level: str | None
) -> tuple[Iterator[Puzzle], tuple[str, ...]]:
    """The puzzles, and which of the fields that only some records have are among them.

    They come in order of arrival, except that the first of each shape of record leads. Hugging
    Face `datasets` fixes its columns and their types from the start of a file, and fails at a
    later field that was missing or always null there.
    """
    column, facts = puzzles.c, cast(puzzles.c.facts, Text)
    optional = column["level", "generator", "seed", "title", "author"]
    shape = [
        *(each.is_(None) for each in optional),
        *(facts.contains(text) for text in ('"style"', '"stars":null')),
    ]
    firsts = select(func.min(column.number)).where(IS_PUBLIC).group_by(column.game, *shape)
    if game:
        firsts = firsts.where(column.game == game)
    if level:
        firsts = firsts.where(column.level == level)
    with bank.database.reading(long=True) as connection:
        numbers = set(connection.scalars(firsts, now_open()))
        query = select(puzzles).where(column.number.in_(numbers)).order_by(column.number)
        leaders = [to_puzzle(row) for row in connection.execute(query)]
    held = {name for p in leaders for name in (*p.record(), *GAMES[p.board.game].fact_names)}
    rest = (to_puzzle(row) for row in bank.puzzles.rows(game, level) if row.number not in numbers)
    rated = map(bank.puzzles.rated, chain(leaders, rest))
    return rated, tuple(name for name in _OPTIONAL_FIELDS if name in held)
