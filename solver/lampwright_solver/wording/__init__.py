"""Putting things into words, last of all, from a catalogue of whole sentences."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from importlib import import_module
from typing import TypeVar

from lampwright_solver.options import choice
from lampwright_solver.values import LANGUAGES as LANGUAGES
from lampwright_solver.values import Argument, Message, Step, Technique, Verdict, Violation
from lampwright_solver.wording.speaking import LetterSpeaker, Speaker

_AnyStep = TypeVar("_AnyStep", bound=Step)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._catalogue = import_module(f"{__name__}.catalogues.{code}")

    def say(self, key: str, /, **arguments: Argument) -> str:
        """One entry of the catalogue, which may be a heading or a caption."""
        return Speaker(self._catalogue).fill(key, arguments)

    def tell(self, *messages: Message, count_from: int = 1) -> str:
        """Whole sentences, one after another."""
        return Speaker(self._catalogue, count_from).tell(messages)

    def step(self, step: _AnyStep, count_from: int = 1) -> _AnyStep:
        """A step or a hint in this language, told once by rows and columns and once by letters."""
        assert step.nudge_message
        speaker = LetterSpeaker(self._catalogue)
        return replace(
            step,
            text=self.tell(*step.messages, count_from=count_from),
            nudge=self.tell(step.nudge_message, count_from=count_from),
            labelled_text=speaker.tell(step.messages),
            labels=tuple(speaker.labels.values()),
        )

    def violation(self, violation: Violation) -> Violation:
        return replace(violation, text=self.tell(violation.message))

    def why_steps_stop(self, verdict: Verdict) -> str | None:
        """None if the steps of this board reach a solution."""
        if verdict.sound:
            return None
        if verdict.ambiguous:
            return self.say("stopped.ambiguous", squares=len(verdict.ambiguous))
        return self.say(f"stopped.{verdict.status}")

    def technique(self, name: str, stars: int | None = None) -> Technique:
        return Technique(self.say(f"title.{name}"), stars, self.say(f"idea.{name}"))

    def title(self, game: str) -> str:
        return self.say(f"game.{game}")

    def rules(self, game: str) -> Sequence[str]:
        """A few sentences that teach the game on paper. The last is about printed answers."""
        keys = self._catalogue.SENTENCES
        return tuple(self.say(key) for key in keys if key.startswith(f"rules.{game}."))

    def date(self, day: date) -> str:
        from babel.dates import format_date  # Slow to import, and few commands need it.

        return format_date(day, "full", self._catalogue.LOCALE)


ENGLISH = Language("en")


def language_named(code: object) -> Language:
    return Language(choice(code, LANGUAGES, "language"))


def counted(count: int, noun: str) -> str:
    """For error messages, which are in English only."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
