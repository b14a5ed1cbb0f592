"""Empty databases for tests: SQLite files, and databases in a throw-away PostgreSQL cluster."""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import pytest

PASSWORD = "hush-4f9c1e"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def sqlite_url(folder):
    return f"sqlite:///{Path(folder) / 'bank.db'}"


class Postgres:
    """A cluster of its own on a loopback port, removed when the tests end."""

    def __init__(self, *, fsync=False):
        pytest.importorskip("psycopg", reason="PostgreSQL tests need the extra `postgres`")
        found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
        if not found[0]:
            pytest.skip("PostgreSQL's initdb is not installed")
        self.programs = Path(found[0]).resolve().parent
        self.port = free_port()
        self.fsync = fsync
        self.folder = Path(tempfile.mkdtemp(prefix="lampwright-postgres-"))
        self.names = (f"bank{number}" for number in count())
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        (self.folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
        atexit.register(self.remove)
        self.run("initdb", "--no-sync", "-Ulampwright", "-Apassword", "--pwfile=password", "-EUTF8")
        self.start()

    def run(self, program, *arguments, check=True):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=check, capture_output=True)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync={self.fsync}"
        self.run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "-m", "fast")

    def remove(self):
        self.run("pg_ctl", "stop", "--wait", "-m", "immediate", check=False)
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, name):
        return f"postgresql://lampwright:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        import psycopg

        name = next(self.names)
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@cache
def postgres():
    """The cluster that the tests share. Skips the calling test if there can be none."""
    return Postgres()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    return sqlite_url(tmp_path) if request.param == "sqlite" else postgres().new_database()
