"""Finds where a stopped run got to, and makes sure that it was the same run.

The first two records and the last are made again and compared byte for byte. That catches
another seed, spec, format or generator without a note of them beside the file.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from lampwright.batch import Candidates, distinct
from lampwright.batch.workers import WorkerError, Workers
from lampwright.files.leftover import Leftover, beginning, first_lines
from lampwright.files.output import ONE_TO_A_FILE, Rendered, Renderer
from lampwright.files.sinks import ResumePoint
from lampwright_solver.formats.reading import Entry, read
from lampwright_solver.formats.writing import header
from lampwright_solver.games import GAMES
from lampwright_solver.sampling import Deduplicator, puzzle_seed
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
    path: Path,
    candidates: Candidates[Rendered],
    renderer: Renderer,
    deduplicator: Deduplicator,
    workers: Workers,
) -> tuple[ResumePoint, int]:
    """What stays of the file, and the next candidate's number. Fills the deduplicator too."""
    with _refusing(path):
        if renderer.format in ONE_TO_A_FILE or not path.exists() or _holds_nothing(path):
            return ResumePoint(), 0
        first_record = _check_beginning(path, candidates, renderer, deduplicator.excluded, workers)
        leftover = Leftover(path, record_end=first_record[len(first_record.rstrip(b"\n")) :])
        if leftover.length < len(header(renderer.format).encode() + first_record):
            return ResumePoint(), 0
        start, last_fingerprint = _remember(leftover, candidates.seed, renderer, deduplicator)
        held = deduplicator.found
        # In a format without seeds, `start` is too low by the repeats, which are made again.
        made = workers.map(candidates, count(start))
        for number, (fingerprint, (_, record)) in enumerate(made, start):
            deduplicator.remember(fingerprint)
            if fingerprint == last_fingerprint and leftover.ends_with(record):
                return leftover.resume_point, number + 1
            if fingerprint == last_fingerprint or deduplicator.found > held:
                break
        raise PuzzleError(_OTHER_RUN)


def _check_beginning(
    path: Path,
    candidates: Candidates[Rendered],
    renderer: Renderer,
    excluded: frozenset[int],
    workers: Workers,
) -> bytes:
    """Returns the first record. The second tells a mixed run from an easy one."""
    records = [record for _, record in distinct(candidates, Deduplicator(2, excluded), 2, workers)]
    expected = header(renderer.format).encode() + b"".join(records)
    if not expected.startswith(beginning(path, len(expected))):
        raise PuzzleError(_why_it_differs(path, candidates, renderer))
    return records[0]


def _why_it_differs(path: Path, candidates: Candidates[Rendered], renderer: Renderer) -> str:
    first, ours = _first_entry(path), candidates.puzzle(0)
    theirs = first.record.get("generator") if first else None
    reason = "it was made with other arguments or by another release, or has been edited"
    if first and first.board.game == ours.board.game and theirs not in (None, ours.generator):
        reason = f"generator {theirs} made it, and this is generator {ours.generator}"
    elif first and theirs:
        for name, wanted in (("steps", renderer.steps), ("split", renderer.split)):
            if bool(first.record.get(name)) != bool(wanted):
                return f"it was made {'without' if wanted else 'with'} --{name}; resume it that way"
    return (
        f"{reason}. To go on, keep it and make the rest in a new file: "
        f"give another -o, the missing number as -n, and --exclude {path} in place of --resume"
    )


def _remember(
    leftover: Leftover, run_seed: int, renderer: Renderer, deduplicator: Deduplicator
) -> tuple[int, int]:
    """Fills the deduplicator. Gives the last record's lowest possible number, and fingerprint."""
    number, fingerprint = -1, 0
    for entry in read(leftover.lines()):
        if not isinstance(entry, Entry):
            raise PuzzleError(f"line {entry.line}: {entry.reason}")
        number = _number_of(entry.record.get("seed"), run_seed, after=number)
        split = entry.record.get("split")
        if split and renderer.split and split != renderer.split.label(entry.board):
            raise PuzzleError("it was made with another --split")
        fingerprint = GAMES[entry.board.game].fingerprint(entry.board)
        if fingerprint in deduplicator.excluded:
            raise PuzzleError(f"line {entry.line} holds a puzzle that --exclude names")
        deduplicator.remember(fingerprint)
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
