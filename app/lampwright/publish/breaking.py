"""Where a line may break. Each piece of a text keeps the spaces that follow it.

Japanese has no spaces. Running text breaks between any two characters, except where its rules
(kinsoku shori) forbid it: closing marks and small kana never start a line, opening marks never end
one, and a number stays with its counter. A heading breaks only between phrases.
"""
# ruff: noqa: RUF001

import re
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from budoux import Parser

WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "〈《「『【〔（［｛"
_CLOSING = "、。〉》」』】〕）］｝！？，．：；・ー〜～々ゝゞヽヾ"
_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"
_COUNTED = r"第?(?:[0-9]+[行列個問章手回本つ年月日]目?)+"
_WORD = re.compile(
    f"[{_OPENING}]*(?:{_COUNTED}|[{WIDE}]|[^ {WIDE}]+)[{_CLOSING}{_SMALL_KANA}.,:;!?)…]* *"
)
has_wide = re.compile(f"[{WIDE}]").search


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def phrases(text: str) -> list[str]:
    """Words, or in Japanese, runs of words that belong together."""
    if not has_wide(text):
        return words(text)
    ends = set(accumulate(map(len, _japanese().parse(text))))
    pieces = [""]
    for word in _WORD.finditer(text):
        pieces[-1] += word[0]
        if word.end() in ends or word[0].endswith(" "):
            pieces.append("")
    return [piece for piece in pieces if piece]


@cache
def _japanese() -> "Parser":
    import budoux  # Only Japanese headings need it.

    return budoux.load_default_japanese_parser()
