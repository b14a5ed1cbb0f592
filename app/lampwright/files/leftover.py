"""A file as a stopped run left it: whole records, and perhaps a torn one after them."""

import gzip
import mmap
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path

from lampwright.files.sinks import MEMBER_BYTES, ResumePoint, is_gzip

_BLOCK_BYTES = 64 * 1024
_LONGEST_LINE = 32 * 2**20
_GZIP = 16 + zlib.MAX_WBITS


class Leftover:
    """`length` counts the text of the whole records; `resume_point` is where to go on writing."""

    def __init__(self, path: Path, record_end: bytes) -> None:
        self._path = path
        if is_gzip(path):
            self.length, self.resume_point = _whole_members(path)
        else:
            self.length = _length_up_to(path, record_end)
            self.resume_point = ResumePoint(self.length)

    def lines(self) -> Iterator[str]:
        """The lines of the whole records."""
        with _open(self._path) as file:
            left = self.length
            while left and (line := file.readline(left)):
                left -= len(line)
                yield line.decode(errors="replace")

    def ends_with(self, record: bytes) -> bool:
        with _open(self._path) as file:
            file.seek(max(0, self.length - len(record)))
            return len(record) <= self.length and file.read(len(record)) == record


def beginning(path: Path, length: int) -> bytes:
    """Up to `length` bytes of a file's text, torn or not."""
    text = b""
    if is_gzip(path) and path.stat().st_size == 1 and path.read_bytes() == b"\x1f":
        return text  # Half of gzip's magic number, which the gzip module takes for another format.
    with _open(path) as file, suppress(EOFError):
        while len(text) < length and (block := file.read1(length - len(text))):
            text += block
    return text


def first_lines(path: Path) -> list[str]:
    """Enough for a header and a record."""
    lines = []
    with _open(path) as file, suppress(EOFError):
        for _ in range(2):
            lines.append(file.readline(_LONGEST_LINE).decode(errors="replace"))
    return lines


def _open(path: Path) -> BufferedIOBase:
    return gzip.open(path) if is_gzip(path) else path.open("rb")


def _length_up_to(path: Path, record_end: bytes) -> int:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        position = content.rfind(record_end)
    return 0 if position < 0 else position + len(record_end)


def _whole_members(path: Path) -> tuple[int, ResumePoint]:
    """The length of their text, and what to keep. A short last member is opened again."""
    length, resume_point = 0, ResumePoint()
    start, member_length, text = 0, 0, b""
    inflater = zlib.decompressobj(_GZIP)
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            more = inflater.decompress(block)
            member_length += len(more)
            text = text + more if member_length < MEMBER_BYTES else b""
            if inflater.eof:
                end = file.seek(-len(inflater.unused_data), 1)
                length += member_length
                resume_point = ResumePoint(start, text) if text else ResumePoint(end)
                start, member_length, text = end, 0, b""
                inflater = zlib.decompressobj(_GZIP)
    return length, resume_point
