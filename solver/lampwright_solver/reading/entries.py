"""What reading an input gives: for each puzzle in it, a board or the reason there is none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lampwright_solver.games import Game
from lampwright_solver.values import Board


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    board: Board
    record: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """What solving cannot tell, where our own jsonl or csv gave it: level, stage, generator,
    seed, split and steps."""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Refusal:
    line: int
    reason: str


def side_limit(game: Game, max_side: int | None) -> int:
    return game.max_side if max_side is None else min(game.max_side, max_side)
