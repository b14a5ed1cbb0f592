"""What a book teaches, all of it from the games' own reasoning.

Examples are small boards that are made for the purpose, so that they are easy to follow and give
away none of the book's puzzles. Their seeds are fixed, so the same puzzles get the same lessons.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

from lampwright.publish.book.sections import Section, games_of
from lampwright.publish.difficulty import stars_of
from lampwright_solver.games import GAMES, LEVELS, Game, Spec, best_spec, make_puzzle, prove
from lampwright_solver.values import Board, Puzzle, PuzzleError, Step
from lampwright_solver.wording import Language

_FIRST_SEED = 2**62
_TUTORIAL_STEPS = 7
# Techniques of three stars or more are too rare on the first of these to look for them there.
_SIDES = 5, 6, 8
_TUTORIALS_TO_TRY, _EXAMPLES_TO_TRY = 100, 5
# A section's commonest techniques show in this many of its puzzles.
_SAMPLE = 20
_MOST_LESSONS = 4


@dataclass(frozen=True)
class Worked:
    puzzle: Puzzle
    steps: Sequence[Step]


@dataclass(frozen=True)
class Lesson:
    """A technique, with the step of a worked puzzle that shows it if one was found."""

    title: str
    idea: str
    is_new: bool
    example: tuple[Worked, int] | None


class Teacher:
    def __init__(self, puzzles: Sequence[Puzzle], language: Language) -> None:
        self._language = language
        self._printed = {_fingerprint(puzzle.board) for puzzle in puzzles}
        self._taught: set[tuple[str, str]] = set()

    def tutorial(self, game: Game) -> Worked:
        """An easy puzzle that shows as many techniques as it can in a handful of steps."""

        def flaws(worked: Worked) -> tuple[int, int]:
            techniques = {step.technique for step in worked.steps}
            repeats = len(worked.steps) - len({step.labelled_text for step in worked.steps})
            return -len(techniques), 2 * repeats + abs(len(worked.steps) - _TUTORIAL_STEPS)

        return self._reworded(min(self._unprinted(_easy(game.name)), key=flaws))

    def lessons(self, section: Section) -> list[Lesson]:
        """The commonest techniques that the section brings in, or else the one it uses most."""
        sample = section.puzzles[:: -(-len(section.puzzles) // _SAMPLE)]
        return [
            lesson
            for game in games_of(sample)
            for lesson in self._lessons(game, [p for p in sample if p.board.game == game.name])
        ]

    def _lessons(self, game: Game, puzzles: Sequence[Puzzle]) -> Iterator[Lesson]:
        uses = Counter(step.technique for puzzle in puzzles for step in _steps(puzzle))
        tiers: dict[int, list[str]] = defaultdict(list)
        for name, _ in uses.most_common():
            tiers[_stars(game, name)].append(name)
        hardest = tiers.pop(max(tiers)) if tiers else []
        taught = {name for owner, name in self._taught if owner == game.name}
        # A book may start high, or jump: a tier that it has skipped gets one lesson here.
        known = {1, *(_stars(game, name) for name in taught)}
        new = [names[0] for stars, names in tiers.items() if stars not in known]
        new += [name for name in hardest if name not in taught]
        chosen = new[:_MOST_LESSONS] or hardest[:1]
        for name in sorted(chosen, key=list(game.techniques).index):
            self._taught.add((game.name, name))
            technique = self._language.technique(name)
            yield Lesson(technique.title, technique.idea, bool(new), self._example(game, name))

    def _example(self, game: Game, technique: str) -> tuple[Worked, int] | None:
        """The use that is quickest to read: few words, on a board with few marks."""
        uses = [
            (len(step.labelled_text) + 12 * index, worked, index)
            for worked in self._unprinted(_needing(game.name, technique))
            for index, step in enumerate(worked.steps)
            if step.technique == technique
        ]
        if not uses:
            return None
        _, worked, index = min(uses, key=lambda use: use[0])
        return self._reworded(worked), index

    def _reworded(self, worked: Worked) -> Worked:
        """Examples are chosen in English, so that every language gets the same ones."""
        return Worked(worked.puzzle, list(map(self._language.step, worked.steps)))

    def _unprinted(self, examples: Sequence[Worked]) -> Sequence[Worked]:
        return [
            w for w in examples if _fingerprint(w.puzzle.board) not in self._printed
        ] or examples


def hint_for(puzzle: Puzzle, language: Language) -> str:
    """The first step. A puzzle that gets harder than its start also gets a nudge for that point."""
    game, steps = GAMES[puzzle.board.game], _steps(puzzle)
    if not steps:
        return language.say("book.solved")
    key_step = max(steps, key=lambda step: _stars(game, step.technique))
    first, later = language.step(steps[0]).text, language.step(key_step).nudge
    if key_step is steps[0] or not stars_of(puzzle):
        return first
    return language.say("book.hint_with_a_later_one", first=first, later=later)


def mark_of(puzzle: Puzzle) -> str:
    """How its answer is marked: with a "disc" that gives light, or a "ring" to press."""
    tiles = GAMES[puzzle.board.game].picture(puzzle.board, puzzle.solution)
    return next(tile.mark for row in tiles for tile in row if tile.mark)


@cache
def _easy(game: str) -> list[Worked]:
    return _worked(best_spec(game, LEVELS[0], size=(_SIDES[0],) * 2), _TUTORIALS_TO_TRY)


@cache
def _needing(game: str, technique: str) -> list[Worked]:
    """Boards of the smallest size that has them, if any size has."""
    if not (stars := _stars(GAMES[game], technique)):
        return _easy(game)
    for side in _SIDES[stars >= 3 :]:
        with suppress(PuzzleError):
            spec = best_spec(game, stars=stars, needs=technique, size=(side, side))
            return _worked(spec, _EXAMPLES_TO_TRY)
    return []


def _worked(spec: Spec, count: int) -> list[Worked]:
    puzzles = (make_puzzle(spec, _FIRST_SEED + number) for number in range(count))
    return [Worked(puzzle, _steps(puzzle)) for puzzle in puzzles]


@lru_cache(maxsize=2 * _SAMPLE)
def _steps(puzzle: Puzzle) -> Sequence[Step]:
    game = GAMES[puzzle.board.game]
    return game.explain(prove(puzzle.board))


def _stars(game: Game, technique: str) -> int:
    return game.techniques[technique].stars or 0


def _fingerprint(board: Board) -> int:
    return GAMES[board.game].fingerprint(board)
