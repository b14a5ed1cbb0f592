"""Keeps `lampwright worker` running beside the web server."""

import logging
import os
import subprocess
import sys
import time
from contextlib import suppress

RESTART_SECONDS = 2

log = logging.getLogger(__name__)


class Generator:
    def __init__(self, *, wanted: bool) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._next_start = 0.0 if wanted else float("inf")

    def keep_running(self) -> None:
        """To be called about once a second."""
        if self._process and self._process.poll() is not None:
            log.warning("The generator (pid %d) ended; starting another", self._process.pid)
            self._process = None
        if not self._process and time.monotonic() >= self._next_start:
            self._next_start = time.monotonic() + RESTART_SECONDS
            command = [sys.executable, "-P", "-m", "lampwright", "worker"]
            command.append(f"--parent={os.getpid()}")
            try:
                self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            except OSError as error:
                log.error("The generator could not be started: %s", error)

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.5)
            self._process.kill()
            self._process.wait()
