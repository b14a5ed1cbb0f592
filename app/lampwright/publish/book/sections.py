"""The order of a book's puzzles, and the sections that they fall into."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from lampwright.publish.template_data import stars_of
from lampwright_solver.games import GAMES, LEVELS, Game
from lampwright_solver.values import Puzzle
from lampwright_solver.wording import Language


@dataclass(frozen=True)
class Section:
    """`first` is the number of its first puzzle. One of mixed ranks has no `rank`."""

    first: int
    puzzles: Sequence[Puzzle]
    rank: int | str | None

    @property
    def stars(self) -> int | None:
        return self.rank if isinstance(self.rank, int) else None


def sections_of(puzzles: Sequence[Puzzle], *, keep_order: bool) -> list[Section]:
    """A section for each game and rank. A kept order that does not climb makes a single one."""
    if not keep_order:
        puzzles = sorted(puzzles, key=lambda p: (_place(p), area_of(p), p.difficulty))
    places = list(map(_place, puzzles))
    if places != sorted(places):
        return [Section(1, puzzles, None)]
    sections, first = [], 1
    for _, group in groupby(puzzles, _place):
        members = list(group)
        sections.append(Section(first, members, rank_of(members[0])))
        first += len(members)
    return sections


def rank_of(puzzle: Puzzle) -> int | str:
    """Its stars, or its level if it has none."""
    return stars_of(puzzle) or level_of(puzzle)


def level_of(puzzle: Puzzle) -> str:
    return GAMES[puzzle.board.game].nearest_level(puzzle)


def area_of(puzzle: Puzzle) -> int:
    return puzzle.board.width * puzzle.board.height


def games_of(puzzles: Sequence[Puzzle]) -> list[Game]:
    return [GAMES[name] for name in dict.fromkeys(puzzle.board.game for puzzle in puzzles)]


def default_subtitle(puzzles: Sequence[Puzzle], language: Language) -> str:
    if len(games_of(puzzles)) > 1:
        return language.say("book.subtitle_of_two_games", count=len(puzzles))
    ends = min(puzzles, key=_place), max(puzzles, key=_place)
    first, last = (language.say(f"rank.{rank_of(puzzle)}") for puzzle in ends)
    if first == last:
        return language.say("book.subtitle_of_one_rank", count=len(puzzles), rank=first)
    return language.say("book.subtitle_of_a_range", count=len(puzzles), first=first, last=last)


def _place(puzzle: Puzzle) -> tuple[int, bool, int]:
    """A board that was too large to be given stars comes after those that have them."""
    game, stars = list(GAMES).index(puzzle.board.game), stars_of(puzzle)
    return game, stars is None, stars or LEVELS.index(level_of(puzzle))
