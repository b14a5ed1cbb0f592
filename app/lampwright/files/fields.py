"""Every field that a row can have: its type in Parquet, and what a dataset's card says of it."""

from typing import NamedTuple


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
        "columns from 1), the squares to `place` and `close`, those it rests on (`because`), and "
        "its `effort`",
    ),
    "prompt": Field("string", "The rules, the board and the form of the answer"),
}
RECORD_FIELDS = tuple(name for name in FIELDS if name != "prompt")
"""A dataset alone has prompts. They follow from the boards, so they are not read back."""
