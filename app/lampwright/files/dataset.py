"""A folder that Hugging Face's `datasets` loads as it is: Parquet for each split, and a card."""

import json
from collections import Counter
from collections.abc import Callable, Container, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import lampwright_solver
from lampwright.files.card import Contents, card
from lampwright.files.drafts import draft_of
from lampwright.files.inputs import data_file
from lampwright.files.output import PARQUET, render
from lampwright.files.sinks import OutputError, cannot_write
from lampwright.system import uninterrupted
from lampwright_solver.splits import SPLITS, Split
from lampwright_solver.values import Puzzle, Record

if TYPE_CHECKING:
    from lampwright.files.parquet import Writer

_CARD = "README.md"


class Row(NamedTuple):
    split: str
    rating: int | None
    """What the card counts it by: its stars, or its difficulty in a game without stars."""
    line: bytes


def row_of(split: Split, language: str, puzzle: Puzzle) -> Row:
    """The costly half of writing a row, which any process can do."""
    board = puzzle.board
    steps = lampwright_solver.explain(board, language=language, count_from=0)
    record: Record = puzzle.record() | {
        "split": split.label(board),
        "steps": [step.record() for step in steps],
        "prompt": lampwright_solver.prompt(board, language=language),
    }
    rating = record.get("stars", puzzle.difficulty)
    return Row(record["split"], rating, render(record, PARQUET)[1])


@contextmanager
def open_dataset(
    folder: Path, command: Callable[[int], str], *, force: bool
) -> Iterator[Callable[[Row], None]]:
    """Gives a function that adds a row. `command` gives the command that makes so many rows.

    The files are written aside and moved in at the end, so the card always describes the data. A
    run that stops early leaves a whole dataset of the rows so far, unless writing is what failed.
    """
    from lampwright.files import parquet

    writers: dict[str, Writer] = {}
    contents = Contents({}, Counter())

    def add(row: Row) -> None:
        with uninterrupted():
            if not writers:
                contents.first_row.update(json.loads(row.line))
            if row.split not in writers:
                draft = drafts.enter_context(draft_of(folder / data_file(row.split), folder))
                file = parquet.open_file(draft, contents.columns, force=False)
                writers[row.split] = files.enter_context(file)
            writers[row.split].write(row.line)
            contents.counts[row.split, row.rating] += 1

    with _made(folder, force), ExitStack() as drafts, ExitStack() as files:
        try:
            yield add
        except OutputError:
            contents.counts.clear()
            raise
        finally:
            if contents.counts:
                with uninterrupted():
                    files.close()
                    _move_in(
                        drafts, folder, writers, card(contents, command(contents.counts.total()))
                    )


@contextmanager
def _made(folder: Path, force: bool) -> Iterator[None]:
    """The folder is removed again if it was new and stays empty."""
    try:
        is_new = not folder.exists()
        holds_dataset = any((folder / data_file(split)).exists() for split in SPLITS)
        if holds_dataset and not force:
            raise OutputError(f"a dataset already exists in {folder}; give --force to replace it")
        if not holds_dataset and (folder / _CARD).exists():
            raise OutputError(f"the card would replace {folder / _CARD}; choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    try:
        yield
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def _move_in(drafts: ExitStack, folder: Path, written: Container[str], card_text: str) -> None:
    with draft_of(folder / _CARD) as draft:
        draft.write_bytes(card_text.encode())
        for split in SPLITS:
            target = folder / data_file(split)
            target.parent.mkdir(exist_ok=True)
            if split not in written:
                target.unlink(missing_ok=True)
        drafts.close()
