"""Finds the one answer of a reply that is judged, in time that is linear in its length.

Reasoning is never judged, a marked answer wins, and an unreadable final answer never falls back to
a draft. The choice never depends on which answer is right, so listing several gains nothing.
"""

import re
from typing import NamedTuple

from lampwright_solver.prompting.answers import Answer, answers_in, plain
from lampwright_solver.values import Board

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


class _Marked(NamedTuple):
    text: str
    is_enclosed: bool
    """A tag or a box says where its answer ends. A label does not."""


def final_answer(reply: str, board: Board) -> Answer | None:
    """None if the reply has no answer, or its final one cannot be read."""
    text = _without_reasoning(reply.lower())
    marked = _last_marked(text)
    text = plain(marked.text if marked else text)
    found = list(answers_in(text, board))
    # One square in a sentence is an answer only if a mark leaves nothing else.
    found = [each for each in found if not each.is_lone_square] or (found if marked else [])
    if not found:
        return None
    if marked and not marked.is_enclosed and not _WORD.search(text, 0, found[0].start):
        return found[0].answer
    answers = [each.answer for each in [each for each in found if each.is_firm] or found]
    if marked and marked.is_enclosed:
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


def _last_marked(text: str) -> _Marked | None:
    last, position = None, 0
    while mark := _MARK.search(text, position):
        start = position = mark.end()
        if mark["tag"]:
            # The closing tag is often the stop sequence, which an API leaves out.
            closing = _ANSWER_TAG.search(text, start)
            position = closing.start() if closing else len(text)
        elif mark["box"]:
            if (end := _closing_brace(text, start)) is None:
                return _Marked("", is_enclosed=True)
            position = end
        last = (start, position, True) if mark["tag"] or mark["box"] else (start, len(text), False)
    return last and _Marked(text[last[0] : last[1]], last[2])


def _closing_brace(text: str, start: int) -> int | None:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return None
