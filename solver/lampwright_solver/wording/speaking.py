"""Filling in the catalogue's sentences.

A sentence names its arguments in braces. A list is joined with "and", or with "or" when written
as `{name:or}`. A clue that has been named already may be written as `{name:short}`.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from string import Formatter
from typing import Any

from lampwright_solver.values import Square, Squares, Step, Technique, Verdict
from lampwright_solver.wording import english
from lampwright_solver.wording.messages import Clue, Line, Message, Sides, message

_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
"""Without I and O, which look like numbers."""


def say(*messages: Message) -> str:
    return _Speaker().say(messages)


def worded(
    technique: str,
    messages: Sequence[Message],
    nudge: Message,
    *,
    look: Squares = (),
    place: Squares = (),
    close: Squares = (),
    because: Squares = (),
    effort: int = 0,
) -> Step:
    """A step, told once with rows and columns and once with letters."""
    lettering = _Lettering()
    labelled_text = lettering.say(messages)
    labels = tuple([(letter, square) for square, letter in lettering.letters.items()])
    reasoning = say(*messages), place, close, because, effort
    return Step(technique, *reasoning, say(nudge), look, labels, labelled_text, tuple(messages))


def technique(name: str, stars: int | None) -> Technique:
    title, idea = english.TECHNIQUES[name]
    return Technique(title, stars, idea)


def why_steps_stop(verdict: Verdict) -> str | None:
    """None if the steps of this board reach a solution."""
    if verdict.sound:
        return None
    if verdict.ambiguous:
        return say(message("stopped.ambiguous", squares=str(len(verdict.ambiguous))))
    return say(message(f"stopped.{verdict.status}"))


class _Speaker:
    """Tells squares by their row and column."""

    _items_hold_commas = True

    def __init__(self) -> None:
        self._clues_named: list[Clue] = []

    def say(self, messages: Iterable[Message]) -> str:
        return " ".join([self._sentence(*each) for each in messages])

    def _sentence(self, key: str, arguments: Any) -> str:
        parts = []
        for words, name, form in _parsed(key, arguments.get("count") == 1):
            parts += [words, self._phrase(arguments[name], form) if name else ""]
        text = "".join(parts)
        return text[0].upper() + text[1:]

    def _phrase(self, value: Any, form: str) -> str:
        match value:
            case Clue():
                return self._clue(value, short=form == "short")
            case Line():
                return self._line(value)
            case Sides(number=(row, column)):
                sides = [english.SIDES[r - row, c - column] for r, c in value.squares]
                return _listed(sides, "and", ", ")
            case tuple():
                return self._square(value)
            case list():
                items = [self._phrase(item, "") for item in value]
                if isinstance(value[0], Sides) and len(value[0].squares) > 1:
                    return english.PHRASES["between_ways"].join(items)
                has_commas = self._items_hold_commas and "," in items[0]
                return _listed(items, form or "and", "; " if has_commas else ", ")
            case int() if value < len(english.COUNTS):
                return english.COUNTS[value]
        return str(value)

    def _clue(self, clue: Clue, *, short: bool) -> str:
        if not short:
            self._clues_named.append(clue)
            phrase = english.PHRASES["white" if clue.number is None else "number"]
            return phrase.format(number=clue.number, square=self._square(clue.square))
        alike = [named for named in self._clues_named if named.number == clue.number]
        which = "only" if len(alike) == 1 else "first" if clue == alike[0] else "second"
        return english.PHRASES[f"{which}_number"].format(number=clue.number)

    def _square(self, square: Square) -> str:
        """People count from 1."""
        return english.PHRASES["square"].format(row=square[0] + 1, column=square[1] + 1)

    def _line(self, line: Line) -> str:
        (row, column), (last_row, _) = line
        phrase = english.PHRASES["row" if row == last_row else "column"]
        return phrase.format(row=row + 1, column=column + 1)


class _Lettering(_Speaker):
    """Tells squares by letters, given in order of mention: A to Z, then AA, AB and on."""

    _items_hold_commas = False

    def __init__(self) -> None:
        super().__init__()
        self.letters: dict[Square, str] = {}

    def _square(self, square: Square) -> str:
        return self.letters.setdefault(square, _letters(len(self.letters)))

    def _line(self, line: Line) -> str:
        start, end = map(self._square, line)
        return english.PHRASES["line"].format(start=start, end=end)


def _letters(index: int) -> str:
    before, last = divmod(index, len(_LETTERS))
    return (_letters(before - 1) if before else "") + _LETTERS[last]


def _listed(items: list[str], joint: str, separator: str) -> str:
    *others, last = items
    if not others:
        return last
    comma = ";" if len(others) > 1 and separator == "; " else ""
    return english.PHRASES[joint].format(others=separator.join(others) + comma, last=last)


@cache
def _parsed(key: str, singular: bool) -> list[tuple[str, str | None, str]]:
    entry = english.SENTENCES[key]
    sentence = entry if isinstance(entry, str) else entry[not singular]
    return [(words, name, form or "") for words, name, form, _ in Formatter().parse(sentence)]
