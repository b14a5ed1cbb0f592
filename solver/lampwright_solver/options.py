"""The options of a spec, and the checks on their values that the games share.

The commands' flags, Python's keywords, the HTTP schemas and the keys of a series' plan all follow
from `Demands`. They pass values on as given, and the game checks them.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral
from types import NoneType
from typing import Annotated, Any, NamedTuple, TypedDict, get_args

from lampwright_solver.values import Board, Puzzle, PuzzleError

DEFAULT_LEVEL = "medium"

_SIZE = re.compile(r"\s*([0-9]{1,9})(?:\s*[xX×]\s*([0-9]{1,9}))?\s*")


class Option(NamedTuple):
    metavar: str
    meaning: str
    game: str | None = None
    """The one game that takes it."""
    types: tuple[Any, ...] = (str,)


def _akari(metavar: str, meaning: str) -> Option:
    return Option(metavar, meaning, "akari")


_Range = int | str | tuple[int, int] | None


class Demands(TypedDict, total=False):
    """What may be asked besides a level. None is the same as not asking."""

    stars: Annotated[
        _Range,
        _akari("N|A-B", "1 to 5, or a range such as 2-4, in place of a level."),
    ]
    size: Annotated[
        _Range,
        Option("WxH", "Width and height, such as 14x10. By default the level's, or else 10x10."),
    ]
    style: Annotated[
        str | None,
        _akari("S", "Of the walls: crafted, the default, or scatter, which is faster."),
    ]
    black: Annotated[
        float | None,
        _akari("PERCENT", "The share of black squares. Crafted varies it, and scatter has 22."),
    ]
    symmetry: Annotated[
        str | None,
        _akari(
            "S",
            "Of the walls: none, mirror, four-way-mirror, diagonal-mirrors, half-turn or "
            "quarter-turn. Crafted varies it, and scatter has half-turn.",
        ),
    ]
    needs: Annotated[
        str | None,
        _akari("TECHNIQUE", "A technique that the steps must use, such as diagonal_pair."),
    ]
    only: Annotated[
        str | Sequence[str] | None,
        _akari("TECHNIQUE,…", "The only techniques that the steps may use, besides one star's."),
    ]
    difficulty: Annotated[
        _Range,
        _akari("A-B", "A range for the sum of the steps' efforts, such as 80-120."),
    ]
    numbers: Annotated[
        str | Sequence[int] | None,
        _akari("DIGITS", "The only digits to show, such as 012."),
    ]
    walls: Annotated[
        str | Sequence[str] | Board | Puzzle | Mapping[str, Any] | None,
        _akari("FILE", "Rows of # for black, . for white and ? for either."),
    ]
    stage: Annotated[
        int | None,
        Option("K", "The stage of a run. By default 1.", "lightsout"),
    ]


def _option(annotation: Any) -> Option:
    union, option = get_args(annotation)
    types = tuple(kind for kind in get_args(union) if kind is not NoneType)
    return Option(option.metavar, option.meaning, option.game, types)


OPTIONS: Mapping[str, Option] = {
    "level": Option("L", f"How hard and how large. By default {DEFAULT_LEVEL}."),
    **{name: _option(annotation) for name, annotation in Demands.__annotations__.items()},
}


def option_names(game: str) -> tuple[str, ...]:
    return tuple(name for name, option in OPTIONS.items() if option.game in (None, game))


def choice(value: object, names: Collection[str], noun: str) -> str:
    if not isinstance(value, str) or value not in names:
        raise PuzzleError(f"{value!r:.40} is not a {noun}; choose from {', '.join(names)}")
    return value


def whole_number(value: object, name: str) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise PuzzleError(f"{name} must be a whole number, not {value!r:.40}")
    return int(value)


def pair(value: object, name: str, form: str) -> tuple[int, int]:
    match list(value) if isinstance(value, Iterable) else None:
        case [Integral() as one, Integral() as other]:
            return int(one), int(other)
    raise PuzzleError(f"{name} must be two whole numbers, {form}, not {value!r:.40}")


def read_size(value: object) -> tuple[int, int]:
    """From (width, height), one side of a square, or text such as "12x8" or "12"."""
    value = (value, value) if isinstance(value, Integral) else value
    if isinstance(value, str):
        if not (match := _SIZE.fullmatch(value)):
            raise PuzzleError(f"{value!r:.40} is not a size; write width x height, such as 12x8")
        value = int(match[1]), int(match[2] or match[1])
    return pair(value, "size", "(width, height)")


def size_between(value: object, least: int, most: int, title: str) -> tuple[int, int]:
    width, height = read_size(value)
    if not (least <= width <= most and least <= height <= most):
        raise PuzzleError(
            f"{title} puzzles are generated from {least}×{least} to {most}×{most}, "
            f"not {width}×{height}"
        )
    return width, height
