"""Putting things into words, last of all, from a catalogue of whole sentences."""

from lampwright_solver.values import LANGUAGES, Message
from lampwright_solver.values.steps import Line
from lampwright_solver.wording.language import (
    ENGLISH,
    Language,
    language_named,
    violation,
    worded,
)
from lampwright_solver.wording.messages import Clue, Sides, message

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Clue",
    "Language",
    "Line",
    "Message",
    "Sides",
    "counted",
    "language_named",
    "message",
    "violation",
    "worded",
]


def counted(count: int, noun: str) -> str:
    """For error messages, which are in English only."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
