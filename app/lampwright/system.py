"""All that differs between Linux, macOS and Windows. docs/systems.md gives the overview.

Every command imports this module, so it leaves costly imports to the functions that need them.
"""

import errno
import io
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from typing import TypeVar

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)

    @cache
    def _handle_of(pid: int) -> ctypes.c_void_p:
        """It stays open, so that the id cannot pass to another process."""
        may_wait = 0x100000
        return ctypes.c_void_p(_kernel32.OpenProcess(may_wait, False, pid))
else:
    import fcntl

CAN_FORK = sys.platform != "win32"
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
"""For `multiprocessing`. Forking is fastest, but macOS's own libraries may crash after it."""
SHARED_MEMORY = "/dev/shm" if sys.platform == "linux" else None
"""A folder whose files are held in memory."""
PIPE_CLOSED_STATUS = 141
"""The exit status that a Unix shell gives for SIGPIPE, a signal that Windows lacks."""
ATOMIC_WRITE_BYTES: int = getattr(select, "PIPE_BUF", 0)
"""No signal splits a write of up to this size to a pipe."""

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_NICENESS = 10

_Result = TypeVar("_Result")


# The console and Ctrl-C


def prepare_console() -> None:
    """Makes Windows write UTF-8 with plain newlines, as the others do, and take Ctrl-C safely."""
    if sys.platform == "win32":
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        _kernel32.SetConsoleCtrlHandler(_on_console_event, True)


if sys.platform == "win32":

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)  # type: ignore[untyped-decorator]
    def _on_console_event(event: int) -> bool:
        """Passes Ctrl-C on to Python at a moment when PySAT is not solving.

        Windows handles Ctrl-C on a new thread. While PySAT solves, it has a handler of its own
        installed, which crashes on any thread but the main one. It also holds Python's global
        lock, so this function starts only after it, and PyDLL keeps that lock during the call.
        """
        if event == signal.CTRL_C_EVENT:
            ctypes.PyDLL("ucrtbase")["raise"](int(signal.SIGINT))
        return event == signal.CTRL_C_EVENT


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Puts off Ctrl-C and SIGTERM until the block ends. Threads started in it never get them."""
    if sys.platform == "win32":
        with _putting_off(signal.SIGINT):
            yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        try:
            yield
        finally:
            # Only those blocked here, since two greenlets may leave in either order.
            signal.pthread_sigmask(signal.SIG_UNBLOCK, set(_STOP_SIGNALS) - before)


def unsuspended() -> AbstractContextManager[None]:
    """Puts off Ctrl-Z until the block ends. Windows has no such key."""
    return nullcontext() if sys.platform == "win32" else _putting_off(signal.SIGTSTP)


@contextmanager
def _putting_off(number: int) -> Iterator[None]:
    received, handler = [], None
    with suppress(ValueError):  # Only the main thread handles signals.
        handler = signal.signal(number, lambda *_: received.append(number))
    try:
        yield
    finally:
        if handler is not None:
            signal.signal(number, handler)
        if received:
            signal.raise_signal(number)


# Processes


@contextmanager
def starting_children(start_method: str) -> Iterator[None]:
    """A process started in the block is deaf to Ctrl-C from its first moment."""
    if start_method == "spawn":
        os.environ["PYTHONSAFEPATH"] = "1"  # A new Python imports nothing from the current folder.
    if start_method == "spawn" and sys.platform != "win32":
        from multiprocessing import resource_tracker

        # The tracker removes the locks of a killed process, and need not warn that it did.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
        resource_tracker.ensure_running()  # Starting it unblocks the signals, so do that first.
    with uninterrupted():
        if sys.platform == "win32":
            _kernel32.SetConsoleCtrlHandler(None, True)  # Children inherit this.
        try:
            yield
        finally:
            if sys.platform == "win32":
                _kernel32.SetConsoleCtrlHandler(None, False)


def prepare_worker(parent: int) -> None:
    """A signal to the whole family must not cut its work short: it is the parent that stops it."""
    end_with_parent(parent)
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        # PySAT would replace the handler while it solves.
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)


def end_with_parent(parent: int) -> None:
    """Ends this process when its parent ends, even by `kill -9`.

    Linux does it at once, on a request that Python has no function for. Elsewhere a thread
    watches, which has to wait while PySAT holds Python's global lock.
    """
    if sys.platform == "linux":
        import ctypes

        pr_set_pdeathsig = 1
        ctypes.CDLL(None).prctl(pr_set_pdeathsig, signal.SIGKILL)
        if not parent_lives(parent):
            os._exit(1)
    else:
        threading.Thread(target=_watch, args=(parent,), daemon=True).start()


def _watch(parent: int) -> None:
    while parent_lives(parent):
        time.sleep(0.25)
    os._exit(1)


def parent_lives(parent: int) -> bool:
    """Whether the process that started this one, and had that id, is still running."""
    if sys.platform == "win32":
        # Windows gives an orphan no new parent, and a virtual environment puts a launcher between.
        still_running = 0x102
        return bool(_kernel32.WaitForSingleObject(_handle_of(parent), 0) == still_running)
    return os.getppid() == parent


def available_cores() -> int:
    """Within the process's affinity and its container's CPU quota."""
    import loky

    return int(loky.cpu_count())


def at_low_priority(task: Callable[[], _Result]) -> _Result:
    """A worker calls this once it has imported the task, which on a busy machine must not wait."""
    lower_priority()
    return task()


@cache  # Only once, since niceness adds up.
def lower_priority() -> None:
    if sys.platform == "win32":
        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        _kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(_NICENESS)


def prepare_to_fork() -> None:
    """On macOS, libpq's search for Kerberos credentials crashes a forked process."""
    if sys.platform == "darwin":
        os.environ.setdefault("PGGSSENCMODE", "disable")


# Files and memory


def try_to_lock(descriptor: int) -> bool:
    """False if another process has locked the file. Closing the file unlocks it.

    True also on a file system without locks, such as some on networks.
    """
    if sys.platform == "win32":
        # A lock here keeps readers out too, so it is put on one byte far beyond the end.
        handle, offset_high, lock_violation = msvcrt.get_osfhandle(descriptor), 2**24, 33
        locked = _kernel32.LockFile(ctypes.c_void_p(handle), 0, offset_high, 1, 0)
        return bool(locked) or ctypes.get_last_error() != lock_violation
    try:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because the reader has gone."""
    return error.errno == errno.EPIPE or (
        sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    )


def map_large_allocations() -> None:
    """Keeps tables that grow large from leaving holes in the heap, which glibc lets them do."""
    import ctypes
    import platform

    if platform.libc_ver()[0] == "glibc":
        m_mmap_threshold = -3
        ctypes.CDLL(None).mallopt(m_mmap_threshold, 128 * 1024)
