"""However a run ends, it leaves whole records and says why."""

import gzip
import os
import resource
import signal

import pytest
from click.testing import CliRunner

from lampwright.cli import main
from tests.support.commands import children_of, finish, lampwright, records, size_of, started
from tests.support.processes import eventually, is_alive, lampwright_with

RUN = ("generate", "--level", "easy", "--seed", 3, "--jobs", 2)
ENDLESS = (*RUN, "-n", 10**6)


def text_of(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def assert_resumes(path):
    total = text_of(path).count(b"\n") + 50
    unbroken = path.with_name(f"unbroken-{path.name}")
    in_this_process = [*RUN, "--jobs", 1, "-n", total, "-o", unbroken]
    assert CliRunner().invoke(main, list(map(str, in_this_process))).exit_code == 0
    lampwright(*RUN, "-n", total, "-o", path, "--resume")
    assert path.read_bytes() == unbroken.read_bytes()


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "kill"])
def test_a_signal_to_the_whole_group(stop, name, tmp_path):
    path = tmp_path / name
    with started(*ENDLESS, "-o", path) as run:
        eventually(lambda: size_of(path))
        workers = children_of(run)
        os.killpg(run.pid, stop)
        status, messages = finish(run)
        assert not any(map(is_alive, workers))
    assert status == 128 + stop
    assert messages.startswith("Interrupted.")
    assert "--resume --seed 3" in messages
    assert records(text_of(path))
    assert_resumes(path)


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    path = tmp_path / "out.jsonl"
    with started(*ENDLESS, "-o", path) as run:
        eventually(lambda: size_of(path))
        workers = children_of(run)
        run.kill()
        assert len(workers) == 2
        eventually(lambda: not any(map(is_alive, workers)))
    assert_resumes(path)


def test_spawned_workers_as_on_macos_give_the_same_bytes_and_stop_on_ctrl_c(tmp_path):
    path = tmp_path / "out.jsonl"
    with started(*ENDLESS, "-o", path, program=lampwright_with(START_METHOD="spawn")) as run:
        eventually(lambda: size_of(path))
        workers = children_of(run)
        assert sum("spawn_main" in " ".join(worker.cmdline()) for worker in workers) == 2
        os.killpg(run.pid, signal.SIGINT)
        assert finish(run)[0] == 130
        eventually(lambda: not any(map(is_alive, workers)))
    assert_resumes(path)


def test_a_kill_leaves_whole_records_in_a_full_pipe():
    with started(*ENDLESS) as run:
        received = run.stdout.read(100_000)
        run.kill()
        assert records(received + run.stdout.read())


def test_ctrl_c_waits_for_a_long_record_to_get_through_a_pipe():
    with started(*ENDLESS, "--size", "25x25", "--steps") as run:
        received = run.stdout.read(100_000)
        run.send_signal(signal.SIGINT)
        assert records(received + run.stdout.read())
        assert run.wait() == 130


def test_a_dead_worker_s_share_is_done_again(tmp_path):
    path = tmp_path / "out.jsonl"
    with started(*RUN, "-n", 2000, "-o", path) as run:
        eventually(lambda: size_of(path))
        children_of(run)[0].kill()
        status, messages = finish(run)
    assert status == 0
    assert "A worker process died" in messages
    assert path.read_bytes() == lampwright(*RUN, "-n", 2000).stdout


def test_a_closed_pipe():
    with started(*ENDLESS) as run:
        assert records(run.stdout.readline())
        run.stdout.close()
        assert run.wait() == 141
        assert run.stderr.read().decode().splitlines() == [
            "Stopped early: the program reading the output closed the pipe."
        ]


def room_for(size):
    """To the writer, this limit is a full disk: a write cut short, and then an error."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_a_disk_that_fills_up(name, tmp_path):
    path = tmp_path / name
    result = lampwright(*ENDLESS, "-o", path, status=2, preexec_fn=room_for(50_000))
    assert f"cannot write to {path}" in result.stderr
    assert "--resume" in result.stderr
    assert records(text_of(path))
    assert_resumes(path)


def test_a_disk_that_fills_up_behind_standard_output(tmp_path):
    with (tmp_path / "out").open("wb") as file:
        lampwright(*ENDLESS, stdout=file, status=2, preexec_fn=room_for(50_000))
    assert records((tmp_path / "out").read_bytes())


@pytest.mark.parametrize("name", ["out.csv", "out.png"])
def test_a_disk_that_is_full_from_the_start(name, tmp_path):
    lampwright("generate", "-o", tmp_path / name, status=2, preexec_fn=room_for(100))
    assert not list(tmp_path.iterdir())


def test_two_runs_cannot_write_one_file(tmp_path):
    path = tmp_path / "out.jsonl"
    with started(*ENDLESS, "-o", path) as run:
        eventually(lambda: size_of(path))
        os.killpg(run.pid, signal.SIGSTOP)
        assert "another run" in lampwright(*ENDLESS, "-o", path, "--resume", status=2).stderr
