"""What a long command shows while it runs, and says when it is stopped."""

import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING, NoReturn, TypeVar

import click

from lampwright.batch.workers import WorkerError
from lampwright.cli import BadInput
from lampwright.files.sinks import DiskFullError, PipeClosedError
from lampwright.system import PIPE_CLOSED_STATUS

if TYPE_CHECKING:
    import rich.progress

Item = TypeVar("Item")

REDRAW_SECONDS = 0.2


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which unwinds a command just as Ctrl-C does."""


class Progress:
    """A bar with rate and time left on a terminal; elsewhere, only the messages."""

    def __init__(self, visible: bool) -> None:
        self._visible = visible
        self._bar: rich.progress.Progress | None = None

    def track(
        self, items: Iterable[Item], label: str, total: int | None, done: int = 0
    ) -> Iterable[Item]:
        return self._tracked(items, label, total, done) if self._visible and total != 1 else items

    def say(self, message: str) -> None:
        if self._bar:
            self._bar.console.out(message, highlight=False)
        else:
            click.echo(message, err=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _tracked(
        self, items: Iterable[Item], label: str, total: int | None, done: int
    ) -> Iterator[Item]:
        self.close()
        self._bar = bar = _new_bar()
        task = bar.add_task(label, total=total, completed=done, rate="")
        bar.start()
        started = drawn = time.monotonic()
        for count, item in enumerate(items, 1):
            if (now := time.monotonic()) - drawn > REDRAW_SECONDS:
                drawn, rate = now, count / (now - started)
                shown = f"{rate:,.0f}/s" if rate >= 10 else f"{rate:.2f}/s"
                bar.update(task, completed=done + count, rate=shown, refresh=True)
            yield item
        self.close()


def _new_bar() -> "rich.progress.Progress":
    from rich import console, progress

    return progress.Progress(
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "{task.fields[rate]}",
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        # A drawing thread could hold a lock at the moment that workers are forked.
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )


@contextmanager
def long_run(advice: str = "", *, uses_stdout: bool = False) -> Iterator[Progress]:
    """`advice` says how to carry on. A signal or a closed pipe gives the shell's exit status."""
    progress = Progress(sys.stderr.isatty() and not (uses_stdout and sys.stdout.isatty()))
    handler_before = signal.signal(signal.SIGTERM, _terminate)
    try:
        try:
            yield progress
        finally:
            progress.close()
    except KeyboardInterrupt as stop:
        cause = signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT
        _leave(f"Interrupted. {advice}", 128 + cause)
    except PipeClosedError as error:
        _leave(f"{str(error).capitalize()}.", PIPE_CLOSED_STATUS)
    except (DiskFullError, WorkerError) as error:
        raise BadInput(f"{error}. {advice}".strip()) from error
    finally:
        signal.signal(signal.SIGTERM, handler_before)


def _terminate(number: int, frame: FrameType | None) -> NoReturn:
    raise _Terminated


def _leave(message: str, status: int) -> NoReturn:
    click.echo(message.strip(), err=True)
    raise click.exceptions.Exit(status)
