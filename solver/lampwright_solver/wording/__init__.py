"""Putting things into words, last of all, from a catalogue of whole sentences."""

from lampwright_solver.wording.messages import Clue, Line, Message, Sides, message
from lampwright_solver.wording.speaking import say, technique, why_steps_stop, worded

__all__ = [
    "Clue",
    "Line",
    "Message",
    "Sides",
    "counted",
    "message",
    "say",
    "technique",
    "why_steps_stop",
    "worded",
]


def counted(count: int, noun: str) -> str:
    """For error messages, which are in English only."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
