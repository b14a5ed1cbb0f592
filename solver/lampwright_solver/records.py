"""The fields of a record. JSON, csv, Parquet, a dataset's card and the HTTP schemas follow them."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple


class Field(NamedTuple):
    type: str
    """A string, an integer, a square, an object, one of the PARTS, or a list of any of these."""
    meaning: str
    nullable: bool = False
    game: str | None = None
    """The one game whose records have it."""

    @property
    def item_type(self) -> str | None:
        """What a list holds. None if the field is no list."""
        return self.type.removeprefix("list of ")[:-1] if self.type.startswith("list") else None


Fields = Mapping[str, Field]

PUZZLE: Fields = {
    "id": Field("string", "A hash of the game and the rows, the same in every bank"),
    "game": Field("string", "`akari` or `lightsout`"),
    "level": Field("string", "`easy`, `medium` or `hard`, if the puzzle has a level", True),
    "width": Field("integer", "The number of columns"),
    "height": Field("integer", "The number of rows"),
    "rows": Field(
        "list of strings",
        "The board. Akari: `.` white, `#` black, `0`-`4` numbered. Lights Out: `1` lit, `0` dark",
    ),
    "grade": Field("string", "The kind of reasoning that its hardest step takes", True, "akari"),
    "stars": Field("integer", "Its hardest step, from 1 to 5", True, "akari"),
    "style": Field("string", "How its walls were drawn, if known", True, "akari"),
    "par": Field("integer", "The fewest presses that clear the board, if known", True, "lightsout"),
    "stage": Field("integer", "The stage of a run that the board is for", True, "lightsout"),
    "move_limit": Field("integer", "The presses that this stage allows", True, "lightsout"),
    "difficulty": Field("integer", "The sum of its steps' efforts"),
    "solution": Field("list of squares", "The bulbs or presses, each `[row, column]` from 0"),
    "generator": Field("integer", "The version of the generator that made it", True),
    "seed": Field("integer", "With the same spec and generator, makes this puzzle again", True),
    "title": Field("string", "The puzzle's title", True),
    "author": Field("string", "Who set the puzzle", True),
}
"""Every record has all of these that belong to its game, with null for what is not known."""

COLUMNS: Fields = {
    **PUZZLE,
    "status": Field("string", "What solving found, for a board that is not a sound puzzle"),
    "split": Field("string", "`train`, `validation` or `test`"),
    "steps": Field("list of steps", "The reasoning that solves it, in order"),
    "teaches": Field("string", "The technique that this puzzle of a pack brings in", True),
}
"""Those of every csv and Parquet file. JSON has the last four only where they apply."""

STEP: Fields = {
    "technique": Field("string", "The way of reasoning"),
    "text": Field("string", "The reason, which names squares by row and column, counted from 1"),
    "place": Field("list of squares", "Where to put a bulb, or to press"),
    "close": Field("list of squares", "Where no bulb can go"),
    "because": Field("list of squares", "The squares that the reasoning rests on"),
    "effort": Field("integer", "This step's share of the difficulty"),
    "nudge": Field("string", "Says where to look, and gives nothing away"),
    "look": Field("list of squares", "The squares that the nudge points to"),
    "labels": Field("list of labels", "The letters that `labelled_text` gives to squares"),
    "labelled_text": Field("string", "The reason, which names squares by their `labels`"),
    "stars": Field("integer", "How hard this step is, from 1 to 5. Null in Lights Out", True),
    "lines": Field("list of lines", "Lines to draw, each joining squares that see each other"),
    "messages": Field("list of messages", "The reason as data, for an app to word itself"),
    "nudge_message": Field("message", "The nudge as data"),
}
PARTS: Mapping[str, Fields] = {
    "step": STEP,
    "label": {
        "label": Field("string", "A letter to show on the square"),
        "square": Field("square", "`[row, column]`, counted from 0"),
    },
    "line": {
        "start": Field("square", "Its top or left square"),
        "end": Field("square", "Its last square, in the same row or column"),
    },
    "message": {
        "key": Field("string", "Names a sentence. Later releases may add keys"),
        "arguments": Field("object", "Its numbers, squares, clues and lines, by name"),
    },
}

FACTS = tuple(name for name, field in PUZZLE.items() if field.game)
"""The fields that only one game has."""


@cache
def field_names(game: str) -> tuple[str, ...]:
    return tuple(name for name, field in PUZZLE.items() if field.game in (None, game))
