"""Text as numbered lines, never more of it in memory than a reader looks ahead."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

# Room for the record of the largest board with all its steps.
MAX_CHARACTERS = 32_000_000
# A line that a person typed is shorter than this.
MAX_TYPED = 10_000

# "\r\r\n" is what Windows makes of a "\r\n" written in text mode.
_LINE_END = re.compile(r"\r{0,2}\n|[\r\v\f]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad"))


class Line(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip()


class Lines:
    """A cursor that can look ahead."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._rest = (
            Line(number, part) for number, text in enumerate(texts, 1) for part in _tidy(text)
        )
        self._ahead: deque[Line] = deque()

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

    def take_while(self, belongs: Callable[[Line], object]) -> Iterator[Line]:
        while (line := self.peek()) and belongs(line):
            yield self.take()

    def skip_while(self, belongs: Callable[[Line], object]) -> int:
        return sum(1 for _ in self.take_while(belongs))


def split_lines(chunks: Iterable[str]) -> Iterator[str]:
    """Lines from pieces of text. One over the limit is cut to just over the limit."""
    pieces: list[str] = []
    length = 0
    for chunk in _with_whole_line_ends(chunks):
        for index, piece in enumerate(_LINE_END.split(chunk)):
            if index:
                yield "".join(pieces)
                pieces, length = [], 0
            if length <= MAX_CHARACTERS:
                pieces.append(piece[: MAX_CHARACTERS + 1 - length])
                length += len(piece)
    if length:
        yield "".join(pieces)


def excerpt(text: object) -> str:
    """Some of a user's text, short and printable enough for a message."""
    shown = str(text).strip()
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
    return normalize("NFKC", text).translate(_INVISIBLE).splitlines() or [""]
