"""A folder that Hugging Face's `datasets` loads as it is: Parquet for each split, and a card."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

import lampwright_solver
from lampwright.files.inputs import data_file
from lampwright.files.output import parquet_line
from lampwright.files.sinks import OutputError, cannot_write, draft_of
from lampwright.system import uninterrupted
from lampwright_solver.games import GAMES
from lampwright_solver.records import COLUMNS, STEP, Field, Fields
from lampwright_solver.splits import SPLITS, Split
from lampwright_solver.values import Puzzle, Record

Example = tuple[str, int | None, bytes]
"""A puzzle's split, its rating (stars, or else difficulty), and its line of JSON."""
_Counts = Counter[tuple[str, int | None]]

_PROMPT = Field("string", "The rules, the board and the form of the answer")
_STEP_TEXT = Field("string", "The reason. Like the prompt, it counts rows and columns from 0")
# Its YAML header tells `datasets` which file holds each split.
_CARD = """\
---
pretty_name: {title} puzzles
task_categories:
- text-generation
tags:
- puzzles
- reasoning
- synthetic
configs:
- config_name: default
  data_files:
{files}
---

# {title} puzzles

This dataset holds {total:,} distinct {title} puzzles, each with a prompt, a checked solution and \
the steps that reach it.
`lampwright_solver.reward(row, reply)` scores a model's reply to a row's prompt, and \
`lampwright score` a file of rows that each have a `reply`.

## How it was made

This command makes the same rows again, with the same version of Lampwright:

```sh
{command}
```

{versions}

## Counts

A board's split follows from a hash that it shares with its turned and mirrored forms, so no board \
is in two splits, here or in another dataset with the same percentages.

{counts}

## Fields

{fields}

Each step has these. A message is a `key`, and its `arguments` as JSON text.

{step_fields}
"""


def example_of(split: Split, language: str, puzzle: Puzzle) -> Example:
    """The costly half of writing a row, which any process can do."""
    board = puzzle.board
    steps = lampwright_solver.explain(board, language=language, count_from=0)
    record: Record = puzzle.record() | {
        "split": split.label(board),
        "steps": [step.record() for step in steps],
        "prompt": lampwright_solver.prompt(board, language=language),
    }
    return record["split"], record.get("stars", puzzle.difficulty), parquet_line(record)


def write_dataset(
    folder: Path, examples: Iterable[Example], command: Callable[[int], str], *, force: bool
) -> None:
    """`command` gives the command that makes so many rows.

    The files are written aside and moved in at the end, so the card always describes the data. A
    run that stops early leaves a whole dataset of the rows so far, unless writing is what failed.
    """
    from lampwright.files import parquet

    writers: dict[str, Callable[[bytes], None]] = {}
    counts: _Counts = Counter()
    with _made(folder, force), ExitStack() as drafts, ExitStack() as files:
        try:
            for split, rating, line in examples:
                with uninterrupted():
                    if split not in writers:
                        sample = json.loads(line)
                        draft = drafts.enter_context(draft_of(folder / data_file(split), folder))
                        file = parquet.open_file(draft, _columns(sample), force=False)
                        writers[split] = files.enter_context(file)
                    writers[split](line)
                    counts[split, rating] += 1
        except OutputError:
            counts.clear()
            raise
        finally:
            if counts:
                with uninterrupted(), draft_of(folder / "README.md") as card:
                    files.close()
                    card.write_bytes(_card(sample, counts, command(counts.total())).encode())
                    (folder / data_file(split)).parent.mkdir(exist_ok=True)
                    for unused in set(SPLITS) - writers.keys():
                        (folder / data_file(unused)).unlink(missing_ok=True)
                    drafts.close()


@contextmanager
def _made(folder: Path, force: bool) -> Iterator[None]:
    """The folder is removed again if it was new and stays empty."""
    try:
        is_new = not folder.exists()
        holds_dataset = any((folder / data_file(split)).exists() for split in SPLITS)
        if holds_dataset and not force:
            raise OutputError(f"a dataset already exists in {folder}; give --force to replace it")
        if not holds_dataset and (card := folder / "README.md").exists():
            raise OutputError(f"the card would replace {card}; choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    try:
        yield
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()


def _columns(sample: Record) -> Fields:
    return {name: field for name, field in COLUMNS.items() if name in sample} | {"prompt": _PROMPT}


def _card(sample: Record, counts: _Counts, command: str) -> str:
    # `datasets` refuses a split without rows.
    splits = [split for split in SPLITS if any(split == held for held, _ in counts)]
    ratings = sorted({rating for _, rating in counts}, key=lambda rating: (rating is None, rating))
    rows = {
        "unknown" if rating is None else str(rating): [counts[split, rating] for split in splits]
        for rating in ratings
    }
    rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    totals = [(name, *(f"{n:,}" for n in (*row, sum(row)))) for name, row in rows.items()]
    versions = [
        ("Lampwright", version("lampwright")),
        ("Generator", sample["generator"]),
        ("PySAT", version("python-sat")),
        ("PyArrow", version("pyarrow")),
    ]
    return _CARD.format(
        title=GAMES[sample["game"]].title,
        files="\n".join(f"  - split: {split}\n    path: {data_file(split)}" for split in splits),
        total=counts.total(),
        command=command,
        versions=_table(("Made with", "Version"), versions),
        counts=_table(("Stars" if "stars" in sample else "Difficulty", *splits, "all"), totals),
        fields=_described(_columns(sample)),
        step_fields=_described({**STEP, "text": _STEP_TEXT}),
    )


def _described(fields: Fields) -> str:
    rows = [(f"`{name}`", field.type, field.meaning) for name, field in fields.items()]
    return _table(("Field", "Type", "Holds"), rows)


def _table(heading: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)
