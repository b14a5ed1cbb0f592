"""The author's own text: plain paragraphs, with "# " before a heading and "- " before an item."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from lampwright.publish.fonts import tidied
from lampwright.publish.typesetting import KANA_AND_KANJI, Data, breakable

MAX_CHARACTERS = 100_000

_HEADING = re.compile(r"#+\s+(.+)")
_ITEM = re.compile(r"(?:[-*•]|(\d{1,2}[.)]))\s+(.+)")
# Markdown's bold and italics. A book sets the author's text in one face.
_EMPHASIS = re.compile(r"(?<![*\\])(\*{1,3})(?=[\w“„«「])([^*]+)(?<![\s(])\1(?![*0-9A-Za-z])")
# Editors that wrap lines do so between these columns.
_WRAPPED = range(50, 101)


class Paragraph(NamedTuple):
    kind: Literal["heading", "paragraph", "item"]
    text: str
    marker: str = ""


def read_manuscript(text: str) -> list[Paragraph]:
    """A line carries on the one before if that looks wrapped, and otherwise starts a paragraph."""
    blocks: list[Paragraph] = []
    before = ""
    for line in map(tidied, text.splitlines()):
        if heading := _HEADING.fullmatch(line):
            blocks.append(Paragraph("heading", heading[1]))
            line = ""
        elif item := _ITEM.fullmatch(line):
            blocks.append(Paragraph("item", item[2], item[1] or "•"))
        elif line and before and (_looks_wrapped(before) or line[0].islower()):
            blocks[-1] = blocks[-1]._replace(text=_joined(blocks[-1].text, line))
        elif line:
            blocks.append(Paragraph("paragraph", line))
        before = line
    return [block._replace(text=_EMPHASIS.sub(r"\2", block.text)) for block in blocks]


def chapter(name: str, blocks: Sequence[Paragraph]) -> Data:
    """For a template. A heading on the first line takes the place of `name`."""
    if blocks and blocks[0].kind == "heading":
        name, blocks = blocks[0].text, blocks[1:]
    return {"name": breakable(name), "blocks": [block._asdict() for block in blocks]}


def _looks_wrapped(line: str) -> bool:
    """A Japanese character takes two columns, and a Japanese full stop ends its paragraph."""
    columns = len(line) + len(re.findall(f"[{KANA_AND_KANJI}]", line))
    return columns in _WRAPPED and not line.endswith("。")


def _joined(text: str, line: str) -> str:
    """Japanese takes no space where its lines are joined."""
    return text + line if re.match(f"[{KANA_AND_KANJI}]", text[-1]) else f"{text} {line}"
