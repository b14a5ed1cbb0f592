"""Finds where a stopped run got to, and makes sure that it was the same run.

The first two records and the last are made again and compared byte for byte. That catches
another seed, recipe, format or generator without a note of them beside the file.
"""

import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lampwright.batch.draws import Draws, as_is, distinct
from lampwright.batch.workers import WorkerError, Workers
from lampwright.files.leftover import Leftover, beginning, first_lines
from lampwright.files.output import ONE_TO_A_FILE, Rendered
from lampwright.files.sinks import Kept
from lampwright.files.style import Style
from lampwright_solver.distinct import Sieve
from lampwright_solver.registry import GAMES
from lampwright_solver.seeds import puzzle_seed
from lampwright_solver.text.reading import Entry, read
from lampwright_solver.values import PuzzleError

_MOST_REPEATS_IN_A_ROW = 1_000_000
_OTHER_RUN = "it was made with other arguments, or has been edited"


def seed_of(path: Path, format: str) -> int | None:
    """The run's seed, which its first record carries. None if the run has left nothing."""
    if not path.exists():
        return None
    with _refusing(path):
        if format not in ONE_TO_A_FILE and _holds_nothing(path):
            return None
        first = _first_entry(path) if format in ("jsonl", "csv") else None
        seed: int | None = first.record.get("seed") if first else None
        if seed is None:
            raise PuzzleError("it does not say which seed made it; give the same --seed")
        return seed


def find_place(
    path: Path, draws: Draws[Rendered], style: Style, sieve: Sieve, workers: Workers
) -> tuple[Kept, int]:
    """What stays of the file, and the next draw's number. The sieve learns the file's puzzles."""
    with _refusing(path):
        if style.format in ONE_TO_A_FILE or not path.exists() or _holds_nothing(path):
            return Kept(), 0
        first_record = _check_beginning(path, draws, style, workers)
        leftover = Leftover(path, record_end=first_record[len(first_record.rstrip(b"\n")) :])
        if leftover.length < len(style.header + first_record):
            return Kept(), 0
        last_draw, last_fingerprint = _remember(leftover, draws, style, sieve)
        # Without seeds, `last_draw` is too low by the number of repeats. They are made again.
        held = sieve.found
        numbers = range(last_draw, sys.maxsize)
        for number, (fingerprint, (_, record)) in enumerate(workers.map(draws, numbers), last_draw):
            sieve.remember(fingerprint)
            if fingerprint == last_fingerprint and leftover.ends_with(record):
                return leftover.kept, number + 1
            if fingerprint == last_fingerprint or sieve.found > held:
                break
        raise PuzzleError(_OTHER_RUN)


def _check_beginning(path: Path, draws: Draws[Rendered], style: Style, workers: Workers) -> bytes:
    """Returns the first record. The second tells a mixed run from an easy one."""
    records = [record for _, record in distinct(draws, Sieve(2), 2, workers)]
    expected = style.header + b"".join(records)
    if not expected.startswith(beginning(path, len(expected))):
        first = _first_entry(path)
        theirs = first.record.get("generator") if first else None
        ours = Draws(draws.recipes, draws.seed, as_is)(0)[1]
        if first and first.board.game == ours.board.game and theirs not in (None, ours.generator):
            raise PuzzleError(f"generator {theirs} made it, and this is generator {ours.generator}")
        raise PuzzleError(_OTHER_RUN)
    return records[0]


def _remember(
    leftover: Leftover, draws: Draws[Rendered], style: Style, sieve: Sieve
) -> tuple[int, int]:
    """The lowest number that the last record's draw can have, and that record's fingerprint."""
    number, fingerprint = -1, 0
    for entry in read(leftover.lines()):
        if not isinstance(entry, Entry):
            raise PuzzleError(f"line {entry.line}: {entry.reason}")
        number = _number_of(entry.record.get("seed"), draws.seed, after=number)
        if style.split and entry.record.get("split") not in (None, style.split.label(entry.board)):
            raise PuzzleError("it was made with another --split")
        fingerprint = GAMES[entry.board.game].fingerprint(entry.board)
        sieve.remember(fingerprint)
    return number, fingerprint


def _number_of(seed: int | None, run_seed: int, after: int) -> int:
    for number in range(after + 1, after + _MOST_REPEATS_IN_A_ROW):
        if seed is None or seed == puzzle_seed(run_seed, number):
            return number
    raise PuzzleError(_OTHER_RUN)


def _holds_nothing(path: Path) -> bool:
    if not path.is_file():
        raise PuzzleError("it is not an ordinary file")
    return not beginning(path, 1)


def _first_entry(path: Path) -> Entry | None:
    first = next(iter(read(first_lines(path))), None)
    return first if isinstance(first, Entry) else None


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except WorkerError:
        raise
    except (OSError, EOFError, zlib.error, PuzzleError) as error:
        reason = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot resume {path}: {reason}") from error
