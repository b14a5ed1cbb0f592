"""How well a classifier tells crafted puzzles from published ones of the same size and stars.

The figure is the cross-validated AUC: 0.5 is a coin toss, and 1 is never wrong. Each FILE is a
collection, in any format that `lampwright solve` reads. Every size with 40 boards is measured.
"""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

import click
import numpy as np
from scipy import ndimage
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from benchmarks.measuring import PUBLISHED, Targets
from benchmarks.style_measures import measures
from lampwright_solver import Board, parse, solve
from lampwright_solver.games import make_puzzle, make_spec
from lampwright_solver.sampling import symmetry_free_hash

COLLECTIONS = (PUBLISHED / "puzzlink.jsonl", PUBLISHED / "janko.jsonl")
FEWEST_BOARDS = 40
SQUARE_TARGET, OBLONG_TARGET = 0.78, 0.88
FOLDS = 5


def matching(published: list[Board], style: str, seed: int) -> list[Board]:
    """Our puzzles, with the published ones' size and mix of stars."""
    size = published[0].width, published[0].height
    stars = [solve(board).facts["stars"] for board in published]
    specs = [make_spec("akari", stars=each, size=size, style=style) for each in stars]
    return [make_puzzle(spec, seed * len(specs) + n).board for n, spec in enumerate(specs)]


def is_within_reach(board: Board) -> bool:
    """By rule, crafted boards have their white in one piece, and no quarter turn unless asked."""
    white = np.array([list(row) for row in board.rows]) == "."
    return ndimage.label(white)[1] == 1 and not np.array_equal(white, np.rot90(white))


def compare(published: list[Board], ours: list[Board]) -> tuple[float, float, dict[str, float]]:
    """The AUC of gradient-boosted trees, the same among boards within reach, and each measure's."""
    table = [measures(list(board.rows)) for board in published + ours]
    values = np.array([list(row.values()) for row in table])
    is_ours = np.arange(len(table)) >= len(published)
    trees = GradientBoostingClassifier(max_features=0.3, random_state=0)
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    scores = cross_val_predict(trees, values, is_ours, cv=folds, method="predict_proba")[:, 1]
    alone = {name: roc_auc_score(is_ours, values[:, at]) for at, name in enumerate(table[0])}
    fair = [is_within_reach(board) for board in published + ours]
    return roc_auc_score(is_ours, scores), roc_auc_score(is_ours[fair], scores[fair]), alone


def distinct_layouts(count: int) -> int:
    spec, as_walls = make_spec("akari", stars="1-2"), str.maketrans("01234", "#####")
    boards = (make_puzzle(spec, seed).board for seed in range(count))
    walls = (Board("akari", tuple(row.translate(as_walls) for row in b.rows)) for b in boards)
    return len(set(map(symmetry_free_hash, walls)))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--style", default="crafted", help="The style to measure.")
@click.option("--samples", default=3, type=click.IntRange(1), help="The mean AUC is reported.")
@click.option("--layouts/--no-layouts", default=True, help="Count the wall layouts too.")
def main(files: tuple[Path, ...], style: str, samples: int, layouts: bool) -> None:
    targets = Targets()
    for file in files or COLLECTIONS:
        by_size = defaultdict(list)
        for board in parse(file.read_text(encoding="utf-8")):
            by_size[board.width, board.height].append(board)
        for (width, height), published in sorted(by_size.items()):
            if len(published) < FEWEST_BOARDS:
                continue
            results = [compare(published, matching(published, style, n)) for n in range(samples)]
            aucs, fair_aucs, by_measure = zip(*results, strict=True)
            name = f"AUC against {len(published)} of {width}×{height} in {file.name}"
            targets.at_most(name, fmean(aucs), SQUARE_TARGET if width == height else OBLONG_TARGET)
            reach, fair_auc = sum(map(is_within_reach, published)), fmean(fair_aucs)
            print(f"       against the {reach} in one piece, with no quarter turn: {fair_auc:.3g}")
            alone = {name: fmean(each[name] for each in by_measure) for name in by_measure[0]}
            telling = sorted(alone, key=lambda name: -abs(alone[name] - 0.5))[:3]
            print("       most telling alone:", ", ".join(f"{n} {alone[n]:.2f}" for n in telling))
    if layouts:
        name = "wall layouts in 10,000 crafted 10×10s, turned or mirrored ones counted once"
        targets.at_least(name, distinct_layouts(10_000), 8000)
    targets.exit()


if __name__ == "__main__":
    main()
