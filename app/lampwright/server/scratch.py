"""The folder for the web workers' heartbeats, request counts and rate limits."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from lampwright import system
from lampwright_solver.values import PuzzleError


class Scratch:
    """By default it is in shared memory, which outlasts a full disk and a read-only root."""

    def __init__(self, parent: Path | None) -> None:
        self._parent = parent
        self.path = self._make()

    def is_intact(self) -> bool:
        """False once it has been removed or emptied, as systemd does to /dev/shm at logout."""
        with suppress(OSError):
            return (self.path / "in-use").exists()
        return False

    def renew(self) -> None:
        """Under a new name, since another user may have taken the old one."""
        self.remove()
        self.path = self._make()

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)

    def _make(self) -> Path:
        for parent in [self._parent] if self._parent else [system.SHARED_MEMORY, None]:
            try:
                if self._parent:
                    self._parent.mkdir(parents=True, exist_ok=True)
                path = Path(tempfile.mkdtemp(prefix="lampwright-", dir=parent))
                (path / "in-use").touch()
            except OSError as error:
                cause = error.strerror
            else:
                os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(path)
                return path
        raise PuzzleError(
            f"cannot write to {self._parent or 'a temporary folder'}: {cause}; "
            "set LAMPWRIGHT_SCRATCH_FOLDER to a folder that can be written"
        )
