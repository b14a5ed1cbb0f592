"""Text as lines, never more of it in memory than a reader looks ahead, and the limits on it."""

import re
import reprlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from lampwright_solver.values import PuzzleError

# Room for the record of the largest board with all its steps.
MAX_CHARACTERS = 32_000_000
# In one record. Each takes about 100 bytes once it is decoded.
MAX_VALUES = 2_000_000
# A line that a person typed is shorter than this.
MAX_TYPED = 10_000

_BUDGET = 48_000_000
LINE_COST = _BUDGET // 1_000_000
VALUE_COST = _BUDGET // 50_000
TYPED_COST = _BUDGET // 2_000_000

# "\r\r\n" is what Windows makes of a "\r\n" written in text mode.
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f]")


class TooLong(Exception):
    """So much of the input holds no puzzle that the rest of it is not worth reading."""


class ReadingLimit:
    """How many characters may yet be read without a puzzle. A small gzip can hold gigabytes.

    Slower work costs more: a short line, an array or object of JSON, a character of typed text.
    """

    left = _BUDGET

    def renew(self) -> None:
        self.left = _BUDGET

    def spend(self, cost: int) -> None:
        self.left -= cost
        if self.left < 0:
            raise TooLong

    def spend_on(self, line: str) -> None:
        """For a line whose kind has to be worked out."""
        self.spend(TYPED_COST * min(max(len(line), 100), MAX_TYPED))


class Lines:
    """A cursor over text that comes in pieces. As in a file, each line ends with a newline."""

    def __init__(self, chunks: Iterable[str], budget: ReadingLimit) -> None:
        self.budget = budget
        self.number = 0
        """Of the last line that was taken."""
        self._rest = self._split(chunks)
        self._ahead: deque[str] = deque()

    def peek(self, skip: int = 0) -> str:
        while len(self._ahead) <= skip:
            self._ahead.append(next(self._rest, ""))
        return self._ahead[skip]

    def take(self) -> str:
        """The line that `peek` has just shown."""
        self.number += 1
        return self._ahead.popleft()

    def take_while(self, belongs: Callable[[str], object]) -> Iterator[str]:
        while (line := self.peek()) and belongs(line):
            yield self.take()

    def skip_while(self, belongs: Callable[[str], object]) -> int:
        return sum(1 for _ in self.take_while(belongs))

    def _split(self, chunks: Iterable[str]) -> Iterator[str]:
        parts: list[str] = []
        length, held = 0, ""
        for chunk in chain(filter(None, chunks), [""]):
            # A last "\r" may be the start of a line end that the next chunk completes.
            text = held + chunk
            cut = max(len(text.rstrip("\r")), len(text) - 2) if chunk else len(text)
            text, held = text[:cut], text[cut:]
            has_end = any(end in text for end in "\n\r\v\f")  # Far quicker than the pattern.
            for index, part in enumerate(_LINE_END.split(text) if has_end else [text]):
                if index:
                    line, parts, length = _joined(parts), [], 0
                    yield line
                if length <= MAX_CHARACTERS:
                    parts.append(part)
                length += len(part)
                self.budget.spend(max(len(part), LINE_COST))
        if length:
            yield _joined(parts)


def _joined(parts: list[str]) -> str:
    """Without a byte-order mark or DOS's end of file. Joined files have them anywhere."""
    return "".join(parts).strip("\ufeff\x1a") + "\n"


def require_few_values(texts: Iterable[str], marks: str) -> Iterator[str]:
    """The pieces of a record, for as long as its punctuation says that it is safe to decode."""
    values = 0
    for text in texts:
        if (values := values + sum(map(text.count, marks))) > MAX_VALUES:
            limit = f"the limit of {MAX_VALUES:,} values"
            raise PuzzleError(f"the record is over {limit}; give each puzzle its own line")
        yield text


def excerpt(text: object) -> str:
    """Some of a user's text, short and printable enough for a message."""
    shown = (reprlib.repr(text) if isinstance(text, list | dict) else str(text)).strip()
    return repr(shown if len(shown) <= 30 else shown[:29] + "…")
