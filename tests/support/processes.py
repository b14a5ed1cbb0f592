"""What every test of real processes needs."""

import os
import signal
import sys
import time
from contextlib import suppress

import psutil

LAMPWRIGHT = [sys.executable, "-m", "lampwright"]
PATIENCE = 120


def lampwright_with(**constants):
    """The command with other constants in `system`, to run another system's code here."""
    code = f"from lampwright import cli, system; vars(system).update({constants}); cli.main()"
    return [sys.executable, "-c", code]


def environment(database_url=None, **settings):
    """`stock=3` sets LAMPWRIGHT_STOCK. The developer's own settings and bank stay out."""
    settings["database_url"] = database_url or "no database"
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("LAMPWRIGHT_")}
    return inherited | {f"LAMPWRIGHT_{name.upper()}": str(v) for name, v in settings.items()}


def hear_ctrl_c():
    # A shell starts background jobs, as the tests may be, with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def eventually(probe, seconds=PATIENCE):
    """The first true result of a probe."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, f"still {result!r} after {seconds} s"
        time.sleep(0.02)
    return result


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
