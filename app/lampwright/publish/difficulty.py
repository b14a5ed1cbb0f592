"""How hard a puzzle is, as it is printed beside it."""

from lampwright_solver.values import Puzzle
from lampwright_solver.wording import Language


def stars_of(puzzle: Puzzle) -> int | None:
    stars = puzzle.facts.get("stars")
    return stars if isinstance(stars, int) else None


def par_of(puzzle: Puzzle, language: Language) -> str:
    return language.say("par", par=par) if (par := puzzle.facts.get("par")) else ""
