"""Text as numbered lines, never more of it in memory than a reader looks ahead."""

import re
import reprlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from lampwright_solver.values import PuzzleError

# Room for the record of the largest board with all its steps.
MAX_CHARACTERS = 32_000_000
# Any other line: room for the ID of the largest Flip.
MAX_CODE = 2_000_000
# In one record. Each takes about 100 bytes once it is decoded.
MAX_VALUES = 2_000_000
# A line that a person typed is shorter than this.
MAX_TYPED = 10_000
# Reading stops after this much in long lines without a puzzle: a small gzip can hold gigabytes.
_MOST_WASTED = 48_000_000

# "\r\r\n" is what Windows makes of a "\r\n" written in text mode.
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad"))
# What turns a digit or a square into an emoji.
_EMOJI_MARKS = re.compile("(?<=[0-9#*⬛⬜])[\ufe0f\u20e3]+")


class TooLong(Exception):
    """The input is so far over a limit that the rest of it is not worth reading."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


class Line(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip()


class Lines:
    """A cursor that can look ahead."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._rest = self._numbered(texts)
        self._ahead: deque[Line] = deque()
        self._wasted = 0

    def _numbered(self, texts: Iterable[str]) -> Iterator[Line]:
        for number, text in enumerate(texts, 1):
            self._wasted += len(text) if len(text) > MAX_TYPED else 0
            if self._wasted > _MOST_WASTED:
                raise TooLong(number, f"long lines hold no puzzle in {_MOST_WASTED:,} characters")
            for part in _tidy(text):
                yield Line(number, part)

    def note_progress(self) -> None:
        """A puzzle has been read, so the lines up to here were not wasted."""
        self._wasted = 0

    def peek(self, skip: int = 0) -> Line | None:
        while len(self._ahead) <= skip:
            line = next(self._rest, None)
            if line is None:
                return None
            self._ahead.append(line)
        return self._ahead[skip]

    def ahead(self, most: int) -> Iterator[Line]:
        """The coming lines, left in place."""
        held = 0
        for skip in range(most):
            line = self.peek(skip)
            if line is None or (held := held + len(line.text)) > MAX_CHARACTERS:
                return
            yield line

    def take(self) -> Line:
        """The line that `peek` has just shown."""
        return self._ahead.popleft()

    def put_back(self, lines: list[Line]) -> None:
        """Make these the next lines."""
        self._ahead.extendleft(reversed(lines))

    def take_while(self, belongs: Callable[[Line], object]) -> Iterator[Line]:
        while (line := self.peek()) and belongs(line):
            yield self.take()

    def skip_while(self, belongs: Callable[[Line], object]) -> int:
        return sum(1 for _ in self.take_while(belongs))


def split_lines(chunks: Iterable[str]) -> Iterator[str]:
    """Lines from pieces of text. One over the limit is cut to just over the limit."""
    pieces: list[str] = []
    number, length = 1, 0
    for chunk in _with_whole_line_ends(chunks):
        has_end = any(end in chunk for end in "\n\r\v\f")  # Far quicker than the pattern.
        for index, piece in enumerate(_LINE_END.split(chunk) if has_end else [chunk]):
            if index:
                line = "".join(pieces)
                pieces, number, length = [], number + 1, 0
                yield line
            if length <= MAX_CHARACTERS:
                pieces.append(piece[: MAX_CHARACTERS + 1 - length])
            if (length := length + len(piece)) > _MOST_WASTED:
                raise TooLong(
                    number, f"the line is over the limit of {MAX_CHARACTERS:,} characters"
                )
    if length:
        yield "".join(pieces)


def has_few_values(text: str, marks: str = ",:[{") -> bool:
    """Whether JSON or a row of csv is small enough to decode, going by its punctuation."""
    return len(text) <= MAX_VALUES or sum(map(text.count, set(marks))) <= MAX_VALUES


def require_few_values(text: str, marks: str = ",:[{") -> None:
    if not has_few_values(text, marks):
        raise PuzzleError(
            f"the record is over the limit of {MAX_VALUES:,} values; give each puzzle its own line"
        )


def excerpt(text: object) -> str:
    """Some of a user's text, short and printable enough for a message."""
    shown = (reprlib.repr(text) if isinstance(text, list | dict) else str(text)).strip()
    return repr(shown if len(shown) <= 30 else shown[:29] + "…")


def _with_whole_line_ends(chunks: Iterable[str]) -> Iterator[str]:
    held = ""
    for chunk in chunks:
        text = held + chunk
        cut = max(len(text.rstrip("\r")), len(text) - 2)
        yield text[:cut]
        held = text[cut:]
    yield held


def _tidy(text: str) -> list[str]:
    """Undo what editors do to text: byte-order marks, no-break spaces, "…" for three dots."""
    text = text.rstrip("\r\n\x1a").removeprefix("\ufeff")
    if text.isascii() or len(text) > MAX_TYPED or '"' in text:
        return [text]
    text = _EMOJI_MARKS.sub("", text)
    return normalize("NFKC", text).translate(_INVISIBLE).replace("\u2212", "-").splitlines() or [""]
