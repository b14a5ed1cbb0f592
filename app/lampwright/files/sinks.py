"""Places to write bytes to, where each piece, or each file, arrives whole or not at all."""

import errno
import gzip
import os
import select
import stat
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from lampwright import system
from lampwright_solver.values import PuzzleError

# A gzip member ends with the record that brings it to this size. The cuts then depend on the
# content alone, and a kill costs one member at most.
MEMBER_BYTES = 128 * 1024
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class OutputError(PuzzleError):
    """The output cannot be written."""


class DiskFullError(OutputError):
    """There is no room for more."""


class PipeClosedError(OutputError):
    """The program that read the output has stopped."""


class ResumePoint(NamedTuple):
    """What stays of an existing file: its first bytes, and the text of a gzip member to go on."""

    size: int = 0
    open_member: bytes = b""


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def already_exists(path: Path) -> OutputError:
    return OutputError(f"{path} already exists; give --force to replace it")


def cannot_write(name: object, error: OSError) -> OutputError:
    if system.is_closed_pipe(error):
        return PipeClosedError("stopped early: the program reading the output closed the pipe")
    kind = DiskFullError if error.errno in _OUT_OF_ROOM else OutputError
    return kind(f"cannot write to {name}: {error.strerror or error}")


class Sink:
    """An unbuffered stream. With `cut_at`, the first write discards all that lies beyond."""

    def __init__(self, stream: IO[bytes], name: str, cut_at: int | None = None) -> None:
        self._stream = stream
        self._name = name
        self._cut_at = cut_at

    def write(self, piece: bytes) -> None:
        try:
            if self._cut_at is not None:
                self._cut(self._cut_at)
                self._cut_at = None
            if len(piece) <= system.ATOMIC_WRITE_BYTES:
                self._write_all(piece)
            else:
                with system.uninterrupted():
                    self._write_all(piece)
        except OSError as error:
            raise cannot_write(self._name, error) from error

    def _write_all(self, piece: bytes) -> None:
        written = 0
        try:
            while written < len(piece):
                count = self._stream.write(piece[written:])
                if not count:  # A full pipe that its reader made non-blocking.
                    select.select([], [self._stream], [])
                written += count or 0
        except OSError:
            if written and self._stream.seekable():
                self._cut(self._stream.tell() - written)
            raise

    def _cut(self, size: int) -> None:
        self._stream.truncate(size)
        self._stream.seek(size)


class GzipSink:
    """Writes complete gzip members, so that the file is valid wherever the run stops."""

    def __init__(self, sink: Sink, open_member: bytes) -> None:
        self._sink = sink
        self._member = bytearray(open_member)
        self._unwritten = False

    def write(self, piece: bytes) -> None:
        self._member += piece
        self._unwritten = True
        if len(self._member) >= MEMBER_BYTES:
            self.close()

    def close(self) -> None:
        """End the member."""
        with system.uninterrupted():
            if self._unwritten:
                member, self._member, self._unwritten = self._member, bytearray(), False
                self._sink.write(gzip.compress(member, compresslevel=6, mtime=0))


def standard_output() -> Sink:
    if sys.stdout is None:
        raise OutputError("standard output is closed")
    sys.stdout.flush()
    return Sink(getattr(sys.stdout.buffer, "raw", sys.stdout.buffer), "standard output")


@contextmanager
def open_sink(path: Path | None, resume_point: ResumePoint | None) -> Iterator[Sink | GzipSink]:
    """An existing file is refused without a `resume_point`, and untouched until written to."""
    if path is None:
        yield standard_output()
        return
    try:
        is_new = not path.exists()
        if resume_point is None and path.is_file():
            raise already_exists(path)
        descriptor = os.open(path, os.O_WRONLY | (os.O_CREAT | os.O_EXCL if is_new else 0), 0o666)
    except OSError as error:
        raise cannot_write(path, error) from error
    is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
    with os.fdopen(descriptor, "wb", buffering=0) as stream:
        if is_file and not system.try_to_lock(descriptor):
            raise OutputError(f"another run is writing to {path}")
        sink = Sink(stream, str(path), resume_point.size if resume_point and is_file else None)
        open_member = resume_point.open_member if resume_point else b""
        try:
            with closing(GzipSink(sink, open_member)) as members:
                yield members if is_gzip(path) else sink
        except BaseException:
            if is_new and not os.fstat(descriptor).st_size:
                stream.close()  # Windows cannot remove an open file.
                path.unlink(missing_ok=True)
            raise


@contextmanager
def draft_of(target: Path, within: Path | None = None) -> Iterator[Path]:
    """A path to write to. If the block ends well and leaves a file there, it replaces `target`.

    It is in a hidden folder, beside the target or `within` another on the same disk. Removing
    that folder also removes SQLite's side files.
    """
    try:
        with TemporaryDirectory(prefix=".lampwright-", dir=within or target.parent) as folder:
            draft = Path(folder, target.name)
            yield draft
            if draft.exists():
                draft.replace(target)
    except OSError as error:
        raise cannot_write(target, error) from error
