"""A dataset's card. Its YAML header tells `datasets` which file holds each split."""

from collections import Counter
from collections.abc import Iterable
from importlib.metadata import version
from typing import NamedTuple

from lampwright.files.inputs import data_file
from lampwright_solver.games import GAMES
from lampwright_solver.records import COLUMNS, STEP, Field, Fields
from lampwright_solver.splits import SPLITS
from lampwright_solver.values import Record

_PROMPT = Field("string", "The rules, the board and the form of the answer")
_STEP_TEXT = Field("string", "The reason. Like the prompt, it counts rows and columns from 0")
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


class Contents(NamedTuple):
    first_row: Record
    counts: Counter[tuple[str, int | None]]
    """Of the rows, by split and rating."""

    @property
    def columns(self) -> Fields:
        own = {name: field for name, field in COLUMNS.items() if name in self.first_row}
        return own | {"prompt": _PROMPT}


def card(contents: Contents, command: str) -> str:
    first_row, counts = contents
    # `datasets` refuses a split without rows.
    splits = [split for split in SPLITS if any(split == held for held, _ in counts)]
    versions = [
        ("Lampwright", version("lampwright")),
        ("Generator", first_row["generator"]),
        ("PySAT", version("python-sat")),
        ("PyArrow", version("pyarrow")),
    ]
    return _CARD.format(
        title=GAMES[first_row["game"]].title,
        files="\n".join(f"  - split: {split}\n    path: {data_file(split)}" for split in splits),
        total=counts.total(),
        command=command,
        versions=_table(("Made with", "Version"), versions),
        counts=_counts(counts, splits, "Stars" if "stars" in first_row else "Difficulty"),
        fields=_described(contents.columns),
        step_fields=_described({**STEP, "text": _STEP_TEXT}),
    )


def _described(fields: Fields) -> str:
    rows = [(f"`{name}`", field.type, field.meaning) for name, field in fields.items()]
    return _table(("Field", "Type", "Holds"), rows)


def _counts(counts: Counter[tuple[str, int | None]], splits: list[str], heading: str) -> str:
    ratings = sorted({rating for _, rating in counts}, key=lambda rating: (rating is None, rating))
    rows = {
        "unknown" if rating is None else str(rating): [counts[split, rating] for split in splits]
        for rating in ratings
    }
    rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    cells = [(name, *(f"{n:,}" for n in (*row, sum(row)))) for name, row in rows.items()]
    return _table((heading, *splits, "all"), cells)


def _table(heading: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)
