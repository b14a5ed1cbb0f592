"""How well `difficulty` follows a publisher's own levels, as a rank correlation.

It fits the efforts afresh on four fifths of the puzzles, and scores the fifth that was left out.
Then it scores the whole numbers that are in use. FOLDER holds janko.jsonl and janko-levels.json.
"""

import json
from pathlib import Path

import click
import numpy as np
from scipy.optimize import minimize
from scipy.stats import spearmanr
from sklearn.model_selection import KFold

from benchmarks.measuring import PUBLISHED, Targets
from lampwright_solver import Board, explain
from lampwright_solver.akari.reasoning.analysis import EFFORTS
from lampwright_solver.akari.reasoning.moves import TECHNIQUES

WEIGHTS = ("any step", "2 stars on", "3 stars on", "4 stars on", "5 stars", "blocked square", "dot")
"""Each adds to the effort of the steps that it fits, so a harder step never costs less."""
_SHRINKAGE = 0.1


def counts(board: Board) -> tuple[list[int], int]:
    """How often each weight counts, and the difficulty."""
    steps = explain(board)
    techniques, difficulty = [step.technique for step in steps], sum(step.effort for step in steps)
    tiers = [sum(TECHNIQUES[name] >= stars for name in techniques) for stars in range(1, 6)]
    dots = difficulty - sum(EFFORTS[name] for name in techniques)
    return [*tiers, techniques.count("blocked_square"), dots], difficulty


def fit(table: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """The weights whose sum's logarithm predicts the level best, scaled to a mean sum of 1."""

    def error(logs: np.ndarray) -> float:
        sums = np.log(table @ np.exp(logs))
        misses = np.polyval(np.polyfit(sums, levels, 2), sums) - levels
        return float(misses @ misses + _SHRINKAGE * len(logs) * logs.var())

    weights = np.exp(minimize(error, np.zeros(len(WEIGHTS))).x)
    return weights / np.mean(table @ weights)


@click.command(help=__doc__)
@click.argument("folder", default=PUBLISHED, type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    level_of = json.loads((folder / "janko-levels.json").read_text("utf-8"))
    records = map(json.loads, (folder / "janko.jsonl").read_text("utf-8").splitlines())
    rated = [record for record in records if record["id"] in level_of]
    boards = [Board("akari", tuple(record["rows"])) for record in rated]
    table, in_use = map(np.array, zip(*map(counts, boards), strict=True))
    levels = np.array([level_of[record["id"]] for record in rated])

    unseen = np.zeros(len(levels))
    for seen, left_out in KFold(5, shuffle=True, random_state=0).split(table):
        unseen[left_out] = table[left_out] @ fit(table[seen], levels[seen])
    weights = fit(table, levels)
    scaled = zip(WEIGHTS, weights / weights[0] * EFFORTS["full_number"], strict=True)
    print("       fitted:", ", ".join(f"{name} {weight:.1f}" for name, weight in scaled))

    targets = Targets()
    small = np.array([board.width == board.height == 10 for board in boards])
    for name, scores in (("cross-validated", unseen), ("in use", in_use)):
        targets.at_least(f"{name}, {len(levels)} puzzles", spearmanr(scores, levels)[0], 0.88)
        at_ten = spearmanr(scores[small], levels[small])[0]
        targets.at_least(f"{name}, the {small.sum()} of 10×10", at_ten, 0.85)
    targets.exit()


if __name__ == "__main__":
    main()
