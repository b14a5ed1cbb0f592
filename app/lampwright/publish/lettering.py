"""Which font sets each character, how wide a text is, and where its lines break."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from io import BytesIO
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from lampwright.publish.fonts import Face, font_file
from lampwright_solver.values import PuzzleError

STARS = "★☆"
# Chinese and Japanese have no spaces: a line may break at any character but closing punctuation.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_CLOSING = "\u3001\u3002\u3009\u300b\u300d\u300f\u3011\u30fc\uff01\uff09\uff0c\uff1a\uff1f"
_WORD = re.compile(f"(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSING}]* *")


class Type(NamedTuple):
    size: float
    face: Face = "regular"
    colour: str = "#000000"


class Lettering:
    """Noto Sans, and for the characters that it lacks, an optional TrueType font."""

    def __init__(self, extra_font: bytes | None = None) -> None:
        self.extra = None if extra_font is None else _users_font(extra_font)

    def runs(self, text: str, face: Face) -> list[tuple[TTFont | None, str]]:
        """The text in stretches of one font. Stars have none: they are drawn, each an em wide."""
        if text.isascii():
            return [(built_in(face), text)]
        stretches = groupby(text, lambda character: self._font_of(character, face))
        return [(font, "".join(run)) for font, run in stretches]

    def width(self, text: str, type: Type) -> float:
        runs = self.runs(text, type.face)
        return type.size * sum(font.stringWidth(run, 1) if font else len(run) for font, run in runs)

    def wrap(self, text: str, type: Type, width: float) -> list[str]:
        lines = [""]
        for word in self._words(text, type, width):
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
        while True:
            lines = self.wrap(text, type, width)
            widest = max((self.width(w.rstrip(), type) for w in _WORD.findall(text)), default=0)
            if type.size <= smallest or (
                widest <= width and 1.2 * type.size * len(lines) <= height
            ):
                break
            type = type._replace(size=max(smallest, 0.96 * type.size))
        while lines[1:] and (width := 0.96 * width) > widest:
            if len(narrower := self.wrap(text, type, width)) > len(lines):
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
            return "which neither the built-in font nor --font has"
        return "which the built-in font lacks; give --font with a TrueType file that has it"

    def _font_of(self, character: str, face: Face) -> TTFont | None:
        fonts = () if character in STARS else filter(None, (built_in(face), self.extra))
        return next((font for font in fonts if ord(character) in font.face.charToGlyph), None)

    def _words(self, text: str, type: Type, width: float) -> Iterator[str]:
        """Each with its spaces. One that is wider than a line comes a character at a time."""
        for word in _WORD.findall(text):
            yield from word if self.width(word.rstrip(), type) > width else [word]


@cache
def built_in(face: Face) -> TTFont:
    return _registered(f"Noto-{face}", font_file(face))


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
