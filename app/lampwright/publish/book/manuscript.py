"""The author's own text: plain paragraphs, with "# " before a heading and "- " before an item."""

import re
from typing import Literal, NamedTuple

from lampwright.publish.breaking import WIDE
from lampwright.publish.lettering import Lettering

MAX_CHARACTERS = 100_000

_HEADING = re.compile(r"#+\s+(.+)")
_ITEM = re.compile(r"(?:[-*•]|(\d{1,2}[.)]))\s+(.+)")
# Markdown's bold and italics. A book sets the author's text in one face.
_EMPHASIS = re.compile(r"(?<![*\\])(\*{1,3})(?=[\w“„«「])([^*]+)(?<![\s(])\1(?![*0-9A-Za-z])")
# Editors that wrap lines do so between these columns.
_WRAPPED = range(50, 101)


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "item"]
    text: str
    marker: str = ""


def read_manuscript(text: str, name: str, lettering: Lettering) -> list[Block]:
    """A line carries on the one before if that looks wrapped, and otherwise starts a paragraph."""
    blocks: list[Block] = []
    before = ""
    for number, raw in enumerate(text.splitlines(), 1):
        line = lettering.checked(raw, f"{name}, line {number},")
        if heading := _HEADING.fullmatch(line):
            blocks.append(Block("heading", heading[1]))
            line = ""
        elif item := _ITEM.fullmatch(line):
            blocks.append(Block("item", item[2], item[1] or "•"))
        elif line and before and (_looks_wrapped(before) or line[0].islower()):
            blocks[-1] = blocks[-1]._replace(text=_joined(blocks[-1].text, line))
        elif line:
            blocks.append(Block("paragraph", line))
        before = line
    return [block._replace(text=_EMPHASIS.sub(r"\2", block.text)) for block in blocks]


def _looks_wrapped(line: str) -> bool:
    """A Japanese character takes two columns, and a Japanese full stop ends its paragraph."""
    columns = len(line) + len(re.findall(f"[{WIDE}]", line))
    return columns in _WRAPPED and not line.endswith("。")


def _joined(text: str, line: str) -> str:
    """Japanese takes no space where its lines are joined."""
    return text + line if re.match(f"[{WIDE}]", text[-1]) else f"{text} {line}"
