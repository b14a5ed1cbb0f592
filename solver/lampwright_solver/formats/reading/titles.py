"""What the lines above a puzzle say of it: its title and author, its game and its size."""

import re
from collections.abc import Sequence

from lampwright_solver.formats.entries import MAX_CREDIT
from lampwright_solver.formats.notations.text import HEADING
from lampwright_solver.formats.reading.rows import SIZE, SIZE_LINE, Row
from lampwright_solver.formats.squares import Size
from lampwright_solver.games import GAMES

_LONGEST = 5 * MAX_CREDIT
_LABEL = re.compile(r"(.+?)(?::|\s[-–—])\s+\S*")
_LABELLED = re.compile(r"(title|author) ?[:=,;\t][\s,;]*(.+)", re.IGNORECASE)
_BOLD = re.compile(r"\*\*(\w[^*]*+)(?<=\S)\*\*")
_BULLET = re.compile(r"^([-*+•]) +(?!.*\1$)")
# A link that is an item of a Markdown list, up to its address.
_LINK_TEXT = re.compile(r"(?:[-*+•]|[0-9]+[.)]) +\[([^]]+)\]\(\S*")
_DECORATION = re.compile(r"^(?:#+\s|//|%|[-*=_~]{2,})\s*|\s?(?:[-*=_~#]{2,20}|:)$")
_LAST_SIZE = re.compile(rf"[\s,;(]{{0,9}}{SIZE.pattern}\)?$")
# Markup, an address, a sentence, or a label of something else.
_NO_TITLE = re.compile(
    r"^[<`]|://|(?:\s\S++){4}(?<=[.!?])$|^sep=|"
    r"^(?:end|(?:source|exported|date|size|level|difficulty|id|link|url|see)(?::.*)?)$",
    re.IGNORECASE,
)
_GAME_NAMES = {
    name: re.compile(
        r"\b(?:{})\b".format("|".join([game.title, *game.other_titles]).replace(" ", "[ _-]?")),
        re.IGNORECASE,
    )
    for name, game in GAMES.items()
}


def credits(titles: Sequence[Row]) -> dict[str, str]:
    """What follows `Title:` and `Author:`. Else the title opens the nearest paragraph with one."""
    found: dict[str, str] = {}
    lower = 0
    for title in reversed(titles):
        if found and title.line.number < lower - 1:
            break
        lower = title.line.number
        if title.is_words and (name := title_in(title.line.text)):
            found["title"] = name
    labelled = [_LABELLED.fullmatch(_bare(title.line.text)) for title in titles]
    return found | {match[1].lower(): match[2] for match in labelled if match}


def credits_of_code(match: re.Match[str], titles: Sequence[Row]) -> dict[str, str]:
    """For an ID or a link: "Monday: " before it, or the lines above, unless it is in a table."""
    if len(match.string) - len(match[0]) > _LONGEST or match.re is HEADING:
        return {}
    before, after = match.string[: match.start()].lstrip(), match.string[match.end() :].strip()
    label = _LINK_TEXT.fullmatch(before) or _LABEL.fullmatch(without_bold(before))
    if label and (name := title_in(label[1])):
        return credits(titles) | {"title": name}
    return {} if re.search("[,;\t|]", before + after) else credits(titles)


def title_in(text: str) -> str | None:
    name = rest = _LAST_SIZE.sub("", _bare(text))
    for pattern in _GAME_NAMES.values():
        rest = pattern.sub("", rest)
    is_other = _NO_TITLE.search(name) or _LABELLED.fullmatch(name)
    return name if any(map(str.isalpha, rest)) and not is_other else None


def game_in(text: str) -> str | None:
    """The game that a text names, if it names just one."""
    named = [name for name, pattern in _GAME_NAMES.items() if pattern.search(text)]
    return named[0] if len(named) == 1 else None


def stated_game(titles: Sequence[Row]) -> str | None:
    return next(filter(None, (game_in(title.text) for title in _unlabelled(titles))), None)


def stated_size(titles: Sequence[Row], top: int) -> Size | None:
    """Width and height, or the other way round, of the grid whose first line is `top`.

    A size in words further up, as in "My 7x7 puzzles", may be about other grids.
    """
    for title in _unlabelled(titles):
        if match := SIZE_LINE.fullmatch(title.text):
            return int(match[2]), int(match[1])
        touches = top - title.line.number <= len(titles) - titles.index(title)
        sizes = SIZE.findall(title.text)
        if len(sizes) == 1 and (touches or not title_in(title.text)):
            return int(sizes[0][0]), int(sizes[0][1])
    return None


def _unlabelled(titles: Sequence[Row]) -> list[Row]:
    """Nearest first. What follows `Title:` or `Author:` is only a name."""
    return [title for title in reversed(titles) if not _LABELLED.fullmatch(_bare(title.line.text))]


def _bare(text: str) -> str:
    """Without a sheet's padding and quotes, and the marks of a comment, a heading or a list."""
    text = re.sub(r'^(?:""[,;\t])++|(?:[,;\t]"")++$', "", text[:_LONGEST]).strip(" ,;\t|")
    if text[:1] == text[-1:] == '"':
        text = text[1:-1].replace('""', '"')
    return _DECORATION.sub("", _BULLET.sub("", without_bold(text.strip())))


def without_bold(text: str) -> str:
    return _BOLD.sub(r"\1", text)
