"""gunicorn's master process, which also looks after the generator and the scratch folder."""

import logging
import os
import socket
from collections.abc import Callable
from typing import Any

from gunicorn import glogging
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from lampwright.server.generator import Generator
from lampwright.server.scratch import Scratch
from lampwright.settings import Settings
from lampwright_solver.values import PuzzleError

GRACE_SECONDS = 8
"""How long the requests in flight have after SIGTERM. Containers are killed at ten."""

log = logging.getLogger(__name__)


def run(
    settings: Settings,
    listener: socket.socket,
    workers: int,
    generator: Generator,
    announce: Callable[[], None],
) -> None:
    master_pid, scratch = os.getpid(), Scratch(settings.scratch_folder)
    try:
        # prometheus_client counts across processes only if the folder is there at its import.
        from lampwright.api import create_app

        options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": "lampwright.server.web_worker.WebWorker",
            "keepalive": settings.idle_seconds,
            "graceful_timeout": GRACE_SECONDS,
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "logger_class": _Logger,
        }
        announce()
        application = _Application(lambda: create_app(settings, scratch.path), options)
        _Master(application, generator, scratch).run()
    finally:
        # The workers are forked inside `run`, and leave through here too.
        if os.getpid() == master_pid:
            scratch.remove()


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, create_app: Callable[[], object], options: dict[str, object]) -> None:
        self._create_app = create_app
        self._options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        """Runs in each worker, after gevent has patched it."""
        return self._create_app()


class _Master(Arbiter):  # type: ignore[misc]
    def __init__(self, application: _Application, generator: Generator, scratch: Scratch) -> None:
        super().__init__(application)
        self._generator = generator
        self._scratch = scratch

    def manage_workers(self) -> None:
        """gunicorn calls this every second, and whenever a child ends."""
        if not self._scratch.is_intact():
            self._renew_scratch()
        super().manage_workers()
        self._generator.keep_running()

    def _renew_scratch(self) -> None:
        """The workers count into files that are gone, so they are replaced.

        gunicorn finds that it has too many, and lets the oldest finish their requests and end.
        """
        try:
            self._scratch.renew()
        except PuzzleError as error:
            log.error("The scratch folder is gone: %s", error)
            return
        log.warning("The scratch folder was cleared; new web workers use %s", self._scratch.path)
        for _ in range(self.num_workers):
            self.spawn_worker()

    def spawn_worker(self) -> None:
        """A failure would end gunicorn. Here the other workers go on, and it is tried again."""
        self.cfg.set("worker_tmp_dir", str(self._scratch.path))
        try:
            super().spawn_worker()
        except (OSError, RuntimeError) as error:
            log.error("A web worker could not be started: %s", error)

    def stop(self, graceful: bool = True) -> None:
        self._generator.ask_to_stop()
        super().stop(graceful)
        self._generator.close()


class _Logger(glogging.Logger):  # type: ignore[misc]
    """Sends gunicorn's warnings through our own handler."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True
