"""The built-in fonts, which may be embedded in anything.

Noto Sans covers Latin, Greek and Cyrillic. Noto Sans CJK JP covers Japanese, and has no italic.
"""

from functools import cache
from typing import Literal

import noto_cjk_sans_jp_bold
import noto_cjk_sans_jp_regular
import pymupdf_fonts

Face = Literal["regular", "bold", "italic"]
_NAMES = {"regular": "notos", "bold": "notosbo", "italic": "notosit"}


@cache
def font_file(face: Face) -> bytes:
    return bytes(pymupdf_fonts.myfont(_NAMES[face]))


def japanese_font_path(face: Face) -> str:
    return str((noto_cjk_sans_jp_bold if face == "bold" else noto_cjk_sans_jp_regular).FONT_PATH)
