"""What a title looks like, and what it says of the board below it."""

import re
from dataclasses import dataclass

from lampwright_solver.games import GAMES
from lampwright_solver.notation.lines import Line
from lampwright_solver.reading.spellings import SQUARES

# Titles that can be made of nothing but the symbols of a row.
NUMBER = re.compile(r"(?:[#(\[A-Z] ?)?[1-9][0-9]{0,3}(?:[.):\]]|/[0-9]+)?")
SIZE = re.compile(r"(?<![\w.])([1-9][0-9]{0,8}) ?[xX×] ?([1-9][0-9]{0,8})(?!\w)")
DATE = re.compile(r"20[0-9]{2}([-./])[01][0-9]\1[0-3][0-9]|(?:[0-3]?[0-9][-./]){2}20[0-9]{2}")
RULE = re.compile(r"([-_*#=~`・□⬜■⬛])\1{2,}")
# The first line of a puzzlekit puzzle: height, then width.
SIZE_LINE = re.compile(r"([1-9][0-9]{0,8}) +([1-9][0-9]{0,8})")
# What stands between puzzles on a line of its own: "* * *", "--", or a page's "- 3 -".
ORNAMENT = re.compile(r"(\D)(?: ?\1)*+|- [0-9]+ -")
# The first line of our own text format, where it quotes a title or an author.
HEADING = re.compile(
    rf"\s*(?:{'|'.join(game.title for game in GAMES.values())}) [0-9]+×[0-9]+: "
    r'[a-z0-9, ]*(?:title|author) "'
)

_WORD = re.compile(r"[^\W\d_]{2,}")
_DECORATED = re.compile(r"(?:#+|//|([-*=_~])\1+) .*[^\W\d_]{3}")
# These are typed for 0, 1 and a bulb, and so make no word.
_LOOKALIKES = SQUARES | set("oOlI")
_NAMES = {
    name: re.compile(
        r"\b(?:{})\b".format("|".join([game.title, *game.other_titles]).replace(" ", "[ _-]?")),
        re.IGNORECASE,
    )
    for name, game in GAMES.items()
}


@dataclass(frozen=True, slots=True)
class Title:
    line: Line
    text: str

    def touches(self, line: Line) -> bool:
        return line.number - self.line.number <= 1

    def is_underlined_by(self, line: Line, rule: str) -> bool:
        return self.touches(line) and len(rule) == len(self.text)

    @property
    def game(self) -> str | None:
        return game_in(self.text)

    @property
    def number(self) -> int | None:
        """Its value, if it is only a number."""
        return int(self.text) if re.fullmatch("[1-9][0-9]{0,3}", self.text) else None

    @property
    def size(self) -> tuple[int, int] | None:
        """Width and height, if it states one size."""
        if match := SIZE_LINE.fullmatch(self.text):
            return int(match[2]), int(match[1])
        sizes = SIZE.findall(self.text)
        return (int(sizes[0][0]), int(sizes[0][1])) if len(sizes) == 1 else None

    @property
    def promises_board(self) -> bool:
        """Whether it is a bare size or our own heading, which a board of that size must follow."""
        text = self.text.removeprefix(f"{GAMES[self.game].title} " if self.game else "")
        return bool(SIZE_LINE.fullmatch(text) or SIZE.fullmatch(text.partition(":")[0]))

    @property
    def promised_width(self) -> int | None:
        return self.size[0] if self.size and self.promises_board else None

    def size_of(self, top: Line) -> tuple[int, int] | None:
        """The size that it gives the grid below. One further up, as in "My 7x7 puzzles", is not."""
        return self.size if self.touches(top) or self.promises_board else None

    def allows(self, width: int, height: int) -> bool:
        """People write a size either way round; puzzlekit does not."""
        turned = self.size == (height, width) and not SIZE_LINE.fullmatch(self.text)
        return turned or self.size == (width, height)


def game_in(text: str) -> str | None:
    """The game that a text names, if it names just one."""
    named = [name for name, pattern in _NAMES.items() if pattern.search(text)]
    return named[0] if len(named) == 1 else None


def without_games(text: str) -> str:
    for pattern in _NAMES.values():
        text = pattern.sub("", text)
    return text


def is_wordy(text: str) -> bool:
    return any(len(set(word)) > 1 and set(word) - _LOOKALIKES for word in _WORD.findall(text))


def is_decorated(text: str) -> bool:
    """As in "## Monday" or "*** Easy ***"."""
    return bool(_DECORATED.match(text))
