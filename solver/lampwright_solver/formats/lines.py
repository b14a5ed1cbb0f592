"""Text as numbered lines, never more of it in memory than a reader looks ahead."""

import re
import reprlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from lampwright_solver.values import PuzzleError

# Room for the record of the largest board with all its steps.
MAX_CHARACTERS = 32_000_000
# In one record. Each takes about 100 bytes once it is decoded.
MAX_VALUES = 2_000_000
# A line that a person typed is shorter than this.
MAX_TYPED = 10_000
# Reading stops after this much without a puzzle, since a small gzip can hold gigabytes.
_MOST_LINES = 1_000_000
_MOST_IN_LONG_LINES = 48_000_000

# "\r\r\n" is what Windows makes of a "\r\n" written in text mode.
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f]")


class TooLong(Exception):
    """So much of the input holds no puzzle that the rest of it is not worth reading."""


class Line(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip()


class Lines:
    """A cursor over text that comes in pieces of any length."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self.note_progress()
        self._rest = self._split(chunks)
        self._ahead: deque[Line] = deque()

    def note_progress(self, more_lines: int = 0) -> None:
        """A puzzle has been read, so the limits start afresh. A formula needs `more_lines`."""
        self._lines_left, self._characters_left = _MOST_LINES + more_lines, _MOST_IN_LONG_LINES

    def peek(self, skip: int = 0) -> Line | None:
        while len(self._ahead) <= skip and (line := next(self._rest, None)):
            self._ahead.append(line)
        return self._ahead[skip] if skip < len(self._ahead) else None

    def take(self) -> Line:
        """The line that `peek` has just shown."""
        return self._ahead.popleft()

    def take_while(self, belongs: Callable[[Line], object]) -> Iterator[Line]:
        while line := self._ahead.popleft() if self._ahead else next(self._rest, None):
            if not belongs(line):
                self._ahead.appendleft(line)
                return
            yield line

    def skip_while(self, belongs: Callable[[Line], object]) -> int:
        return sum(1 for _ in self.take_while(belongs))

    def _split(self, chunks: Iterable[str]) -> Iterator[Line]:
        parts: list[str] = []
        number, length, held = 1, 0, ""
        for chunk in chain(filter(None, chunks), [""]):
            # A last "\r" may be the start of a line end that the next chunk completes.
            text = held + chunk
            cut = max(len(text.rstrip("\r")), len(text) - 2) if chunk else len(text)
            text, held = text[:cut], text[cut:]
            has_end = any(end in text for end in "\n\r\v\f")  # Far quicker than the pattern.
            for index, part in enumerate(_LINE_END.split(text) if has_end else [text]):
                if index:
                    line, parts, length = _joined(number, parts), [], 0
                    number, self._lines_left = number + 1, self._lines_left - 1
                    yield line
                if length <= MAX_CHARACTERS:
                    parts.append(part)
                length += len(part)
                self._characters_left -= len(part) if length > MAX_TYPED else 0
                if self._lines_left < 0 or self._characters_left < 0:
                    raise TooLong
        if length:
            yield _joined(number, parts)


def _joined(number: int, parts: list[str]) -> Line:
    """Without a byte-order mark or DOS's end of file. Joined files have them anywhere."""
    return Line(number, "".join(parts).strip("\ufeff\x1a"))


def require_few_values(text: str, marks: str = ",:[{") -> None:
    """JSON or a row of csv must be small enough to decode, going by its punctuation."""
    if len(text) > MAX_VALUES and sum(map(text.count, set(marks))) > MAX_VALUES:
        raise PuzzleError(
            f"the record is over the limit of {MAX_VALUES:,} values; give each puzzle its own line"
        )


def excerpt(text: object) -> str:
    """Some of a user's text, short and printable enough for a message."""
    shown = (reprlib.repr(text) if isinstance(text, list | dict) else str(text)).strip()
    return repr(shown if len(shown) <= 30 else shown[:29] + "…")
