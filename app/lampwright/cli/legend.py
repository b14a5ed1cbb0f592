"""`--game` and `--symbols`, which every command that reads puzzles has."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from lampwright.cli.options import GAME
from lampwright_solver.formats.reading import Legend

_Command = Callable[..., None]


def legend_options(
    *, mixed: bool = False, game_help: str = "The game of INPUT, where it is unclear."
) -> Callable[[_Command], _Command]:
    """Add both options. The command receives them checked, as its argument `legend`.

    `mixed` is for a command in which `--game` also picks one game's puzzles out of many.
    """

    def decorate(command: _Command) -> _Command:
        @click.option("--game", type=GAME, help=game_help)
        @click.option(
            "--symbols",
            metavar="NAME=CODE,…",
            help="How INPUT writes its squares, such as white=-1,black=5 or lit=x,dark=o.",
        )
        @wraps(command)
        def with_legend(*args: Any, game: str | None, symbols: str | None, **others: Any) -> None:
            command(*args, legend=Legend.of(game, symbols, mixed=mixed), **others)

        return with_legend

    return decorate
