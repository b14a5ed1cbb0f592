"""Which font sets each character, how wide a text is, and where its lines break."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2b
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from lampwright.publish.breaking import has_wide, phrases, words
from lampwright.publish.fonts import Face, font_file, japanese_font_path
from lampwright_solver.values import PuzzleError

STARS = "★☆"


class Type(NamedTuple):
    size: float
    face: Face = "regular"
    colour: str = "#000000"


class Lettering:
    """For each character it tries Noto Sans, then the user's font, then the Japanese one."""

    def __init__(self, extra_font: bytes | None = None) -> None:
        self.extra = None if extra_font is None else _users_font(extra_font)

    def runs(self, text: str, face: Face) -> list[tuple[TTFont | None, str]]:
        """The text in stretches of one font. Stars have none: they are drawn, each an em wide."""
        if text.isascii():
            return [(built_in(face), text)]
        if face == "italic" and has_wide(text):  # Japanese has no italic, so its digits take none.
            face = "regular"
        stretches = groupby(text, lambda character: self._font_of(character, face))
        return [(font, "".join(run)) for font, run in stretches]

    def width(self, text: str, type: Type) -> float:
        runs = self.runs(text, type.face)
        return type.size * sum(font.stringWidth(run, 1) if font else len(run) for font, run in runs)

    def wrap(self, text: str, type: Type, width: float) -> list[str]:
        return self._lines(words(text), type, width)

    def _lines(self, pieces: Iterable[str], type: Type, width: float) -> list[str]:
        lines = [""]
        for word in self._narrow(pieces, type, width):
            if lines[-1] and self.width((lines[-1] + word).rstrip(), type) > width:
                lines.append("")
            lines[-1] += word
        return [line.rstrip() for line in lines if line]

    def fit(
        self, text: str, type: Type, width: float, height: float, smallest: float = 6
    ) -> tuple[list[str], Type]:
        """A heading's lines, in the largest type up to `type` that fits and breaks no word.

        Lines lie 1.2 times their size apart, and are made about equally long.
        """
        pieces = phrases(text)
        while True:
            lines = self._lines(pieces, type, width)
            widest = max((self.width(w.rstrip(), type) for w in pieces), default=0)
            if type.size <= smallest or (
                widest <= width and 1.2 * type.size * len(lines) <= height
            ):
                break
            type = type._replace(size=max(smallest, 0.96 * type.size))
        while lines[1:] and (width := 0.96 * width) > widest:
            if len(narrower := self._lines(pieces, type, width)) > len(lines):
                break
            lines = narrower
        return lines, type

    def shortened(self, text: str, type: Type, width: float) -> str:
        while text and self.width(text, type) > width:
            kept = text.removesuffix("…")[:-1].rstrip()
            text = kept and f"{kept}…"
        return text

    def checked(self, text: str, what: str) -> str:
        """The text as it will be printed, or a refusal that names a character."""
        text = _tidied(text)
        for character in dict.fromkeys(text):
            if reason := self._obstacle(character):
                code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()
                raise PuzzleError(f"{what} has {character!r} ({code}), {reason}")
        return text

    def lenient(self, text: str) -> str:
        """The text without what cannot be printed: a letter leaves a mark, an emoji nothing."""
        return _tidied(
            "".join(
                "\ufffd" * character.isalnum() if self._obstacle(character) else character
                for character in _tidied(text)
            )
        )

    def _obstacle(self, character: str) -> str | None:
        # ReportLab sets one character after another, from left to right.
        if unicodedata.bidirectional(character) in ("R", "AL"):
            return "which is written from right to left, and a book cannot set that"
        if unicodedata.category(character)[0] in "CM":
            return "which does not stand alone as a letter, and a book cannot set that"
        if character in STARS or self._font_of(character, "regular"):
            return None
        if self.extra:
            return "which neither the built-in fonts nor --font have"
        return "which the built-in fonts lack; give --font with a TrueType file that has it"

    def _font_of(self, character: str, face: Face) -> TTFont | None:
        fonts = () if character in STARS else self._fonts(face)
        return next((font for font in fonts if ord(character) in font.face.charToGlyph), None)

    def _fonts(self, face: Face) -> Iterator[TTFont]:
        yield built_in(face)
        if self.extra:
            yield self.extra
        yield _japanese(japanese_font_path(face))

    def _narrow(self, pieces: Iterable[str], type: Type, width: float) -> Iterator[str]:
        """A piece that is wider than a line comes a character at a time."""
        for word in pieces:
            yield from word if self.width(word.rstrip(), type) > width else [word]


@cache
def built_in(face: Face) -> TTFont:
    return _registered(f"Noto-{face}", font_file(face))


@cache
def _japanese(path: str) -> TTFont:
    from lampwright.publish.opentype import embeddable  # Slow to import, and seldom needed.

    font = embeddable(Path(path).stem, path)
    pdfmetrics.registerFont(font)
    return font


@cache
def _users_font(file: bytes) -> TTFont:
    try:
        return _registered(blake2b(file, digest_size=8).hexdigest(), file)
    except Exception as error:  # ReportLab's reader fails in many ways on a damaged file.
        raise PuzzleError(
            "the font cannot be used: it must be a .ttf or .ttc file with TrueType outlines, "
            f"whose licence allows embedding ({error})"
        ) from None


def _registered(name: str, file: bytes) -> TTFont:
    font = TTFont(name, BytesIO(file))
    pdfmetrics.registerFont(font)
    return font


def _tidied(text: str) -> str:
    """With accents joined to their letters, single spaces, and no invisible breaking marks."""
    visible = re.sub("[\u00ad\u200b\ufeff]", "", unicodedata.normalize("NFC", text))
    return " ".join(visible.split())
