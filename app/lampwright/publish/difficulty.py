"""How hard a puzzle is, as it is printed beside it."""

from lampwright_solver.values import Puzzle
from lampwright_solver.wording import Language

MOST_STARS = 5


def stars_of(puzzle: Puzzle) -> int | None:
    stars = puzzle.facts.get("stars")
    return stars if isinstance(stars, int) else None


def row_of_stars(stars: int) -> str:
    return "★" * stars + "☆" * (MOST_STARS - stars)


def difficulty_of(puzzle: Puzzle, language: Language) -> str:
    """Its stars or its par, if it has either."""
    if stars := stars_of(puzzle):
        return row_of_stars(stars)
    return language.say("par", par=par) if (par := puzzle.facts.get("par")) else ""
