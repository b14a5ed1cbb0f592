"""Every field that a row can have: its type in Parquet, and what a dataset's card says of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lampwright_solver.values import Record


class Field(NamedTuple):
    type: str
    meaning: str


FIELDS = {
    "id": Field("string", "A hash of the board"),
    "game": Field("string", "`akari` or `lightsout`"),
    "level": Field("string", "`easy`, `medium` or `hard`, if the puzzle was made for a level"),
    "width": Field("integer", "The number of columns"),
    "height": Field("integer", "The number of rows"),
    "rows": Field("list of strings", "The board, with a character for each square"),
    "grade": Field("string", "The simplest set of techniques that finishes the board"),
    "stars": Field("integer", "From 1 to 5, by how much a solver must hold in mind at once"),
    "style": Field("string", "How the black squares were chosen"),
    "par": Field("integer", "The fewest presses that clear the board"),
    "stage": Field("integer", "The stage of a run that the board is for"),
    "move_limit": Field("integer", "The presses that this stage allows"),
    "difficulty": Field("integer", "The sum of the steps' efforts"),
    "solution": Field("list of squares", "The bulbs or presses, each `[row, column]` from 0"),
    "generator": Field("integer", "The version of the generator"),
    "seed": Field("integer", "With the same flags and its own level, it makes this puzzle again"),
    "title": Field("string", "The puzzle's title"),
    "author": Field("string", "Who set the puzzle"),
    "status": Field("string", "Why the board has no solution written"),
    "split": Field("string", "`train`, `validation` or `test`"),
    "steps": Field(
        "list of steps",
        "The reasoning in order. Each step has its `technique`, its `text` (which counts rows and "
        "columns from 1), the squares to `place` and `close`, those it rests on (`because`), its "
        "`effort`, and its sentences as `messages`, each a `key` with its `arguments`",
    ),
    "prompt": Field("string", "The rules, the board and the form of the answer"),
}
RECORD_FIELDS = tuple(name for name in FIELDS if name != "prompt")
"""A dataset alone has prompts. They follow from the boards, so they are not read back."""


def with_arguments(record: Record, change: Callable[[Any], Any]) -> Record:
    """Changes the arguments of each message in a record's steps, and leaves all else as it is.

    They differ from key to key, and a Parquet column has one type, so it holds them as JSON text.
    """

    def changed(step: Any) -> Any:
        match step:
            case {"messages": None, **rest}:  # As Parquet gives a step that had none.
                return rest
            case {"messages": list(told)} if all(isinstance(each, dict) for each in told):
                messages = [each | {"arguments": change(each.get("arguments"))} for each in told]
                return step | {"messages": messages}
        return step

    steps = record.get("steps")
    return record | {"steps": list(map(changed, steps))} if isinstance(steps, list) else record
