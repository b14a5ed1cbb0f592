"""What reading an input gives: for each puzzle in it, a board or the reason there is none."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any
from unicodedata import normalize

from lampwright_solver.formats.lines import MAX_TYPED
from lampwright_solver.games import at_stage, prove_and_grade
from lampwright_solver.values import Board, Puzzle, PuzzleError

MAX_CREDIT = 200
"""The most characters in a title or an author."""
_MAKERS = ("author", "setter", "creator", "constructor", "composer", "designer", "credit")
AUTHOR_FIELDS = (*_MAKERS, *[f"{name}s" for name in _MAKERS], "by", "set by", "created by")
CREDIT_FIELDS = {"title": "title", "name": "title"} | dict.fromkeys(AUTHOR_FIELDS, "author")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Entry:
    board: Board
    line: int = 1
    record: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What solving cannot tell, where our own jsonl or csv gave it: level, stage, generator,
    seed, style, split, steps, teaches and a model's reply."""
    warnings: tuple[str, ...] = ()
    title: str | None = None
    author: str | None = None

    @property
    def credits(self) -> dict[str, str]:
        """The title and the author, as fields of a record."""
        given = {"title": self.title, "author": self.author}
        return {name: text for name, text in given.items() if text}

    def with_warning(self, warning: str) -> "Entry":
        return replace(self, warnings=(*self.warnings, warning))

    def with_credits(self, fields: Mapping[str, object]) -> "Entry":
        """Take a title and an author from these fields, unless the entry has its own."""
        entry = self
        for name, credit in CREDIT_FIELDS.items():
            if name in fields and not getattr(entry, credit) and (text := _one_line(fields[name])):
                if len(text) > MAX_CREDIT:
                    entry = entry.with_warning(f"the {credit} is cut to {MAX_CREDIT} characters")
                change: dict[str, Any] = {credit: text[:MAX_CREDIT].rstrip()}
                entry = replace(entry, **change)
        return entry

    def puzzle(self) -> Puzzle:
        """Prove and grade the board. Its record's level and stage stand, if it can have them."""
        puzzle = self.with_origin(prove_and_grade(self.board))
        with suppress(PuzzleError):
            levelled = replace(puzzle, level=self.record.get("level", puzzle.level))
            return at_stage(levelled, self.record.get("stage"))
        return puzzle

    def with_origin(self, puzzle: Puzzle) -> Puzzle:
        """The board's proved puzzle, with all that the input says of who or what made it."""
        style = {"style": self.record["style"]} if "style" in self.record else {}
        return replace(
            puzzle,
            facts={**puzzle.facts, **style},
            generator=self.record.get("generator"),
            seed=self.record.get("seed"),
            title=self.title,
            author=self.author,
        )


@dataclass(frozen=True, slots=True)
class Refusal:
    line: int
    reason: str

    def naming(self, option: str) -> "Refusal":
        """Advice names the commands' flags. Other callers give their own form, such as "`{}`"."""
        return Refusal(self.line, re.sub(r"--(game|symbols)\b", option.format(r"\1"), self.reason))


Item = Entry | Refusal


def _one_line(value: object) -> str:
    """Text without control characters or half a surrogate pair. A title may also be a number."""
    if type(value) is not int and not isinstance(value, str):
        return ""
    text = str(value)[:MAX_TYPED].encode(errors="replace").decode()
    return " ".join(_CONTROL.sub(" ", normalize("NFC", text)).split())
