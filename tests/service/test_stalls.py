"""Processes that stop without ending."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest

from lampwright.bank import open_bank
from lampwright.settings import Settings
from tests.support.databases import postgres
from tests.support.processes import eventually
from tests.support.server import running_server, solve_poster

# Stops itself under the write lock: between two statements, or halfway through sending a batch.
HOLDER = """
import os, sys
from lampwright.bank.database import Database
from lampwright.bank.tables import probe

def stop():
    os.kill(os.getpid(), int(sys.argv[2]))

def rows():
    yield [2]
    connection.connection.driver_connection.pgconn.flush()
    stop()

with Database(sys.argv[1], 30).writing() as connection:
    if sys.argv[3] == "sending":
        connection.connection.cursor().executemany("INSERT INTO probe VALUES (%s, '')", rows())
    else:
        connection.execute(probe.insert().values(id=2, filler=b""))
        stop()
"""


@contextmanager
def stopped_holder(url, stop, moment):
    command = [sys.executable, "-c", HOLDER, url, str(int(stop)), moment]
    with psutil.Popen(command, process_group=0, stderr=subprocess.PIPE) as holder:
        try:
            eventually(lambda: holder.status() == psutil.STATUS_STOPPED)
            yield holder
        finally:
            with suppress(psutil.NoSuchProcess):
                holder.kill()


def test_while_postgresql_is_stopped_every_request_ends_in_503(tmp_path):
    cluster = postgres()
    settings = {"database_url": cluster.new_database()}
    with running_server(tmp_path, "--workers=1", "--no-generator", **settings) as server:
        path, post = solve_poster(server)
        paths = ["/readyz", "/v1/akari/next", f"{path}/stats", "/v1/lightsout/daily"] * 4
        with cluster.frozen(), ThreadPoolExecutor(20) as pool:
            replies = [pool.submit(server.get, path) for path in paths]
            replies += [pool.submit(post, attempt) for attempt in range(4)]
            assert {reply.result().status_code for reply in replies} == {503}
            assert server.get("/healthz").ok
        eventually(lambda: server.get("/readyz").ok)
        assert post("after").status_code == 201


@pytest.mark.parametrize("moment", ["between", "sending"])
def test_a_stalled_writer_is_cut_off_and_readiness_tells_the_truth(tmp_path, moment):
    url = postgres().new_database()
    with running_server(tmp_path, "--workers=1", "--no-generator", database_url=url) as server:
        _, post = solve_poster(server)
        with stopped_holder(url, signal.SIGSTOP, moment) as holder:
            assert server.get("/readyz").status_code == 503
            eventually(lambda: server.get("/readyz").ok, seconds=30)
            assert post("after").status_code == 201 and server.get("/v1/akari/next").ok
            holder.resume()
            assert holder.wait(60) != 0


def test_ctrl_z_waits_until_the_lock_is_given_up(database_url):
    with (
        open_bank(Settings(database_url=database_url)) as bank,
        stopped_holder(database_url, signal.SIGTSTP, "between") as holder,
    ):
        bank.database.check()
        holder.resume()
        assert holder.wait(60) == 0
