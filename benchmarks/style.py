"""How well a classifier tells crafted puzzles from published ones of the same size and stars.

The figure is the cross-validated AUC: 0.5 is a coin toss, and 1 is never wrong. FILE holds the
published puzzles, in any format that `lampwright solve` reads.
"""

from pathlib import Path
from statistics import fmean

import click
import numpy as np
from scipy import ndimage
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from benchmarks.measuring import Targets
from benchmarks.style_measures import measures
from lampwright_solver import Board, parse, solve
from lampwright_solver.games import make_puzzle, make_spec
from lampwright_solver.sampling import symmetry_free_hash

PUBLISHED = Path(__file__).parents[2] / "shared" / "data" / "janko.jsonl"
TARGETS = {10: 0.80, 17: 0.88}
OURS_PER_PUBLISHED = 2
FOLDS = 5
# The AUC moves by about 0.02 from one sample of ours to the next, so it is the mean of several.
SAMPLES = 10


def matching(published: list[Board], style: str, seed: int) -> list[Board]:
    """Our puzzles, with the published ones' size and mix of stars."""
    size = published[0].width, published[0].height
    stars = [solve(board).facts["stars"] for board in published] * OURS_PER_PUBLISHED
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


def distinct_layouts(count: int, seed: int) -> int:
    spec, as_walls = make_spec("akari", stars="1-2"), str.maketrans("01234", "#####")
    boards = (make_puzzle(spec, seed * count + n).board for n in range(count))
    walls = (Board("akari", tuple(row.translate(as_walls) for row in b.rows)) for b in boards)
    return len(set(map(symmetry_free_hash, walls)))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("file", default=PUBLISHED, type=click.Path(exists=True, path_type=Path))
@click.option("--style", default="crafted", help="The style to measure.")
@click.option("--layouts/--no-layouts", default=True, help="Count the wall layouts too.")
@click.option("--seed", default=1, type=click.IntRange(0))
def main(file: Path, style: str, layouts: bool, seed: int) -> None:
    targets = Targets()
    boards = parse(file.read_text(encoding="utf-8"))
    for side, target in TARGETS.items():
        published = [b for b in boards if (b.width, b.height) == (side, side)]
        if len(published) < 2 * FOLDS:
            raise click.ClickException(f"{file} has too few puzzles of {side}×{side}")
        samples = (matching(published, style, seed * SAMPLES + n) for n in range(SAMPLES))
        aucs, fair_aucs, by_measure = zip(*(compare(published, s) for s in samples), strict=True)
        auc, fair_auc = fmean(aucs), fmean(fair_aucs)
        alone = {name: fmean(each[name] for each in by_measure) for name in by_measure[0]}
        targets.at_most(f"AUC against {len(published)} published {side}×{side}", auc, target)
        reach = sum(map(is_within_reach, published))
        print(f"       against the {reach} in one piece and without a quarter turn: {fair_auc:.3g}")
        telling = sorted(alone, key=lambda name: -abs(alone[name] - 0.5))[:3]
        print("       most telling alone:", ", ".join(f"{n} {alone[n]:.2f}" for n in telling))
    if layouts:
        name = "wall layouts in 10,000 crafted 10×10s, turned or mirrored ones counted once"
        targets.at_least(name, distinct_layouts(10_000, seed), 8000)
    targets.exit()


if __name__ == "__main__":
    main()
