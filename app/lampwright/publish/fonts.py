"""Noto Sans, which covers Latin, Greek and Cyrillic and may be embedded in anything."""

from functools import cache
from io import BytesIO

import pymupdf_fonts


def font_file(*, bold: bool) -> BytesIO:
    return BytesIO(_font("notosbo" if bold else "notos"))


@cache
def _font(name: str) -> bytes:
    return bytes(pymupdf_fonts.myfont(name))
