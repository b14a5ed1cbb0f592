"""The real `lampwright serve` and its sister commands, as processes of the test's own."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit

import psutil
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.support.databases import sqlite_url


def eventually(probe, seconds=60):
    """The first true result of a probe."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, f"still {result!r} after {seconds} s"
        time.sleep(0.05)
    return result


def environment(folder, **settings):
    """`STOCK=3`, `stock=3` and `LAMPWRIGHT_STOCK=3` all set LAMPWRIGHT_STOCK."""
    settings = {"DATABASE_URL": sqlite_url(folder), "STOCK": 5, "RATE_LIMIT": 0} | {
        name.upper().removeprefix("LAMPWRIGHT_"): value for name, value in settings.items()
    }
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("LAMPWRIGHT_")}
    return inherited | {f"LAMPWRIGHT_{name}": str(value) for name, value in settings.items()}


def run(folder, *arguments, **settings):
    """A command that ends by itself."""
    command = [sys.executable, "-m", "lampwright", *map(str, arguments)]
    env = environment(folder, **settings)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Running:
    """A command that runs until the `with` block ends."""

    def __init__(self, folder, *arguments, prefix=(), quiet=False, **settings):
        command = [*prefix, sys.executable, "-m", "lampwright", *map(str, arguments)]
        env, self._quiet = environment(folder, **settings), quiet
        with NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self.process = psutil.Popen(command, env=env, stdout=log, stderr=log)

    def log(self):
        return self._log.read_text()

    def family(self):
        with suppress(psutil.NoSuchProcess):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def kill(self, processes=None):
        for process in processes or self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if family := self.family():
            with suppress(psutil.Error):
                self.process.terminate()
                self.process.wait(15)
            self.kill(family)
        if not self._quiet:
            print(self.log())


class Server(Running):
    url = None

    def __init__(self, folder, *arguments, **settings):
        super().__init__(folder, "serve", "--port=0", "--workers=2", *arguments, **settings)

    def wait_until_ready(self):
        def address():
            assert self.process.poll() is None, self.log()
            return re.search(r"http://127\.0\.0\.1:\d+", self.log())

        self.url = eventually(address)[0]
        assert self.get("/healthz").status_code == 200

    def request(self, method, path, headers=None, **options):
        # An idle connection would make the server wait a few seconds when it is stopped.
        headers = {"Connection": "close", **(headers or {})}
        return requests.request(method, self.url + path, headers=headers, timeout=60, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, json=None, **options):
        return self.request("POST", path, json=json, **options)

    def generator(self):
        return next(iter(self._children(generator=True)), None)

    def web_workers(self):
        return self._children(generator=False)

    def _children(self, generator):
        found = []
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                if is_alive(child) and ("worker" in child.cmdline()) == generator:
                    found.append(child)
        return found


@contextmanager
def running_server(folder, *arguments, **settings):
    """Serves a bank in `folder` on a free loopback port, with no rate limit unless one is set."""
    with Server(folder, *arguments, **settings) as server:
        server.wait_until_ready()
        yield server


def solve_poster(server):
    """Gives today's daily's path, and a function that posts its answer under an attempt."""
    path = "/v1/puzzles/" + server.get("/v1/akari/daily?level=hard").json()["id"]
    body = {"answer": server.get(f"{path}/solution").json()["solution"], "time_ms": 61_000}
    return path, lambda attempt: server.post(f"{path}/solves", body | {"attempt": str(attempt)})


def metric(server, name, **labels):
    """The sum of a metric's samples that have these labels."""
    families = text_string_to_metric_families(server.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def begin_post(server, path, *headers):
    """A connection on which a request's head has been sent, and none of its body."""
    address = urlsplit(server.url)
    connection = socket.create_connection((address.hostname, address.port), timeout=60)
    head = "\r\n".join([f"POST {path} HTTP/1.1", "Host: test", "Connection: close", *headers])
    connection.sendall(f"{head}\r\n\r\n".encode())
    return connection
