"""Noto Sans, which covers Latin, Greek and Cyrillic and may be embedded in anything."""

from functools import cache
from typing import Literal

import pymupdf_fonts

Face = Literal["regular", "bold", "italic"]
_NAMES = {"regular": "notos", "bold": "notosbo", "italic": "notosit"}


@cache
def font_file(face: Face) -> bytes:
    return bytes(pymupdf_fonts.myfont(_NAMES[face]))
