"""gunicorn's master process, which also looks after the generator and the scratch folder.

That folder holds the web workers' heartbeats, request counts and rate limits.
"""

import logging
import os
import shutil
import socket
import tempfile
from pathlib import Path
from typing import Any

from gunicorn import glogging
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from lampwright import system
from lampwright.server.generator import Generator
from lampwright.settings import Settings
from lampwright_solver.values import PuzzleError

GRACE_SECONDS = 8
"""How long the requests in flight have after SIGTERM. Containers are killed at ten."""

log = logging.getLogger(__name__)


def run(
    settings: Settings, listener: socket.socket, workers: int, generator: Generator, banner: str
) -> None:
    master = _Master(_Application(settings, listener.detach(), workers), generator)
    log.info("%s", banner)
    master.run()


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, listener: int, workers: int) -> None:
        self.settings, self._listener, self._workers = settings, listener, workers
        self.scratch = _make_scratch(settings.scratch_folder)
        super().__init__()

    def load_config(self) -> None:
        self.cfg.set("bind", f"fd://{self._listener}")
        self.cfg.set("workers", self._workers)
        self.cfg.set("worker_class", "lampwright.server.web_worker.WebWorker")
        self.cfg.set("keepalive", self.settings.idle_seconds)
        self.cfg.set("graceful_timeout", GRACE_SECONDS)
        self.cfg.set("forwarded_allow_ips", "")
        self.cfg.set("control_socket_disable", True)
        self.cfg.set("logger_class", _Logger)

    def load(self) -> object:
        """Runs in each worker, after gevent has patched it."""
        # prometheus_client counts across processes only if the folder is there at its import.
        from lampwright.api import create_app

        return create_app(self.settings, self.scratch)


class _Master(Arbiter):  # type: ignore[misc]
    def __init__(self, application: _Application, generator: Generator) -> None:
        super().__init__(application)
        self._generator = generator

    def manage_workers(self) -> None:
        """gunicorn calls this every second, and whenever a child ends."""
        # systemd empties /dev/shm at logout. Unlike Path.exists, this raises no PermissionError.
        if not os.access(self.app.scratch / "in-use", os.F_OK):
            self._renew_scratch()
        super().manage_workers()
        self._generator.keep_running()

    def _renew_scratch(self) -> None:
        """The workers count into files that are gone, so they are replaced.

        gunicorn finds that it has too many, and lets the oldest finish their requests and end.
        """
        shutil.rmtree(self.app.scratch, ignore_errors=True)
        try:
            # Under a new name, since another user may have taken the old one.
            self.app.scratch = _make_scratch(self.app.settings.scratch_folder)
        except PuzzleError as error:
            log.error("The scratch folder is gone: %s", error)
            return
        log.warning("The scratch folder was cleared; new web workers use %s", self.app.scratch)
        for _ in range(self.num_workers):
            self.spawn_worker()

    def spawn_worker(self) -> None:
        """A failure would end gunicorn. Here the other workers go on, and it is tried again."""
        self.cfg.set("worker_tmp_dir", str(self.app.scratch))
        try:
            super().spawn_worker()
        except (OSError, RuntimeError) as error:
            log.error("A web worker could not be started: %s", error)

    def stop(self, graceful: bool = True) -> None:
        self._generator.stop()
        try:
            super().stop(graceful)
        finally:
            shutil.rmtree(self.app.scratch, ignore_errors=True)


class _Logger(glogging.Logger):  # type: ignore[misc]
    """Sends gunicorn's warnings through our own handler."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True


def _make_scratch(chosen: Path | None) -> Path:
    """By default it is in shared memory, which outlasts a full disk and a read-only root."""
    for parent in [chosen] if chosen else [system.SHARED_MEMORY, None]:
        try:
            if chosen:
                chosen.mkdir(parents=True, exist_ok=True)
            path = Path(tempfile.mkdtemp(prefix="lampwright-", dir=parent))
            (path / "in-use").touch()
        except OSError as error:
            cause = error.strerror
        else:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(path)
            return path
    raise PuzzleError(
        f"cannot write to {chosen or 'a temporary folder'}: {cause}; "
        "set LAMPWRIGHT_SCRATCH_FOLDER to a folder that can be written"
    )
