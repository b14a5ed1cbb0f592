"""The flags that choose shelves."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from lampwright.bank.stock.shelves import Selection
from lampwright.cli import BadInput, options
from lampwright_solver.options import read_size

# IntRange would say that "1-2" is "not a valid integer range".
_STARS = click.Choice([1, 2, 3, 4, 5])


def selection_options(command: Callable[..., None]) -> Callable[..., None]:
    """Passes the four flags on as one argument, `chosen`."""

    @click.option("--game", type=options.GAME, help="Only this game.")
    @click.option("--level", type=options.LEVEL, help="Only this level.")
    @click.option("--size", metavar="WxH", help="With --stars, a shelf in place of a level.")
    @click.option("--stars", type=_STARS, metavar="N", help="An Akari's, 1 to 5.")
    @wraps(command)
    def choosing(
        game: str | None, level: str | None, size: str | None, stars: int | None, **rest: Any
    ) -> None:
        if level and (size or stars):
            raise BadInput("--size and --stars take the place of --level; give one or the other")
        command(chosen=Selection(game, level, read_size(size) if size else None, stars), **rest)

    return choosing
