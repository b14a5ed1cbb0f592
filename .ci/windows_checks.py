"""Each command in Windows' Python, held against the same command on Linux. Run by .ci/windows."""

import json
import os
import pty
import re
import subprocess
import termios
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pyarrow.parquet
import pypdf
import pytest
import requests

from lampwright.cli import COMMANDS
from tests.support.commands import lampwright, records, size_of
from tests.support.processes import PATIENCE, environment, eventually, is_alive

PYTHON = ["wine", os.environ["WINDOWS_PYTHON"]]
LAMPWRIGHT = [*PYTHON, "-m", "lampwright"]
HARD = ("generate", "--level", "hard", "--seed", 7, "--jobs", 2)
TITLED = {"game": "akari", "rows": [".3.", "..."], "title": "Größe 灯り"}
COMING_DAY = datetime.now(UTC).date() + timedelta(30)


@pytest.fixture(autouse=True)
def in_a_folder_with_an_awkward_name(tmp_path, monkeypatch):
    (folder := tmp_path / "Zoë's 灯り").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")  # How Wine reads names. Its code page stays 1252.


def windows(*arguments, status=0, input=b"", program=LAMPWRIGHT, bank="bank.db"):
    command, env = [*program, *map(str, arguments)], environment(f"sqlite:///{bank}")
    result = subprocess.run(command, input=input, env=env, capture_output=True, timeout=PATIENCE)
    assert result.returncode == status and b"Traceback" not in result.stderr, result.stderr.decode()
    return result


class Console:
    """A command in a Windows console, whose screen is read and whose keys are pressed."""

    def __init__(self, arguments, env):
        self._keyboard, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (50, 400))
        self._screen = b""
        self.process = subprocess.Popen(
            [*LAMPWRIGHT, *map(str, arguments)], env=env, preexec_fn=lambda: os.login_tty(terminal)
        )
        os.close(terminal)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with suppress(OSError):
            while more := os.read(self._keyboard, 4096):
                self._screen += more

    def text(self):
        text = self._screen.decode(errors="replace")
        text = re.sub(r"\x1b\[(\d*)C", lambda move: " " * int(move[1] or 1), text)
        return re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", text)

    def ctrl_c(self):
        os.write(self._keyboard, b"\x03")

    def finish(self):
        status = self.process.wait(PATIENCE)
        self._reader.join(5)
        assert "Traceback" not in self.text()
        return status


@contextmanager
def console(*arguments, **settings):
    """Its bank is in the default place, under the Windows user's own folder."""
    env = environment(**settings)
    del env["LAMPWRIGHT_DATABASE_URL"]
    running = Console(arguments, env)
    try:
        yield running
    finally:
        running.process.kill()
        print(running.text())


def pythons():
    """Wine's processes are not children of the one that started them."""
    return [
        process
        for process in psutil.process_iter(["name", "environ"])
        if process.info["name"] == "python.exe"
        and (process.info["environ"] or {}).get("WINEPREFIX") == os.environ["WINEPREFIX"]
        and is_alive(process)
    ]


def test_help_loads_every_command():
    text = windows("--help").stdout.decode()
    assert [name for name in COMMANDS if f"\n  {name} " not in text] == []


@pytest.mark.parametrize(
    "flags",
    [
        ("--steps",),
        ("--game", "lightsout", "--format", "csv"),
        ("--size", "14x14", "--format=text"),
    ],
    ids=lambda flags: flags[0],
)
def test_two_processes_generate_the_same_bytes(flags):
    assert windows(*HARD, "-n", 20, *flags).stdout == lampwright(*HARD, "-n", 20, *flags).stdout


@pytest.mark.parametrize(
    "command", [["solve"], ["repair", "--json"], ["convert", "--format", "csv"]]
)
def test_a_pipe_carries_utf_8_both_ways(command):
    text = json.dumps(TITLED, ensure_ascii=False).encode()
    assert windows(*command, input=text).stdout == lampwright(*command, input=text).stdout


def test_messages_are_utf_8_in_a_pipe_and_a_console():
    assert "灯り×.txt: no such file\n" in windows("solve", "灯り×.txt", status=2).stderr.decode()
    with console("solve", "Größe×Ж.txt") as solve:
        assert solve.finish() == 2 and "Größe×Ж.txt" in solve.text()


def test_a_closed_pipe():
    reader = (
        "import subprocess as s, sys; p = s.Popen([sys.executable, *sys.argv[1:]], stdout=s.PIPE); "
        "p.stdout.readline(); p.stdout.close(); sys.exit(p.wait())"
    )
    windows("-c", reader, "-m", "lampwright", *HARD, "-n", 10**6, program=PYTHON, status=141)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_leaves_whole_records_to_resume(jobs, tmp_path):
    run, path = (*HARD, "--jobs", jobs, "-o", "../out.jsonl"), tmp_path / "out.jsonl"
    with console(*run, "-n", 10**6) as generate:
        eventually(lambda: size_of(path))
        assert len(pythons()) == {1: 1, 2: 3}[jobs]
        generate.ctrl_c()
        assert generate.finish() == 130 and "--resume --seed 7" in generate.text()
    eventually(lambda: not pythons())
    total = len(records(path.read_bytes())) + 3
    windows(*run, "-n", total, "--resume")
    assert path.read_bytes() == lampwright(*HARD, "-n", total).stdout


def test_a_worker_killed_as_it_starts_is_not_waited_for():
    code = (
        "import multiprocessing as m; from lampwright.batch.pool import Pool; "
        "p = Pool(1, 'spawn'); m.active_children()[0].kill(); p.result(p.submit(int))"
    )
    command = [*PYTHON, "-c", code]
    result = subprocess.run(command, input=b"", capture_output=True, timeout=PATIENCE)
    assert re.search(rb"Broken(Executor|ProcessPool)", result.stderr.splitlines()[-1])


def test_a_file_has_one_writer_whose_workers_end_when_it_is_killed(tmp_path):
    run = (*HARD, "-n", 10**6, "-o", "../out.jsonl")
    with console(*run):
        eventually(lambda: size_of(tmp_path / "out.jsonl"))
        assert b"another run" in windows(*run, "--force", status=2).stderr
    eventually(lambda: not pythons())


def test_a_book_and_its_cover_have_the_same_bytes_as_on_linux():
    flags = ("-n", 4, "--seed", 1, "--title", "Größe", "--hints")
    windows("book", *flags, "--cover", "windows-cover.pdf", "-o", "windows.pdf")
    lampwright("book", *flags, "--cover", "linux-cover.pdf", "-o", "linux.pdf")
    assert "Größe" in pypdf.PdfReader("windows.pdf").pages[0].extract_text()
    for name in ("{}.pdf", "{}-cover.pdf"):
        assert Path(name.format("windows")).read_bytes() == Path(name.format("linux")).read_bytes()


def test_a_dataset():
    flags = ("--level", "easy", "-n", 20, "--seed", 1, "--jobs", 2)
    windows("dataset", "windows", *flags)
    lampwright("dataset", "linux", *flags)
    ours, theirs = (
        [pyarrow.parquet.read_table(path) for path in sorted(Path(name).rglob("*.parquet"))]
        for name in ("windows", "linux")
    )
    assert ours == theirs and sum(map(len, ours)) == 20


def test_a_bank_is_backed_up_and_restored_with_its_dailies():
    windows("migrate")
    daily = windows("daily", f"--date={COMING_DAY}").stdout
    windows("bank", "backup", "backup.db")
    windows("bank", "restore", "backup.db", bank="new.db")
    assert (
        lampwright("daily", f"--date={COMING_DAY}", database_url="sqlite:///new.db").stdout == daily
    )


def test_the_other_commands_of_the_bank():
    windows("migrate")
    windows("bank", "fill", "--game", "akari", "--level", "easy", "-n", 5, "--jobs", 2)
    assert windows("key", "create", "Zoë").stdout.count(b"\n") == 1
    windows("series", "set", "akari-easy", "3x2:a3cB", f"--date={COMING_DAY}", "--title", "灯り")
    shown = windows("series", "show", "akari-easy", f"--from={COMING_DAY}", "--days=1")
    assert "灯り" in shown.stdout.decode()
    lampwright("bank", "audit", "--jobs=1", database_url="sqlite:///bank.db")


def test_serve_gives_a_daily_records_a_solve_keeps_stock_and_stops_on_ctrl_c():
    with console("serve", "--port", 0, stock=2, rate_limit=0) as serve:
        url = eventually(lambda: re.search(r"(http://127\.0\.0\.1:\d+)\s", serve.text()))[1]

        def call(path, body=None):
            reply = requests.request("POST" if body else "GET", url + path, json=body, timeout=60)
            assert reply.ok, reply.text
            return reply

        puzzle = "/v1/puzzles/" + call("/v1/akari/daily?level=hard").json()["id"]
        answer = call(f"{puzzle}/solution").json()["solution"]
        solve = {"attempt": os.urandom(8).hex(), "answer": answer, "time_ms": 95_000}
        assert call(f"{puzzle}/solves", solve).status_code == 201
        assert call(f"{puzzle}/stats").json()["best_ms"] == 95_000
        assert call("/v1/solve", {"puzzle": "3x2:a3cB"}).json()["status"] == "unique"
        assert call(f"{puzzle}.png").content.startswith(b"\x89PNG")
        assert "javascript" in call("/player/any/main.js").headers["Content-Type"]
        assert "<html" in call("/").text
        eventually(lambda: re.search(r'by="generator".*\} [1-9]', call("/metrics").text))
        assert len(pythons()) >= 2
        serve.ctrl_c()
        assert serve.finish() == 0
    eventually(lambda: not pythons())
