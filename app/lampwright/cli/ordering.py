"""The flags that say which puzzles to make, for every command that makes some."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from lampwright import batch
from lampwright.cli import options
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.options import OPTIONS, Option
from lampwright_solver.values import PuzzleError

Command = Callable[..., None]

_EXCLUDED, _WALLS = f"{__name__}.exclude", f"{__name__}.walls"

_TYPES: dict[tuple[Any, ...], Any] = {(int,): int, (float,): float}
"""Any other option is passed on as text."""
_ONLY_HERE = {
    "level": "Mixed takes the three in turn.",
    "walls": "The file may also be any puzzle, or a PNG or JPEG with --size.",
}


def _flag(name: str, option: Option) -> Callable[[Command], Command]:
    only = option.game and f"{GAMES[option.game].title} only."
    help = " ".join(filter(None, [option.meaning, _ONLY_HERE.get(name), only]))
    if name == "level":
        return click.option("--level", type=options.LEVEL_OR_MIXED, help=help)
    kind = str if name == "walls" else _TYPES.get(option.types, str.lower)
    return click.option(f"--{name}", type=kind, metavar=option.metavar, help=help)


_FLAGS = {"game": options.game, **{name: _flag(name, option) for name, option in OPTIONS.items()}}


def spec_flags(command: Command) -> Command:
    """Adds the flags of a spec to a command, which is handed them as one argument, `specs`."""

    @wraps(command)
    def with_specs(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in _FLAGS}
        if given["walls"] is not None:
            click.get_current_context().meta[_WALLS] = [given["walls"]]
            given["walls"] = _shape(given["walls"], given["game"], given["size"])
        command(specs=batch.specs_for(**given), **arguments)

    flagged: Command = with_specs
    for flag in reversed(_FLAGS.values()):
        flagged = flag(flagged)
    return flagged


def refuse_to_overwrite(*outputs: Path | None) -> None:
    """Not even --force replaces what --exclude or --walls has read."""
    meta = click.get_current_context().meta
    if sources := [*meta.get(_EXCLUDED, ()), *meta.get(_WALLS, ())]:
        from lampwright.cli.report import refuse_to_overwrite_input

        for output in outputs:
            refuse_to_overwrite_input(output, sources)


def _shape(source: str, game: str, size: str | None) -> Sequence[str]:
    from lampwright.files.shapes import read_shape

    spec = make_spec(game, size=size)  # Refuses a size that no picture should be scaled to.
    return read_shape(source, game, spec.size if size else None)


def _fingerprints(
    ctx: click.Context, param: click.Parameter, sources: Sequence[str]
) -> frozenset[int]:
    if not sources:
        return frozenset()
    from lampwright.files.inputs import read_inputs, where
    from lampwright_solver.formats.reading import Refusal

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
