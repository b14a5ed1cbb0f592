"""A model's reply as text, from the forms in which trainers and chat APIs hand it over."""

from collections.abc import Mapping


def text_of(reply: object) -> str:
    """The text itself, or the assistant's last message. Anything else has no text.

    Other roles are passed over, so that an answer in the prompt or from a tool earns nothing.
    """
    if isinstance(reply, str):
        return reply
    messages = [reply] if isinstance(reply, Mapping) else _mappings(reply)
    contents = [each.get("content") for each in messages if _says(each, "role", "assistant")]
    content = contents[-1] if contents else ""
    if isinstance(content, str):
        return content
    texts = [part.get("text") for part in _mappings(content) if _says(part, "type", "text")]
    return "\n".join(text for text in texts if isinstance(text, str))


def _mappings(value: object) -> list[Mapping[str, object]]:
    value = value.tolist() if hasattr(value, "tolist") else value  # pandas holds lists as arrays.
    items = value if isinstance(value, list | tuple) else ()
    return [item for item in items if isinstance(item, Mapping)]


def _says(fields: Mapping[str, object], key: str, word: str) -> bool:
    return isinstance(value := fields.get(key), str) and value == word
