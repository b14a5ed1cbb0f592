"""The real `lampwright serve` and its sister commands, as processes of the test's own."""

import re
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit

import psutil
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.support.databases import sqlite_url
from tests.support.processes import (
    LAMPWRIGHT,
    PATIENCE,
    environment,
    eventually,
    hear_ctrl_c,
    is_alive,
)

_HALF_A_BODY = b"POST /v1/solve HTTP/1.1\r\nHost: test\r\nContent-Length: 99\r\n\r\n{"


def _environment(folder, **settings):
    usual = {"database_url": sqlite_url(folder), "stock": 5, "rate_limit": 0}
    return environment(**usual | {name.lower(): value for name, value in settings.items()})


def run(folder, *arguments, **settings):
    """A command that ends by itself."""
    command = [*LAMPWRIGHT, *map(str, arguments)]
    env = _environment(folder, **settings)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)


class Running:
    """A command that runs until the `with` block ends."""

    def __init__(self, folder, *arguments, prefix=(), program=LAMPWRIGHT, quiet=False, **settings):
        command = [*prefix, *program, *map(str, arguments)]
        env, self._quiet = _environment(folder, **settings), quiet
        with NamedTemporaryFile(dir=folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self.process = psutil.Popen(
                command, env=env, stdout=log, stderr=log, preexec_fn=hear_ctrl_c
            )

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

    def __init__(self, folder, *arguments, port=0, **settings):
        flags = ["--workers=2"] if port is None else ["--workers=2", f"--port={port}"]
        super().__init__(folder, "serve", *flags, *arguments, **settings)

    def wait_until_ready(self):
        def address():
            assert self.process.poll() is None, self.log()
            return re.search(r"http://(127\.0\.0\.1|\[::\]):\d+(/\w+)?", self.log())

        self.url = eventually(address)[0].replace("[::]", "[::1]")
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


def connect(server):
    address = urlsplit(server.url)
    return socket.create_connection((address.hostname, address.port), timeout=60)


def begin_post(server, path, *headers):
    """A connection on which a request's head has been sent, and none of its body."""
    connection = connect(server)
    head = "\r\n".join([f"POST {path} HTTP/1.1", "Host: test", "Connection: close", *headers])
    connection.sendall(f"{head}\r\n\r\n".encode())
    return connection


@contextmanager
def dawdlers(server, count):
    """Connections that have sent, in turn, nothing, half a head, and half a body."""
    beginnings = cycle([b"", b"GET /healthz HT", _HALF_A_BODY])
    with ExitStack() as stack:
        connections = [stack.enter_context(connect(server)) for _ in range(count)]
        for connection in connections:
            connection.sendall(next(beginnings))
        yield connections
