"""gunicorn, set up for Lampwright and taught to look after the generator."""

import logging
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gunicorn import glogging
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

GRACE_SECONDS = 8
"""How long the requests in flight have after SIGTERM. Containers are killed at ten."""
IDLE_SECONDS = 5
"""How long a connection may take to send the head of its next request."""
RESTART_SECONDS = 2

log = logging.getLogger(__name__)


class Application(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, create_app: Callable[[], object], listener: socket.socket, workers: int, scratch: str
    ) -> None:
        self._create_app = create_app
        self._options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": "lampwright.server.web_worker.WebWorker",
            "worker_tmp_dir": scratch,
            "keepalive": IDLE_SECONDS,
            "graceful_timeout": GRACE_SECONDS,
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "logger_class": _Logger,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        """Runs in each worker, after gevent has patched it."""
        return self._create_app()


class Master(Arbiter):  # type: ignore[misc]
    def __init__(self, application: Application, *, generator: bool) -> None:
        super().__init__(application)
        self._generator: subprocess.Popen[bytes] | None = None
        self._next_start = 0.0 if generator else float("inf")

    def manage_workers(self) -> None:
        """gunicorn calls this every second, and whenever a child ends."""
        super().manage_workers()
        if self._generator and self._generator.poll() is not None:
            log.warning("The generator (pid %d) ended; starting another", self._generator.pid)
            self._generator = None
        if not self._generator and time.monotonic() >= self._next_start:
            self._next_start = time.monotonic() + RESTART_SECONDS
            command = [sys.executable, "-P", "-m", "lampwright", "worker"]
            command.append(f"--parent={os.getpid()}")
            try:
                self._generator = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            except OSError as error:
                log.error("The generator could not be started: %s", error)

    def stop(self, graceful: bool = True) -> None:
        if self._generator:
            self._generator.terminate()
        super().stop(graceful)
        if self._generator:
            with suppress(subprocess.TimeoutExpired):
                self._generator.wait(0.5)
            self._generator.kill()
            self._generator.wait()


class _Logger(glogging.Logger):  # type: ignore[misc]
    """Sends gunicorn's warnings through our own handler."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True
