"""Measures of how an Akari board looks, by its walls and by its numbers.

They are worked out from the rows alone, and share no code with the generator.
"""

import numpy as np
from scipy import ndimage

_SIDES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
_STEPS = {"side": (0, 1), "corner": (1, 1), "gap": (0, 2), "knight": (1, 2), "far corner": (2, 2)}


def measures(rows: list[str]) -> dict[str, float]:
    symbols = np.array([list(row) for row in rows])
    return {**_of_walls(symbols != "."), **_of_symmetry(symbols != "."), **_of_numbers(symbols)}


def _of_walls(walls: np.ndarray) -> dict[str, float]:
    count, inner = walls.sum(), walls[1:-1, 1:-1]
    windows = np.lib.stride_tricks.sliding_window_view(walls, (3, 3)).reshape(-1, 9)
    lines = [*walls, *walls.T]
    runs = np.array([len(run) for line in lines for run in _white_runs(line)])
    pieces = np.bincount(ndimage.label(walls)[0].ravel())[1:]
    chains = np.bincount(ndimage.label(walls, np.ones((3, 3)))[0].ravel())[1:]
    white_sides = ndimage.convolve((~walls).astype(int), _SIDES, mode="constant")[~walls]
    return {
        "black": walls.mean(),
        "walls on the edge": 1 - inner.sum() / count,
        "walls next to the edge": (inner.sum() - inner[1:-1, 1:-1].sum()) / count,
        "black corners": walls[:: len(walls) - 1, :: len(walls.T) - 1].mean(),
        "white windows": (windows.sum(1) == 0).mean(),
        "spread over windows": windows.sum(1).std(),
        "distinct windows": len(np.unique(windows, axis=0)) / len(windows),
        "distinct lines": sum(len(np.unique(w, axis=0)) for w in (walls, walls.T)) / len(lines),
        "white lines": np.mean([not line.any() for line in lines]),
        "spread over lines": np.std([line.mean() for line in lines]),
        "mean run": runs.mean(),
        "spread of runs": runs.std(),
        "runs of one": (runs == 1).mean(),
        "runs of two": (runs == 2).mean(),
        "white regions": ndimage.label(~walls)[1],
        "dead ends": (white_sides == 1).mean(),
        "mean piece": pieces.mean(),
        "largest piece": pieces.max(),
        "sizes of piece": len(set(pieces)),
        "mean chain": chains.mean(),
        "largest chain": chains.max(),
        "lone walls": (chains == 1).sum() / count,
        "blocks": (walls[1:, 1:] & walls[1:, :-1] & walls[:-1, 1:] & walls[:-1, :-1]).sum() / count,
        **{f"pairs by {name}": _pairs(walls, *step) / count for name, step in _STEPS.items()},
    }


def _of_symmetry(walls: np.ndarray) -> dict[str, float]:
    turns = [np.rot90(walls), walls.T, walls[::-1, ::-1].T] if len(walls) == len(walls.T) else []
    return {
        "half turn": _matching(walls, [walls[::-1, ::-1]]),
        "mirror": _matching(walls, [walls[::-1], walls[:, ::-1]]),
        "mirror or quarter turn": _matching(walls, [walls[::-1], walls[:, ::-1], *turns[:1]]),
        "diagonal mirror": _matching(walls, turns[1:]),
    }


def _of_numbers(symbols: np.ndarray) -> dict[str, float]:
    walls, shown = symbols != ".", np.char.isdigit(symbols)
    count = max(1, shown.sum())
    digits = np.array([(symbols == digit).sum() for digit in "01234"])
    white_sides = ndimage.convolve((~walls).astype(int), _SIDES, mode="constant")
    halves = [half for s in (shown, shown.T) for half in np.array_split(s, 2)]
    return {
        "numbered walls": shown.sum() / walls.sum(),
        "numbered squares": shown.mean(),
        **{f"share of {digit}": n / count for digit, n in enumerate(digits)},
        "different digits": (digits > 0).sum(),
        "commonest digit": digits.max() / count,
        "symmetric numbers": _matching(shown, [shown[::-1, ::-1], shown[::-1], shown[:, ::-1]]),
        "numbers on the edge": 1 - shown[1:-1, 1:-1].sum() / count,
        "numbers that fill their sides": (symbols == white_sides.astype(str)).sum() / count,
        "sides of a number": white_sides[shown].sum() / count,
        "numbers side by side": _pairs(shown, 0, 1) / count,
        "numbers corner to corner": _pairs(shown, 1, 1) / count,
        "numbers in the fuller half": max(half.sum() for half in halves) / count,
    }


def _white_runs(line: np.ndarray) -> list[str]:
    return "".join(" " if wall else "." for wall in line).split()


def _pairs(squares: np.ndarray, down: int, right: int) -> int:
    """How many pairs of the squares are this step apart, with the step turned or mirrored."""
    steps = {(down, right), (right, down), (down, -right), (right, -down)}
    places = set(zip(*np.nonzero(squares), strict=True))
    return sum((r + y, c + x) in places for r, c in places for y, x in steps if (y, x) > (0, 0))


def _matching(squares: np.ndarray, images: list[np.ndarray]) -> float:
    """The share of the squares that the best of these images has too."""
    return max([(squares & image).sum() for image in images], default=0) / max(1, squares.sum())
