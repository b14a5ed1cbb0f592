"""Gymnasium environments, which need the extra `gym`. Importing this module registers them.

An action is a square, numbered `row * width + column`. The move that solves the board earns 1.
"""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from lampwright_solver.formats.writing import solved_grid
from lampwright_solver.games import GAMES, make_spec
from lampwright_solver.grid import neighbours, symmetry_free_hash
from lampwright_solver.library import boards_to_exclude, entry_of
from lampwright_solver.options import whole_number
from lampwright_solver.sampling import DERIVED_BITS
from lampwright_solver.splits import Subset
from lampwright_solver.values import Puzzle, PuzzleError, Square
from lampwright_solver.wording import ENGLISH

Array = NDArray[np.int8]
Info = dict[str, Any]
_BrokenRule = tuple[str, str]
"""Its name, and a sentence."""
_WALL, _UNLIT, _LIT, _BULB = 5, 6, 7, 8


class _PuzzleEnv(gymnasium.Env[Array, np.int64]):
    """A new puzzle of one spec for each episode. Unless a subclass objects, any move goes."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012
    game_name: ClassVar[str]
    codes: ClassVar[Mapping[str, int]]
    """What a square is observed as, by its mark or else its shade. A number is itself."""
    puzzle: Puzzle

    def __init__(
        self,
        *,
        split: str = "train",
        exclude: Iterable[Any] = (),
        max_moves: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise PuzzleError(f"{render_mode!r} is not a render mode; there is only ansi")
        if max_moves is not None and whole_number(max_moves, "max_moves") < 1:
            raise PuzzleError(f"max_moves must be at least 1, not {max_moves}")
        self.render_mode = render_mode
        self._game = GAMES[self.game_name]
        self._puzzle_spec = make_spec(self.game_name, **options)
        self._subset = Subset.parse(split)
        self._excluded = frozenset(map(symmetry_free_hash, boards_to_exclude(exclude)))
        self._max_moves = max_moves
        width, height = self._puzzle_spec.size
        self._squares = [(row, column) for row in range(height) for column in range(width)]
        self.action_space = gymnasium.spaces.Discrete(width * height)
        highest = max(self.codes.values())
        self.observation_space = gymnasium.spaces.Box(0, highest, (height, width), np.int8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """A seed gives `generate`'s first puzzle of the split; the option `puzzle` sets one."""
        options = {} if options is None else dict(options)
        if options.keys() - {"puzzle"}:
            raise PuzzleError('reset has one option, puzzle: write reset(options={"puzzle": row})')
        super().reset(seed=seed)
        if options:
            self.puzzle = self._given(options["puzzle"])
        else:
            if seed is None:
                seed = int(self.np_random.integers(2**DERIVED_BITS))
            self.puzzle = self._subset.first_puzzle(self._puzzle_spec, seed, self._excluded)
        self._answer: list[Square] = []
        self._solved = False
        self._moves_left = self._max_moves or int(
            self.puzzle.facts.get("move_limit") or 2 * len(self._squares)
        )
        self._observed = self._observe()
        return self._observed.copy(), self._info()

    def step(self, action: int | np.int64) -> tuple[Array, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise PuzzleError(f"an action is from 0 to {len(self._squares) - 1}, not {action!r}")
        if self._solved or self._moves_left <= 0:
            # A loop that misses the end must not be paid twice, or win past the limit.
            return self._observed.copy(), 0.0, self._solved, not self._solved, self._info()
        square = self._squares[int(action)]
        broken = self._play(square)
        self._moves_left -= 1
        self._observed = self._observe()
        self._solved = solved = not self._game.check(self.puzzle.board, tuple(self._answer))
        out_of_moves = not solved and self._moves_left <= 0
        if out_of_moves and not broken:
            broken = "move_limit", "That was the last move allowed."
        return self._observed.copy(), float(solved), solved, out_of_moves, self._info(broken)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions break no rule, under the name that Stable Baselines looks for."""
        return np.array([self._allows(square) for square in self._squares])

    def render(self) -> Any:
        return "\n".join(self._lines()) + "\n" if self.render_mode else None

    def _given(self, puzzle: Any) -> Puzzle:
        entry = entry_of(puzzle)
        board = entry.board
        width, height = self._puzzle_spec.size
        if (board.game, board.width, board.height) != (self.game_name, width, height):
            raise PuzzleError(
                f"the environment plays {self._game.title} {width}×{height}, "
                f"not {GAMES[board.game].title} {board.width}×{board.height}"
            )
        return puzzle if isinstance(puzzle, Puzzle) else entry.puzzle()

    def _observe(self) -> Array:
        tiles = self._game.position(self.puzzle.board, tuple(self._answer))
        codes = [[int(t.label or self.codes[t.mark or t.shade]) for t in row] for row in tiles]
        return np.array(codes, np.int8)

    def _info(self, broken: _BrokenRule | None = None) -> Info:
        rule, text = broken or (None, None)
        return {"action_mask": self.action_masks().astype(np.int8), "rule": rule, "text": text}

    def _play(self, square: Square) -> _BrokenRule | None:
        """Make the move, or leave the board as it is and give the rule that the move breaks."""
        self._answer.append(square)
        return None

    def _allows(self, square: Square) -> bool:
        return True

    def _lines(self) -> list[str]:
        return ["  " + " ".join(map(str, row)) for row in self._observed]


class AkariEnv(_PuzzleEnv):
    """A move places a bulb, or takes one back."""

    game_name = "akari"
    codes: ClassVar = {"black": _WALL, "white": _UNLIT, "yellow": _LIT, "disc": _BULB}

    def _play(self, square: Square) -> _BrokenRule | None:
        if not self._allows(square):
            violations = self._game.check(self.puzzle.board, (square, *self._answer))
            broken = next(v for v in violations if v.rule not in ("unlit", "too_few"))
            return broken.rule, ENGLISH.tell(broken.message)
        if square in self._answer:
            self._answer.remove(square)
        else:
            self._answer.append(square)
        return None

    def _allows(self, square: Square) -> bool:
        if self._observed[square] != _UNLIT:
            return bool(self._observed[square] == _BULB)
        return not any(map(self._is_finished_number, neighbours(self.puzzle.board, square)))

    def _is_finished_number(self, square: Square) -> bool:
        if self._observed[square] >= _WALL:
            return False
        sides = neighbours(self.puzzle.board, square)
        return bool(self._observed[square] == sum(self._observed[side] == _BULB for side in sides))

    def _lines(self) -> list[str]:
        return solved_grid(self.puzzle.board, tuple(self._answer))


class LightsOutEnv(_PuzzleEnv):
    """A move presses a tile."""

    game_name = "lightsout"
    codes: ClassVar = {"grey": 0, "yellow": 1}


class ActionMasks(
    gymnasium.Wrapper[Array, np.int64, Array, np.int64], gymnasium.utils.RecordConstructorArgs
):
    """Goes outside the wrappers that `gymnasium.make` adds, which pass no method on."""

    def __init__(self, env: gymnasium.Env[Array, np.int64]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        gymnasium.Wrapper.__init__(self, env)

    def action_masks(self) -> NDArray[np.bool_]:
        masks: NDArray[np.bool_] = self.env.get_wrapper_attr("action_masks")()
        return masks


_WRAPPERS = (ActionMasks.wrapper_spec(),)
gymnasium.register("Akari-v0", f"{__name__}:AkariEnv", additional_wrappers=_WRAPPERS)
gymnasium.register("LightsOut-v0", f"{__name__}:LightsOutEnv", additional_wrappers=_WRAPPERS)
