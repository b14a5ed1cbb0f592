"""The flags that say which puzzles to make, for every command that makes some."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from lampwright import batch
from lampwright.cli import options
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.values import PuzzleError

Command = Callable[..., None]

_EXCLUDED, _WALLS = f"{__name__}.exclude", f"{__name__}.walls"

STYLE = click.Choice(
    list(dict.fromkeys(style for game in GAMES.values() for style in game.styles)),
    case_sensitive=False,
)

_FLAGS = {
    "game": options.game,
    "level": click.option(
        "--level",
        type=options.LEVEL_OR_MIXED,
        help="Mixed takes the three in turn.  [default: medium]",
    ),
    "stars": click.option(
        "--stars",
        metavar="N|A-B",
        help="Akari of 1 to 5 stars, in place of a level. It is 10x10 unless you give --size.",
    ),
    "size": options.size,
    "style": click.option(
        "--style",
        type=STYLE,
        help="Of Akari's walls.  [default: crafted with --stars, or else scatter]",
    ),
    "black": click.option(
        "--black",
        type=float,
        metavar="PERCENT",
        help="Akari's black squares.  [default: 22 for scatter; crafted varies]",
    ),
    "symmetry": click.option(
        "--symmetry",
        metavar="S",
        help="Of Akari's black squares: none, mirror, four-way-mirror, diagonal-mirrors, half-turn "
        "or quarter-turn.  [default: half-turn for scatter; crafted varies]",
    ),
    "needs": click.option(
        "--needs", metavar="TECHNIQUE", help="The steps use this, such as diagonal_pair."
    ),
    "difficulty": click.option("--difficulty", metavar="A-B", help="A range, such as 40-80."),
    "numbers": click.option("--numbers", metavar="DIGITS", help="Show only these, such as 12."),
    "walls": click.option(
        "--walls",
        metavar="FILE",
        help="A grid of # black, . white and ? either; any puzzle; or a PNG or JPEG with --size.",
    ),
    "stage": click.option(
        "--stage", type=int, metavar="K", help="Stage of a Lights Out run.  [default: 1]"
    ),
}


def spec_flags(command: Command) -> Command:
    """Adds the flags of a spec to a command, which is handed them as one argument, `specs`."""

    @wraps(command)
    def with_specs(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in _FLAGS}
        if given["walls"] is not None:
            click.get_current_context().meta[_WALLS] = [given["walls"]]
            given["walls"] = _shape(given["walls"], given["game"], given["size"])
        command(specs=batch.specs_for(**given), **arguments)

    for flag in reversed(_FLAGS.values()):
        with_specs = flag(with_specs)
    return with_specs


def refuse_to_overwrite(*outputs: Path | None) -> None:
    """Not even --force replaces what --exclude or --walls has read."""
    meta = click.get_current_context().meta
    if sources := [*meta.get(_EXCLUDED, ()), *meta.get(_WALLS, ())]:
        from lampwright.cli.report import refuse_to_overwrite_input

        for output in outputs:
            refuse_to_overwrite_input(output, sources)


def _shape(source: str, game: str, size: tuple[int, int] | None) -> Sequence[str]:
    from lampwright.files.shapes import read_shape

    make_spec(game, size=size)  # Refuses a size that no picture should be scaled to.
    return read_shape(source, game, size)


def _fingerprints(
    ctx: click.Context, param: click.Parameter, sources: Sequence[str]
) -> frozenset[int]:
    if not sources:
        return frozenset()
    from lampwright.files.inputs import read_inputs, where
    from lampwright_solver.reading import Refusal

    ctx.meta[_EXCLUDED] = sources
    found = set()
    for name, item in read_inputs(sources):
        if isinstance(item, Refusal):
            raise PuzzleError(f"cannot exclude {where(name, item.line)}: {item.reason}")
        found.add(GAMES[item.board.game].fingerprint(item.board))
    return frozenset(found)


exclude = click.option(
    "--exclude",
    "excluded",
    metavar="FILE",
    multiple=True,
    callback=_fingerprints,
    help="Make none of these puzzles, turned or mirrored either. May be repeated.",
)
"""Hands the command `excluded`, the fingerprints to give to a Deduplicator."""
