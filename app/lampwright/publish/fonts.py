"""Which fonts set a text. Typst prints a box for a character that none has, so we check first.

Noto Sans comes with Lampwright, and covers Latin, Greek and Cyrillic. The system's fonts are
looked at only for other characters, so most documents come out the same on every machine.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import typst

from lampwright_solver.values import PuzzleError

BUILT_IN = Path(__file__).parent / "templates" / "fonts"
# Japanese comes first, or a Chinese font would set the characters that the two share.
_PREFERRED = ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Noto Sans")
_CJK_SCRIPTS = ("Han", "Hiragana", "Katakana", "Hangul")
_COLOUR_TABLES = ("CBDT", "COLR", "sbix", "SVG ")
_NO_EMBEDDING = 2


class Font(NamedTuple):
    family: str
    path: Path
    number: int
    """Its place in a file of several fonts."""


def fonts_for(text: str, what: str, folders: Sequence[Path] = ()) -> list[Font]:
    """Noto Sans, and then fonts for the rest of the text: from `folders`, or else the system's."""
    fonts, missing = _cover(text, folders)
    if missing:
        character = next(character for character in text if character in missing)
        code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()
        raise PuzzleError(
            f"{what} has {character!r} ({code}), which no font here has; {_remedy(character)}"
        )
    return fonts


def tidied(text: str) -> str:
    """With accents joined to their letters, single spaces, and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(
        character
        for character in spaced
        if unicodedata.category(character) != "Cc" and character not in "\u00ad\u200b\ufeff"
    )


def printable(text: str | None, longest: int) -> str:
    """Cut short, tidied, and without any emoji or other symbol that no font has. Letters stay."""
    text = (text or "")[:longest]
    _, missing = _cover("".join(c for c in text if unicodedata.category(c)[0] in "SC"), ())
    return tidied("".join(character for character in text if character not in missing))


@cache
def fonts_in(folder: Path | None) -> list[Font]:
    """The plainest face of each family, the best family first. None stands for the system."""
    found = typst.Fonts(folder is None, False, [folder] if folder else []).fonts()

    def rank(face: typst.FontInfo) -> tuple[object, ...]:
        is_preferred = [face.family.startswith(name) for name in _PREFERRED]
        place = [*is_preferred, True].index(True)
        return place, face.family, face.style != "normal", abs(face.weight - 400), face.path

    fonts: dict[str, Font] = {}
    for face in sorted(found, key=rank):
        # macOS's LastResort has a placeholder for every character.
        if face.path and not face.family.endswith("LastResort"):
            fonts.setdefault(face.family, Font(face.family, Path(face.path), face.index))
    return list(fonts.values())


@cache
def characters_of(font: Font) -> str:
    """Empty if the font is damaged, in colour, or may not be embedded."""
    from fontTools.ttLib import TTFont

    try:
        with TTFont(font.path, fontNumber=font.number, lazy=True) as file:
            is_restricted = "OS/2" in file and file["OS/2"].fsType & 0xF == _NO_EMBEDDING
            if is_restricted or any(table in file for table in _COLOUR_TABLES):
                return ""
            return "".join(map(chr, file.getBestCmap() or ()))
    except Exception:  # fontTools fails in many ways on a damaged file.
        return ""


def _cover(text: str, folders: Sequence[Path]) -> tuple[list[Font], set[str]]:
    """The fonts that add something, in order, and the characters that are still missing."""
    (built_in,) = fonts_in(BUILT_IN)
    fonts = [built_in]
    missing = {c for c in set(text) if c not in characters_of(built_in) and _needs_glyph(c)}
    others: Iterator[Font] = chain.from_iterable(map(fonts_in, [*folders, None]))
    while missing and (font := next(others, None)):
        if found := {character for character in missing if character in characters_of(font)}:
            fonts.append(font)
            missing -= found
    return fonts, missing


def _needs_glyph(character: str) -> bool:
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return not is_selector and unicodedata.category(character) not in ("Cc", "Cf")


def _remedy(character: str) -> str:
    from fontTools.unicodedata import script, script_extension, script_name

    names = [script_name(code) for code in (script(character), *script_extension(character))]
    if any(name in _CJK_SCRIPTS for name in names):
        return "install Noto Sans CJK JP (on Debian, fonts-noto-cjk)"
    if names[0] == "Unknown":
        return "leave it out"
    if names[0] in ("Common", "Inherited"):
        return "leave it out, or install a font without colour that has it, such as Noto Emoji"
    return f"install Noto Sans {names[0]} (on Debian, fonts-noto-core)"
