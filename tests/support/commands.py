"""Runs the real `lampwright` command."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import psutil
from click.testing import CliRunner

from lampwright.cli import main
from tests.support.processes import LAMPWRIGHT, PATIENCE, environment, hear_ctrl_c


def lampwright(*arguments, status=0, database_url=None, **options):
    """Run to the end, and insist on the exit status. Output is bytes, and messages are text."""
    options = {"stdout": subprocess.PIPE, "env": environment(database_url), **options}
    command = [*LAMPWRIGHT, *map(str, arguments)]
    result = subprocess.run(command, stderr=subprocess.PIPE, timeout=PATIENCE, **options)
    result.stderr = result.stderr.decode()
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr
    return result


def bank(database_url, *arguments, status=0, input=None):
    """A `bank` command in this process, which saves importing SQLAlchemy each time."""
    env = {name: None for name in os.environ if name.startswith("LAMPWRIGHT_")}
    env["LAMPWRIGHT_DATABASE_URL"] = database_url
    words = ["bank", *map(str, arguments)]
    result = CliRunner().invoke(main, words, input, env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


@contextmanager
def started(*arguments, database_url=None, program=LAMPWRIGHT, **options):
    """In a process group of its own, as a shell starts it. None of the group outlives the block."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    options = {**pipes, "env": environment(database_url), **options}
    command = [*program, *map(str, arguments)]
    with subprocess.Popen(command, process_group=0, preexec_fn=hear_ctrl_c, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def finish(process):
    """The exit status and the messages."""
    messages = process.communicate(timeout=PATIENCE)[1].decode()
    assert "Traceback" not in messages, messages
    return process.returncode, messages


def size_of(path):
    return path.stat().st_size if path.exists() else 0


def children_of(process):
    """Without the helper that `multiprocessing` keeps beside spawned processes."""
    children = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.NoSuchProcess):
            if "multiprocessing.resource_tracker" not in " ".join(child.cmdline()):
                children.append(child)
    return children


def records(jsonl):
    """Insists that every line is whole."""
    assert jsonl.endswith(b"\n") or not jsonl
    return [json.loads(line) for line in jsonl.splitlines()]
