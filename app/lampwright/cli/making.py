"""What `generate`, `pack` and `dataset` share: which puzzles to make, and how to run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click

from lampwright import batch
from lampwright.cli import BadInput, options
from lampwright.cli.progress import ProgressBar, long_run
from lampwright.files.output import ONE_TO_A_FILE
from lampwright_solver.formats.writing import require_format
from lampwright_solver.games import GAMES, Spec, make_spec
from lampwright_solver.options import OPTIONS, Option

Specs = Sequence[Spec]

_TYPES: dict[tuple[Any, ...], Any] = {(int,): int, (float,): float}
"""Any other option is passed on as text."""
_ONLY_HERE = {
    "level": "Mixed takes the three in turn.",
    "walls": "The file may also be any puzzle, or a PNG or JPEG with --size.",
}


def _flag(name: str, option: Option) -> options.Decorator:
    only = option.game and f"{GAMES[option.game].title} only."
    help = " ".join(filter(None, [option.meaning, _ONLY_HERE.get(name), only]))
    if name == "level":
        return click.option("--level", type=options.LEVEL_OR_MIXED, help=help)
    kind = str if name == "walls" else _TYPES.get(option.types, str.lower)
    return click.option(f"--{name}", type=kind, metavar=option.metavar, help=help)


def _specs(game: str, walls: str | None, **given: Any) -> Specs:
    if walls is None:
        return batch.specs_for(game, **given)
    from lampwright.files.walls import read_walls

    spec = make_spec(game, size=given["size"])  # Refuses a size too large to scale a picture to.
    rows = read_walls(walls, game, spec.size if given["size"] else None)
    return batch.specs_for(game, walls=rows, **given)


spec_flags = options.group(
    "specs", _specs, {"game": options.game} | {name: _flag(name, o) for name, o in OPTIONS.items()}
)


class Run(NamedTuple):
    exclude: Sequence[str]
    seed: int | None
    jobs: int | None
    scheduler: str | None

    def excluded(self) -> frozenset[int]:
        """The fingerprints of the puzzles that --exclude names."""
        if not self.exclude:
            return frozenset()
        from lampwright.files.inputs import read_inputs, where
        from lampwright_solver.formats.reading import Refusal

        found = set()
        for name, item in read_inputs(self.exclude):
            if isinstance(item, Refusal):
                raise BadInput(f"cannot exclude {where(name, item.line)}: {item.reason}")
            found.add(GAMES[item.board.game].fingerprint(item.board))
        return frozenset(found)

    @contextmanager
    def start(
        self, count: int, advice: str = "", *, uses_stdout: bool = False
    ) -> Iterator[tuple[ProgressBar, batch.Workers]]:
        with long_run(advice, uses_stdout=uses_stdout) as progress:
            pool = batch.open_workers(self.jobs, self.scheduler, at_most=count, notify=progress.say)
            with pool as workers:
                yield progress, workers


_exclude = click.option(
    "--exclude",
    metavar="FILE",
    multiple=True,
    help="Make none of these puzzles, turned or mirrored either. May be repeated.",
)
_WORK = {"seed": options.seed, "jobs": options.jobs, "scheduler": options.scheduler}
run_flags = options.group("run", Run, {"exclude": _exclude} | _WORK)


def refuse_to_overwrite(output: Path | None) -> None:
    """Not even --force replaces what --exclude or --walls reads."""
    given = click.get_current_context().params
    if sources := list(filter(None, [*given["exclude"], given.get("walls")])):
        from lampwright.cli.report import refuse_to_overwrite_input

        refuse_to_overwrite_input(output, sources)


def check_destination(destination: options.Destination, game: str, count: int) -> None:
    """Refuse now what would otherwise fail after the work."""
    format = destination.renderer.format
    refuse_to_overwrite(destination.path)
    require_format(game, format)
    if format in ONE_TO_A_FILE and count > 1 and not destination.path:
        raise BadInput(f"{format} holds one puzzle; for more, give -o FOLDER or -o FILE.{format}")
