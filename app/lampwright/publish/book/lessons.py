"""What a book teaches, all of it from the games' own reasoning."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from lampwright.publish.book.design import Design
from lampwright.publish.book.manuscript import Paragraph, chapter
from lampwright.publish.book.rows import Item
from lampwright.publish.book.sections import Section
from lampwright.publish.drawing import PRINT, Palette
from lampwright.publish.examples import example_of, tutorial_boards
from lampwright.publish.steps import draw_step
from lampwright.publish.template_data import in_ink, picture
from lampwright.publish.typesetting import Data
from lampwright_solver import explain
from lampwright_solver.games import GAMES, Game, prove
from lampwright_solver.values import Board, Puzzle, Squares, Step

# Light is shaded where it is being explained. Lights Out prints lit tiles white, as its rules say.
_WITH_LIGHT = {**PRINT, "yellow": "#e0e0e0"}
_PALE = {"black": "#737373", "disc": "#737373", "line": "#999999"}


class Teacher:
    """Goes through a book's sections in order. `hints` fills as it goes, if the book has any."""

    def __init__(self, puzzles: Sequence[Puzzle], design: Design) -> None:
        self._puzzles, self._design = puzzles, design
        self._language, self._say = design.language, design.language.say
        self._taught: set[str] = set()
        self.hints: list[Item] = []

    def sample(self, game: Game) -> tuple[Board, Squares]:
        """A small puzzle and its answer, which is none of the book's if that can be helped."""
        printed = {game.fingerprint(p.board) for p in self._puzzles if p.board.game == game.name}
        board = min(tutorial_boards(game.name), key=lambda b: game.fingerprint(b) in printed)
        return board, prove(board).solution or ()

    def tutorial(self, game: Game, own_rules: Sequence[Paragraph]) -> Data:
        say, (board, answer) = self._say, self.sample(game)
        steps = explain(board, language=self._language.code)
        rules = [
            Paragraph("item", rule, f"{number}.")
            for number, rule in enumerate(self._language.rules(game.name), 1)
        ]
        figures = [
            _figure(say("book.step", number=n + 1), [step.labelled_text], board, step, steps[:n])
            for n, step in enumerate(steps)
        ]
        end = Step("solved", "")
        figures.append(_figure(say("book.solved"), [say("book.tutorial_ends")], board, end, steps))
        name = say("book.how_to_play", game=self._language.title(game.name))
        key = say("book.key_to_bulbs") if has_bulbs(board.game) else say("book.key_to_presses")
        return chapter(name, own_rules or rules) | {
            "puzzle": in_ink(board),
            "answer": in_ink(board, answer),
            "key": [say("book.key_to_pictures"), key],
            "figures": figures,
        }

    def lessons(self, section: Section) -> Data:
        """Every technique that the section brings in, or else the hardest that it uses."""
        used: set[str] = set()
        for number, puzzle in enumerate(section.puzzles, section.first):
            steps = explain(puzzle.board)
            used.update(step.technique for step in steps)
            if self._design.hints:
                self.hints.append(self._hint(number, puzzle.board, steps))
        in_order = [(g, name) for g in GAMES.values() for name in g.techniques if name in used]
        new = [(game, name) for game, name in in_order if name not in self._taught]
        self._taught |= used
        if new:
            lead = self._say("book.new_techniques", count=len(new))
        else:
            lead = self._say("book.known_technique") if used else ""
        return {"lead": lead, "figures": [self._lesson(*each) for each in new or in_order[-1:]]}

    def _lesson(self, game: Game, name: str) -> Data:
        technique = self._language.technique(name)
        board, step, earlier = example_of(game.name, name, self._language.code)
        texts = [technique.idea, self._say("book.example", reason=step.labelled_text)]
        return _figure(technique.title, texts, board, step, earlier) | {"technique": name}

    def _hint(self, number: int, board: Board, steps: Sequence[Step]) -> Item:
        if not steps:
            solved = in_ink(board)
            return Item(number, solved, notes=("", self._say("book.solved")))
        index, palette = _first_key_step(steps), _palette(board)
        step = replace(steps[index], labels=())
        drawing = draw_step(board, step, steps[:index], palette, {**palette, **_PALE})
        placing = "book.hint.bulbs" if has_bulbs(board.game) else "book.hint.presses"
        key, squares = (placing, step.place) if step.place else ("book.hint.crosses", step.close)
        notes = self._language.technique(step.technique).title, self._say(key, count=len(squares))
        return Item(number, picture(drawing), notes=notes, technique=step.technique)


@cache
def has_bulbs(game: str) -> bool:
    """Whether its answers are marked with discs that give light, and not with rings to press."""
    board = tutorial_boards(game)[0]
    tiles = GAMES[game].picture(board, prove(board).solution)
    return any(tile.mark == "disc" for row in tiles for tile in row)


def _first_key_step(steps: Sequence[Step]) -> int:
    """Where every step is of the plainest kind, the first that puts something on the board."""
    stars = [step.stars or 1 for step in steps]
    if max(stars) > 1:
        return stars.index(max(stars))
    return next((index for index, step in enumerate(steps) if step.place), 0)


def _figure(
    title: str, texts: Sequence[str], board: Board, step: Step, earlier: Sequence[Step]
) -> Data:
    drawing = draw_step(board, step, earlier, _palette(board))
    return {"title": title, "texts": texts, "picture": picture(drawing)}


def _palette(board: Board) -> Palette:
    return _WITH_LIGHT if has_bulbs(board.game) else PRINT
