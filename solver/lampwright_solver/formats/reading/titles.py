"""What the lines above a puzzle say of it: its title and author, its game and its size."""

import re
from collections.abc import Sequence

from lampwright_solver.formats.entries import AUTHOR_FIELDS, MAX_CREDIT
from lampwright_solver.formats.reading.rows import SIZE, SIZE_LINE, Row
from lampwright_solver.formats.squares import Size
from lampwright_solver.games import GAMES

LONGEST = 5 * MAX_CREDIT
BOLD = re.compile(r"\*\*(\w[^*]*+)(?<=\S)\*\*")
_LABELLED = re.compile(rf"(?i)(?:(title)|{'|'.join(AUTHOR_FIELDS)}) ?[:=,;\t][\s,;]*(.+)")
_LABEL = re.compile(r"(.+?)(?::|\s[-–—])\s+\S*")
# A link that is an item of a Markdown list, up to its address.
_LINK_TEXT = re.compile(r"(?:[-*+•]|[0-9]+[.)]) +\[([^]]+)\]\(\S*")
_BULLET = re.compile(r"^([-*+•]) +(?!.*\1$)")
_DECORATION = re.compile(r"^(?:#+\s|//|%|[-*=_~]{2,})\s*|\s?(?:[-*=_~#]{2,20}|:)$")
_LAST_SIZE = re.compile(rf"[\s,;(]{{0,9}}{SIZE.pattern}\)?$")
# Markup, an address, a sentence, or a label of something else.
_NO_TITLE = re.compile(
    r"^[<`]|://|(?:\s\S++){4}(?<=[.!?])$|^sep=|"
    r"^(?:end|(?:source|exported|date|size|level|difficulty|id|link|url|see)(?::.*)?)$",
    re.IGNORECASE,
)
_GAME_NAMES = {
    name: "(?i:\\b(?:{})\\b)".format("|".join([game.title, *game.other_titles]).replace(" ", ".?"))
    for name, game in GAMES.items()
}


def credits(titles: Sequence[Row]) -> dict[str, str]:
    """What follows `Title:` and `Author:`. Else the title opens the nearest paragraph with one."""
    found: dict[str, str] = {}
    for row in reversed(titles):
        if found and not row.text:
            break
        if row.is_words and (title := _title_in(row.line)):
            found["title"] = title
    labelled = [_LABELLED.fullmatch(_bare(row.line)) for row in titles]
    return found | {"title" if match[1] else "author": match[2] for match in labelled if match}


def label_in(before: str) -> str | None:
    """The title in front of an ID or a link, as in "Monday: "."""
    label = _LINK_TEXT.fullmatch(before) or _LABEL.fullmatch(BOLD.sub(r"\1", before))
    return _title_in(label[1]) if label else None


def game_in(text: str) -> str | None:
    """The game that a text names, if it names just one."""
    named = [name for name, pattern in _GAME_NAMES.items() if re.search(pattern, text)]
    return named[0] if len(named) == 1 else None


def stated_game(titles: Sequence[Row]) -> str | None:
    return next(filter(None, (game_in(row.text) for row in _unlabelled(titles))), None)


def stated_size(titles: Sequence[Row]) -> Size | None:
    """Width and height, or the other way round. A heading such as "My 7x7 puzzles" must touch."""
    touches = True
    for row in _unlabelled(titles):
        if match := SIZE_LINE.fullmatch(row.text):
            return int(match[2]), int(match[1])
        touches, sizes = touches and bool(row.text), SIZE.findall(row.text)
        if len(sizes) == 1 and (touches or not _title_in(row.text)):
            return int(sizes[0][0]), int(sizes[0][1])
    return None


def _unlabelled(titles: Sequence[Row]) -> list[Row]:
    """Nearest first. What follows `Title:` or `Author:` is only a name."""
    return [row for row in reversed(titles) if not _LABELLED.fullmatch(_bare(row.line))]


def _title_in(text: str) -> str | None:
    title = _LAST_SIZE.sub("", _bare(text))
    has_name = any(map(str.isalpha, re.sub("|".join(_GAME_NAMES.values()), "", title)))
    return title if has_name and not (_NO_TITLE.search(title) or _LABELLED.match(title)) else None


def _bare(text: str) -> str:
    """Without a sheet's padding and quotes, and the marks of a comment, a heading or a list."""
    text = re.sub(r'^(?:""[,;\t])++|(?:[,;\t]"")++$', "", text[:LONGEST]).strip(" ,;\t|")
    if text[:1] == text[-1:] == '"':
        text = text[1:-1].replace('""', '"')
    return _DECORATION.sub("", _BULLET.sub("", BOLD.sub(r"\1", text.strip())))
