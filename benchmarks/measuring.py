"""What the benchmarks share: a command's cost on one core, and a figure beside its target."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple, NoReturn

LAMPWRIGHT = (sys.executable, "-m", "lampwright")
PUBLISHED = Path(__file__).parents[2] / "shared" / "data"
"""Other people's puzzles cannot be shipped. This is where a copy is looked for."""


class Run(NamedTuple):
    output: str
    seconds: float
    """Of CPU time, the system's included."""
    megabytes: float


def on_one_core(command: Sequence[str], given: str = "") -> Run:
    core = {max(os.sched_getaffinity(0))}
    with TemporaryFile("w+") as source, TemporaryFile("w+") as sink:
        source.write(given)
        source.seek(0)
        process = subprocess.Popen(
            command, stdin=source, stdout=sink, preexec_fn=lambda: os.sched_setaffinity(0, core)
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{' '.join(command)} exited with {process.returncode}")
        sink.seek(0)
        return Run(sink.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


class Targets:
    def __init__(self) -> None:
        self._all_met = True

    def at_least(self, name: str, figure: float, target: float) -> None:
        self._report(name, figure, f"at least {target:g}", figure >= target)

    def at_most(self, name: str, figure: float, target: float) -> None:
        self._report(name, figure, f"at most {target:g}", figure <= target)

    def exit(self) -> NoReturn:
        sys.exit(0 if self._all_met else 1)

    def _report(self, name: str, figure: float, target: str, met: bool) -> None:
        self._all_met &= met
        shown = f"{figure:.3g}" if figure < 999 else f"{figure:,.0f}"
        print(f"{'met' if met else 'MISSED':7}{name}: {shown} ({target})", flush=True)
