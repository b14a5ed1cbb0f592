"""Puzzles into and out of the bank in bulk: fill, import and export."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from sqlalchemy import func, select

from lampwright.bank import Bank
from lampwright.bank.puzzles import to_puzzle
from lampwright.bank.tables import puzzles
from lampwright.batch.candidates import Candidates, as_is, distinct
from lampwright.batch.workers import Workers
from lampwright.files.inputs import where
from lampwright_solver.games import make_spec, prove_and_grade
from lampwright_solver.reading import Entry, Refusal
from lampwright_solver.sampling import Deduplicator
from lampwright_solver.values import Puzzle, PuzzleError

# A transaction stays short enough for a server on the same bank, and a stop loses little work.
_BATCH_PUZZLES = 1000
_BATCH_SECONDS = 1


def fill(
    bank: Bank, game: str, level: str, stock: int, seed: int, workers: Workers
) -> Iterator[Puzzle]:
    """Top a shelf up, and yield each puzzle once stored. Raises Exhausted if it has no more."""
    candidates = Candidates([make_spec(game, level)], seed, as_is)
    # No number is promised to the deduplicator, so it gives up only when the shelf is truly dry.
    fresh = distinct(candidates, Deduplicator(0), sys.maxsize, workers)
    while (missing := stock - stock_of(bank, game, level)) > 0:
        batch: list[Puzzle] = []
        try:
            _gather(fresh, batch, min(missing, _BATCH_PUZZLES))
        except PuzzleError:
            yield from bank.puzzles.add(batch, stock=stock)
            raise
        yield from bank.puzzles.add(batch, stock=stock)


def stock_of(bank: Bank, game: str, level: str) -> int:
    return next(s.stock for s in bank.shelves() if (s.game, s.level) == (game, level))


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
) -> ImportCounts:
    """Prove, grade and store. `report` hears of each refusal and warning, with its line."""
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
        stored = bank.puzzles.add(batch)
        counts.stored += len(stored)
        counts.without_level += sum(puzzle.level is None for puzzle in stored)
        counts.duplicates += len(batch) - len(stored)
    return counts


def _judge(found: tuple[str, Entry | Refusal]) -> _Judged:
    """Of a record's claims, only where it came from and its stage cannot be worked out afresh."""
    source, entry = found
    place = where(source, entry.line)
    if isinstance(entry, Refusal):
        return _Judged(None, [f"Error: {place}: {entry.reason}"], readable=False)
    warnings = [f"Warning: {place}: {warning}" for warning in entry.warnings]
    try:
        puzzle = prove_and_grade(entry.board, entry.record.get("stage"))
    except PuzzleError as error:
        return _Judged(None, [*warnings, f"Error: {place}: {error}"])
    puzzle = replace(puzzle, generator=entry.record.get("generator"), seed=entry.record.get("seed"))
    return _Judged(puzzle, warnings)


def _gather(source: Iterator[Puzzle], batch: list[Puzzle], most: int) -> list[Puzzle]:
    deadline = time.monotonic() + _BATCH_SECONDS
    for puzzle in source:
        batch.append(puzzle)
        if len(batch) == most or time.monotonic() > deadline:
            break
    return batch


def for_export(bank: Bank, game: str | None, level: str | None) -> Iterator[Puzzle]:
    """In order of arrival, except that the first puzzle of each shape of record leads.

    Hugging Face `datasets` fixes its columns and their types from the start of a file, and
    fails at a later field that was missing or always null there.
    """
    column = puzzles.c
    firsts = select(func.min(column.number)).group_by(
        column.game, column.level.is_(None), column.generator.is_(None), column.seed.is_(None)
    )
    if game:
        firsts = firsts.where(column.game == game)
    if level:
        firsts = firsts.where(column.level == level)
    with bank.database.reading() as connection:
        numbers = set(connection.scalars(firsts))
        query = select(puzzles).where(column.number.in_(numbers)).order_by(column.number)
        leaders = connection.execute(query).all()
    rest = (row for row in bank.puzzles.rows(game, level) if row.number not in numbers)
    return map(to_puzzle, chain(leaders, rest))
