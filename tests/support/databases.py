"""Empty databases for tests: SQLite files, and databases in a throw-away PostgreSQL cluster."""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

import psutil
import pytest

from tests.support.processes import eventually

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

    @contextmanager
    def frozen(self):
        """Stops the cluster's processes. The kernel still accepts connections for them."""
        master = psutil.Process(int((self.folder / "data/postmaster.pid").read_text().split()[0]))
        master.suspend()
        family = [master, *master.children()]
        try:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def remove(self):
        self.run("pg_ctl", "stop", "--wait", "-m", "immediate", check=False)
        shutil.rmtree(self.folder, ignore_errors=True)

    def url(self, name):
        return f"postgresql://lampwright:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        import psycopg

        name = next(self.names)
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)


@cache
def postgres():
    """The cluster that the tests share. Skips the calling test if there can be none."""
    return Postgres()


@contextmanager
def pgbouncer(url):
    """The URL of the same database behind PgBouncer, whose transactions share two backends."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("pgbouncer is not installed")
    cluster, port = postgres(), free_port()
    (cluster.folder / "users").write_text(f'"lampwright" "{PASSWORD}"\n')
    (cluster.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = plain\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 2\n"
    )

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    words = [program, "pgbouncer.ini"]
    with subprocess.Popen(words, cwd=cluster.folder, user=cluster.user) as pooler:
        try:
            eventually(listening, seconds=30)
            yield url.replace(f":{cluster.port}/", f":{port}/")
        finally:
            pooler.kill()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    return sqlite_url(tmp_path) if request.param == "sqlite" else postgres().new_database()
