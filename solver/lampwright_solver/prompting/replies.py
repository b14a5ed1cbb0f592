"""Finds the one answer of a reply that is judged, in time that is linear in its length.

Reasoning is never judged, a marked answer wins, and an unreadable final answer never falls back to
a draft. The choice never depends on which answer is right, so listing several gains nothing.
"""

import re
from collections.abc import Mapping, Sequence

from lampwright_solver.prompting.answers import Answer, answers_in, plain
from lampwright_solver.values import Board, PuzzleError

_THINKING = "think|thinking|thought|reasoning|scratchpad|analysis"
# Tags, Mistral's brackets, and the channels of gpt-oss.
_REASONING_TAG = re.compile(
    rf"(?P<open><(?:{_THINKING})>|\[think\]|<\|channel\|>analysis)"
    rf"|</(?:{_THINKING})>|\[/think\]|<\|channel\|>final<\|message\|>"
)
_REASONING_FIELD = re.compile(rf'"(?:{_THINKING}|explanation)"\s*+:\s*+"(?:[^"\\]|\\.)*+"?')

_ANSWER_TAG = re.compile(r"</?(?:final_)?answer>")
_BRACE = re.compile(r"[{}]")
_MARK = re.compile(
    r"""
      (?P<tag> <(?:final_)?answer> )
    | (?P<box> \\(?:boxed|fbox) \s*+ \{ )
    | "(?:final_)?answer" \s*+ :
    | (?: ^ | (?<=[.!?]\ ) ) [ \t#*_]*+     # A label starts a line or a sentence.
      (?: (?:so|thus|therefore),?\ )? (?: (?:the|my)\ )? (?:final\ )? (?:answer|antwort|答え|回答)
      [ *_]*+ (?: : | $ | is [ *_]*+ (?: : | (?= [\s$`]*+ [\[(] ) ) )
    """,
    re.MULTILINE | re.VERBOSE,
)
_WORD = re.compile(r"[^\W_]")

_ROLES = ("assistant", "user", "system", "developer", "tool", "function")
_TEXT_PARTS = ("text", "output_text")
_OTHER_PARTS = re.compile("reasoning|thinking|refusal|tool|call|image|audio")


def final_answer(reply: object, board: Board) -> Answer | None:
    """None if the reply has no answer, or its final one cannot be read."""
    text = _without_reasoning(_text_of(reply).lower())
    marked, is_enclosed = _last_marked(text)
    text = plain(text if marked is None else marked)
    found = list(answers_in(text, board))
    # One square in a sentence is an answer only if a mark leaves nothing else.
    found = [each for each in found if not each.is_lone_square] or (found if marked else [])
    if not found:
        return None
    if marked and not is_enclosed and not _WORD.search(text, 0, found[0].start):
        return found[0].answer
    answers = [each.answer for each in [each for each in found if each.is_firm] or found]
    if is_enclosed:
        different = {answer and tuple(sorted(answer.squares)) for answer in answers}
        return answers[-1] if len(different) == 1 else None
    return answers[-1]


def _without_reasoning(text: str) -> str:
    kept: list[str] = []
    start, is_reasoning = 0, False
    for tag in _REASONING_TAG.finditer(text):
        if tag["open"] and not is_reasoning:
            kept.append(text[start : tag.start()])
        elif not is_reasoning:  # The chat template opened the reasoning, before the reply began.
            kept.clear()
        start, is_reasoning = tag.end(), bool(tag["open"])
    if not is_reasoning:
        kept.append(text[start:])
    return _REASONING_FIELD.sub("", "\n".join(kept))


def _last_marked(text: str) -> tuple[str | None, bool]:
    """The text after the last mark, and whether it is enclosed: by a tag or a box, not a label."""
    last, position = None, 0
    while mark := _MARK.search(text, position):
        start = position = mark.end()
        if mark["tag"]:
            # The closing tag is often the stop sequence, which an API leaves out.
            closing = _ANSWER_TAG.search(text, start)
            position = closing.start() if closing else len(text)
        elif mark["box"]:
            if (end := _closing_brace(text, start)) is None:
                return "", True
            position = end
        last = slice(start, position if mark["tag"] or mark["box"] else None)
    return (text[last], last.stop is not None) if last else (None, False)


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return None


def _text_of(reply: object) -> str:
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
