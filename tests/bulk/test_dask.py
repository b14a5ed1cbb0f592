"""Against a real scheduler and worker processes, all on loopback."""

import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.commands import finish, lampwright, records, size_of, started
from tests.support.databases import free_port, sqlite_url
from tests.support.processes import eventually

RUN = ("generate", "--level", "easy", "--seed", 11)
DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def cluster(folder, size):
    """Gives the address, the scheduler's process and the workers'."""
    distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:
        log = stack.enter_context((folder / "dask.log").open("wb"))

        def start(*arguments):
            options = {"program": DASK, "stdout": log, "stderr": log, "cwd": folder}
            return stack.enter_context(started(*arguments, *LOOPBACK, **options))

        scheduler = start("scheduler", "--port", port)
        workers = [start("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(size)]
        with distributed.Client(address, timeout=120) as client:
            client.wait_for_workers(size, timeout=120)
        yield address, scheduler, workers


def test_a_cluster_gives_the_same_bytes_though_it_loses_a_worker_and_then_its_scheduler(tmp_path):
    path = tmp_path / "out.jsonl"
    with cluster(tmp_path, 2) as (address, scheduler, workers):
        with started(*RUN, "-n", 2000, "--scheduler", address, "-o", path) as run:
            eventually(lambda: size_of(path) > 20_000)
            workers[0].kill()
            assert path.read_bytes().count(b"\n") < 2000
            assert finish(run) == (0, "")
        assert path.read_bytes() == lampwright(*RUN, "-n", 2000).stdout

        pack = "pack", "-n", 8, "--size", 5, "--stars", "1-2", "--seed", 1
        assert lampwright(*pack, "--scheduler", address).stdout == lampwright(*pack).stdout

        fill = "bank", "fill", "--level", "easy", "-n", 30, "--scheduler", address
        assert "30 in stock" in lampwright(*fill, database_url=sqlite_url(tmp_path)).stderr

        size = size_of(path)
        with started(*RUN, "-n", 10**6, "--scheduler", address, "-o", path, "--resume") as run:
            eventually(lambda: size_of(path) > size)
            scheduler.kill()
            status, messages = finish(run)
    assert status == 2
    assert "lost the Dask scheduler" in messages
    assert len(records(path.read_bytes())) > 2000


OLD_DASK = """
import dask.__main__, distributed
distributed.versions.get_package_info = lambda _: dict(distributed="2020.1.0")
{}
dask.__main__.main()
"""
REFUSES_CLIENTS = "distributed.Scheduler.identity = lambda self: None"
DROPS_CLIENTS = "distributed.Scheduler.update_graph = lambda self: None"


@pytest.mark.parametrize("fault", [REFUSES_CLIENTS, DROPS_CLIENTS], ids=["at once", "later"])
def test_a_scheduler_of_another_version_ends_in_advice_on_versions(fault, tmp_path):
    """The scheduler is real. As an old one does, it takes fewer arguments than the client sends."""
    distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
    port, log = free_port(), tmp_path / "dask.log"
    program = [sys.executable, "-c", OLD_DASK.format(fault)]
    with (
        log.open("wb") as file,
        started("scheduler", "--port", port, *LOOPBACK, program=program, stderr=file, cwd=tmp_path),
    ):
        eventually(lambda: "Scheduler at" in log.read_text())
        result = lampwright(*RUN, "--scheduler", f"tcp://127.0.0.1:{port}", status=2)
    error = result.stderr.splitlines()[-1]
    assert error.startswith("Error") and "every machine needs" in error
    assert f"Dask {distributed.__version__}" in error


def test_an_address_with_no_scheduler():
    pytest.importorskip("distributed", reason="needs the extra `dask`")
    result = lampwright(*RUN, "--scheduler", f"tcp://127.0.0.1:{free_port()}", status=2)
    assert "cannot reach a Dask scheduler" in result.stderr


def test_without_dask_the_message_says_how_to_get_it():
    code = "import sys; sys.modules['distributed'] = None; from lampwright.cli import main; main()"
    with started(
        *RUN, "--scheduler", "tcp://127.0.0.1:1", program=[sys.executable, "-c", code]
    ) as run:
        status, messages = finish(run)
    assert status == 2
    assert "[dask]" in messages
