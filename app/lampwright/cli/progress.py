"""What a long command shows while it runs, and says when it is stopped."""

import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any, NoReturn, TypeVar

import click

from lampwright.batch.workers import WorkerError
from lampwright.cli import BadInput
from lampwright.files.sinks import DiskFullError, PipeClosedError
from lampwright.system import PIPE_CLOSED_STATUS

Item = TypeVar("Item")

REDRAW_SECONDS = 0.2


class ProgressBar:
    """A bar with rate and time left on a terminal; elsewhere, only the messages."""

    def __init__(self, visible: bool) -> None:
        self._visible = visible
        self._bar: Any = None

    def track(
        self, items: Iterable[Item], label: str, total: int | None, done: int = 0
    ) -> Iterator[Item]:
        if not self._visible or total == 1:
            yield from items
            return
        from rich import console, progress  # Slow to import.

        self.close()
        self._bar = bar = progress.Progress(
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

    def say(self, message: str) -> None:
        if self._bar:
            self._bar.console.out(message, highlight=False)
        else:
            click.echo(message, err=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


@contextmanager
def long_run(advice: str = "", *, uses_stdout: bool = False) -> Iterator[ProgressBar]:
    """`advice` says how to carry on. A signal or a closed pipe gives the shell's exit status."""
    progress = ProgressBar(sys.stderr.isatty() and not (uses_stdout and sys.stdout.isatty()))
    handler_before = signal.signal(signal.SIGTERM, _terminate)
    try:
        with closing(progress):
            yield progress
    except KeyboardInterrupt as stop:
        _leave(f"Interrupted. {advice}", 128 + (stop.args[0] if stop.args else signal.SIGINT))
    except PipeClosedError as error:
        _leave(f"{str(error).capitalize()}.", PIPE_CLOSED_STATUS)
    except (DiskFullError, WorkerError) as error:
        raise BadInput(f"{error}. {advice}".strip()) from error
    finally:
        signal.signal(signal.SIGTERM, handler_before)


def _terminate(number: int, frame: object) -> NoReturn:
    """SIGTERM unwinds a command just as Ctrl-C does."""
    raise KeyboardInterrupt(number)


def _leave(message: str, status: int) -> NoReturn:
    click.echo(message.strip(), err=True)
    raise click.exceptions.Exit(status)
