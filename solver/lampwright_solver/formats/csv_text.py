"""Keeps a title or an author as text in a csv cell.

A spreadsheet would run "=1+1" and turn "1/2" into a date, and pandas would drop "NA". Such a cell
is written with an apostrophe in front, which is taken off when it is read.
"""

import re

MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "\\n"})
"""How programs write a cell without a value, in lower case."""

_NOT_TEXT = r"\s*[-=+@\uff0d\uff1d\uff0b\uff20].*|[\W\de]*|true|false"


def escape(text: str) -> str:
    return f"'{text}" if _needs_escape(text) else text


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_escape(cell[1:]) else cell


def _needs_escape(text: str) -> bool:
    bare = text.lstrip("'").lower()
    return bare in MISSING or bool(re.fullmatch(_NOT_TEXT, bare, re.DOTALL))
