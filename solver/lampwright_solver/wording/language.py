"""A language: its catalogue, and all that can be said in it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from lampwright_solver.values import (
    LANGUAGES,
    Message,
    PuzzleError,
    Square,
    Squares,
    Step,
    Technique,
    Verdict,
    Violation,
)
from lampwright_solver.values.steps import Line
from lampwright_solver.wording.messages import Argument, message
from lampwright_solver.wording.speaking import Catalogue, LetterSpeaker, Speaker

_AnyStep = TypeVar("_AnyStep", bound=Step)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._catalogue = Catalogue(import_module(f"lampwright_solver.wording.catalogues.{code}"))

    def say(self, key: str, /, **arguments: Argument) -> str:
        """One entry of the catalogue, which may be a heading or a caption."""
        return Speaker(self._catalogue).fill(key, arguments)

    def tell(self, *messages: Message) -> str:
        """Whole sentences, one after another."""
        return Speaker(self._catalogue).tell(messages)

    def step(self, step: _AnyStep) -> _AnyStep:
        """A game's step or hint, which comes in English, in this language."""
        if self is ENGLISH:
            return step
        return replace(step, **self._words_of(step.messages, step.nudge_message))

    def violation(self, violation: Violation) -> Violation:
        if self is ENGLISH:
            return violation
        return replace(violation, text=self.tell(*violation.messages))

    def why_steps_stop(self, verdict: Verdict) -> str | None:
        """None if the steps of this board reach a solution."""
        if verdict.sound:
            return None
        if verdict.ambiguous:
            return self.say("stopped.ambiguous", squares=len(verdict.ambiguous))
        return self.say(f"stopped.{verdict.status}")

    def technique(self, name: str, stars: int | None = None) -> Technique:
        title, idea = self._catalogue.entries.TECHNIQUES[name]
        return Technique(title, stars, idea)

    def title(self, game: str) -> str:
        return self.say(f"game.{game}")

    def rules(self, game: str) -> Sequence[str]:
        """A few sentences that teach the game on paper. The last is about printed answers."""
        return tuple(self._catalogue.entries.RULES[game])

    def date(self, day: date) -> str:
        from babel.dates import format_date  # Slow to import, and few commands need it.

        return format_date(day, "full", self._catalogue.entries.LOCALE)

    def _words_of(self, messages: Sequence[Message], nudge: Any) -> dict[str, Any]:
        """The fields of a step that depend on the language. So does the order of its letters."""
        speaker = LetterSpeaker(self._catalogue)
        return {
            "text": self.tell(*messages),
            "nudge": self.tell(nudge),
            "labelled_text": speaker.tell(messages),
            "labels": tuple([(letter, square) for square, letter in speaker.letters.items()]),
        }


def language_named(code: object) -> Language:
    """Its catalogue is loaded when it is first asked for."""
    if not isinstance(code, str) or code not in LANGUAGES:
        shown = repr(code)[:40]
        raise PuzzleError(f"{shown} is not a language; choose from {', '.join(LANGUAGES)}")
    return _loaded(code)


_loaded = cache(Language)
ENGLISH = language_named("en")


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
    stars: int | None = None,
    lines: tuple[Line, ...] = (),
) -> Step:
    """A step in English, told once with rows and columns and once with letters."""
    return Step(
        technique,
        place=place,
        close=close,
        because=because,
        effort=effort,
        look=look,
        stars=stars,
        lines=lines,
        messages=tuple(messages),
        nudge_message=nudge,
        **ENGLISH._words_of(messages, nudge),
    )


def violation(rule: str, square: Square, key: str, **arguments: Argument) -> Violation:
    """A broken rule in English. Its sentence may name the `square`."""
    told = message(key, square=[square], **arguments)
    return Violation(rule, square, ENGLISH.tell(told), (told,))
