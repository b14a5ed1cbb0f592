"""A model's reply as text, from the forms in which trainers and chat APIs hand it over."""

import re
from collections.abc import Mapping, Sequence

from lampwright_solver.values import PuzzleError

_ROLES = ("assistant", "user", "system", "developer", "tool", "function")
_TEXT_PARTS = ("text", "output_text")
_OTHER_PARTS = re.compile("reasoning|thinking|refusal|tool|call|image|audio")


def text_of(reply: object) -> str:
    """The text itself, or the assistant's last message.

    Other roles are passed over, so that an answer in the prompt or from a tool earns nothing.
    An unknown type raises, since a reward of 0 would hide the caller's mistake for a whole run.
    """
    items = _items(reply)
    messages = [item for item in items if _field(item, "role") is not None]
    if not messages:
        return _content_text(reply)
    for item in items:
        if (role := _field(item, "role")) is None:
            _part_text(item)  # Reasoning and tool calls may stand between the messages.
        elif not isinstance(role, str) or role not in _ROLES:
            raise PuzzleError(f"{role!r:.40} is not a role; a model's reply has the role assistant")
    said = [message for message in messages if _field(message, "role") == "assistant"]
    return _content_text(_field(said[-1], "content")) if said else ""


def _content_text(content: object) -> str:
    """Chat APIs give None for a model that said nothing."""
    if content is None or isinstance(content, str):
        return content or ""
    return "\n".join(map(_part_text, _items(content)))


def _part_text(part: object) -> str:
    kind, text = _field(part, "type"), _field(part, "text")
    if isinstance(kind, str) and kind in _TEXT_PARTS and isinstance(text, str):
        return text
    if isinstance(kind, str) and _OTHER_PARTS.search(kind):
        return ""
    raise PuzzleError(
        "a reply is one text, or chat messages with a role and a content; "
        f"this one holds a {type(part).__name__} that is no message and no part of one"
    )


def _items(value: object) -> Sequence[object]:
    value = value.tolist() if hasattr(value, "tolist") else value  # pandas holds lists as arrays.
    return value if isinstance(value, list | tuple) else [value]


def _field(value: object, name: str) -> object:
    return value.get(name) if isinstance(value, Mapping) else getattr(value, name, None)
