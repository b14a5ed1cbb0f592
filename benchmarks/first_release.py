"""Version 1.0.0 from the git history, to be measured beside today's code."""

import subprocess
import sys
from pathlib import Path

from benchmarks.measuring import LAMPWRIGHT

COMMIT = "14470a0"
_PACKAGES = ("app", "solver", "migrations")


def first_release(folder: Path) -> tuple[str, ...]:
    """Unpacks it there, and gives its command. Both use the same dependencies, and bytecode."""
    root = Path(__file__).parents[1]
    archive = subprocess.check_output(["git", "archive", COMMIT, *_PACKAGES], cwd=root)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    for source in folder, root:
        subprocess.run(
            [sys.executable, "-m", "compileall", "-q", *_PACKAGES], cwd=source, check=True
        )
    return "env", "PYTHONPATH=" + ":".join(str(folder / name) for name in _PACKAGES), *LAMPWRIGHT
