"""A puzzle's title and author, from the lines of text around it."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from lampwright_solver.notation.lines import MAX_TYPED, Line, Lines
from lampwright_solver.reading.titles import SIZE, Title, is_wordy, without_games

_LONGEST_TITLE = 80
_QUOTED = re.compile(r'\b(title|author) ("(?:[^"\\]|\\.)*+")')
_TITLE = re.compile(r"(?:title|name) ?[:=,;\t]\s*(.+)", re.IGNORECASE)
_AUTHOR = re.compile(
    r"(?:(?:author|setter) ?[:=,;\t]|(?:(?:puzzle|set|made|created) )?by:?\s)\s*(.+)", re.IGNORECASE
)
_TITLE_AND_AUTHOR = re.compile(r"(.+?)(?:[,;\t]\s*|\s[-–—]\s|\s\()by ([^,;\t)]+).*")
_DECORATION = re.compile(r"^(?:#+\s|//|%|[-*=_~]{2,})\s*|\s*(?:[-*=_~#]{2,}|:)$")
_LAST_SIZE = re.compile(rf"[\s,;(]*{SIZE.pattern}\)?$")
# Markup, an address, a sentence, or a label of something else.
_NO_TITLE = re.compile(
    r"^[<`]|://|(?:\s\S+){4}[.!?]$|^(?:end|(?:source|date|size|level|difficulty|id|link|url|see)"
    r"(?::.*)?)$",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(.+?)(?::|\s[-–—])\s+\S*")


def above(titles: Sequence[Title]) -> dict[str, str]:
    """Going up from a board: the first line of the nearest paragraph, and any author on the way."""
    found: dict[str, str] = {}
    lower = None
    for title in reversed(titles):
        if title.promises_board and title.game and "×" in title.text:
            return _in_heading(title.line)
        if lower and not title.touches(lower.line) and found.keys() - {"author"}:
            break
        found |= _in_text(title.line.text)
        lower = title
    return found | ({"title": found["labelled"]} if "labelled" in found else {})


def around(match: re.Match[str], titles: Sequence[Title]) -> dict[str, str]:
    """For an ID or a link: "Monday: " before it, or the lines above, unless it is in a table."""
    if len(match.string) - len(match[0]) > MAX_TYPED:
        return {}
    before, after = match.string[: match.start()].lstrip(), match.string[match.end() :].strip()
    if label := _LABEL.fullmatch(before[: 3 * _LONGEST_TITLE]):
        return above(titles) | _in_text(label[1])
    return {} if re.search("[,;\t|]", before + after) else above(titles)


def below(lines: Lines) -> dict[str, str]:
    """Take a line such as "by Ann" that ends the paragraph of the puzzle just read."""
    line = lines.peek()
    found = _in_text(line.text) if line else {}
    if found.keys() != {"author"} or ((after := lines.peek(1)) and after.text.strip(" ,;\t")):
        return {}
    lines.take()
    return found


def _in_heading(line: Line) -> dict[str, str]:
    found = {}
    for name, quoted in _QUOTED.findall(line.text[:MAX_TYPED]):
        with suppress(ValueError):
            found[name] = json.loads(quoted)
    return found


def _in_text(text: str) -> dict[str, str]:
    if len(text) > 4 * _LONGEST_TITLE:
        return {}
    text = text.strip(" ,;\t")
    if text[:1] == text[-1:] == '"':
        text = text[1:-1].replace('""', '"')
    text = _DECORATION.sub("", text)
    if labelled := _TITLE.fullmatch(text):
        return {"labelled": labelled[1]}
    if author := _AUTHOR.fullmatch(text):
        return {"author": author[1]}
    both = _TITLE_AND_AUTHOR.fullmatch(text)
    found = {"author": both[2]} if both else {}
    title = _LAST_SIZE.sub("", both[1] if both else text)
    if len(title) <= _LONGEST_TITLE and is_wordy(without_games(title)):
        found |= {} if _NO_TITLE.search(title) else {"title": title}
    return found
