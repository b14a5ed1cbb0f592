"""Checks on the options of a spec, which may come from Python, a command line, JSON or TOML."""

import re
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral
from typing import TypeVar

from lampwright_solver.values import PuzzleError

DEFAULT_LEVEL = "medium"

_SIZE = re.compile(r"\s*([0-9]{1,9})(?:\s*[xX×]\s*([0-9]{1,9}))?\s*")
_Level = TypeVar("_Level")


def require_known(options: Iterable[str], known: Collection[str], title: str) -> None:
    if unknown := [name[:40] for name in options if name not in known]:
        raise PuzzleError(
            f"{title} takes no {' or '.join(unknown)}; its options are {', '.join(known)}"
        )


def level_named(name: object, levels: Mapping[str, _Level]) -> _Level:
    if not isinstance(name, str) or name not in levels:
        raise PuzzleError(f"{name!r} is not a level; choose from {', '.join(levels)}")
    return levels[name]


def whole(value: object, name: str) -> int:
    if not isinstance(value, Integral):
        raise PuzzleError(f"{name} must be a whole number, not {value!r}")
    return int(value)


def pair(value: object, name: str, form: str) -> tuple[int, int]:
    match list(value) if isinstance(value, Iterable) else None:
        case [Integral() as one, Integral() as other]:
            return int(one), int(other)
    raise PuzzleError(f"{name} must be two whole numbers, {form}, not {value!r}")


def size_between(value: object, least: int, most: int, title: str) -> tuple[int, int]:
    """From (width, height), one side of a square, or text such as "12x8" or "12"."""
    value = (value, value) if isinstance(value, Integral) else value
    if isinstance(value, str):
        if not (match := _SIZE.fullmatch(value)):
            raise PuzzleError(f"{value!r} is not a size; write width x height, such as 12x8")
        value = int(match[1]), int(match[2] or match[1])
    width, height = pair(value, "size", "(width, height)")
    if not (least <= width <= most and least <= height <= most):
        raise PuzzleError(
            f"{title} puzzles are generated from {least}×{least} to {most}×{most}, "
            f"not {width}×{height}"
        )
    return width, height
