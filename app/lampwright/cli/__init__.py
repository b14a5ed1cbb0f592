"""The `lampwright` command."""

import gc
from importlib import import_module

import click

from lampwright.environment import refuse_misspelt_settings
from lampwright_solver.values import PuzzleError

COMMANDS = (
    "serve",
    "worker",
    "generate",
    "pack",
    "dataset",
    "score",
    "solve",
    "repair",
    "convert",
    "book",
    "bank",
    "daily",
    "series",
    "key",
    "migrate",
)


class BadInput(click.ClickException):
    exit_code = 2


class _LazyGroup(click.Group):
    """Imports only the command that runs, so that `generate` never loads the web stack."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        if not gc.isenabled():  # See __main__.py.
            gc.freeze()
            gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except PuzzleError as error:
            raise BadInput(str(error)) from error


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lampwright")
def main() -> None:
    """Make, solve, store and serve Akari and Lights Out puzzles.

    \b
    Example:
      lampwright generate --stars 3 --format text
    """
    refuse_misspelt_settings()
