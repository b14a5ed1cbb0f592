"""A step in the prompt's terms, which count rows and columns from 0."""

from dataclasses import replace
from typing import Any

from lampwright_solver.values import Message, Step
from lampwright_solver.wording import Language


def counted_from_zero(step: Step, language: Language) -> Step:
    """Sentences count from 1, so each is told of the squares one up and one to the left."""
    assert step.nudge_message
    text = language.tell(*map(_moved_message, step.messages))
    return replace(step, text=text, nudge=language.tell(_moved_message(step.nudge_message)))


def _moved_message(message: Message) -> Message:
    moved = {n: v - 1 if n == "row" else _moved(v) for n, v in message.arguments.items()}
    return Message(message.key, moved)


def _moved(value: Any) -> Any:
    if type(value) is tuple and type(value[0]) is int:
        return value[0] - 1, value[1] - 1
    if type(value) in (list, tuple):
        return type(value)(map(_moved, value))
    return value._make(map(_moved, value)) if hasattr(value, "_make") else value
