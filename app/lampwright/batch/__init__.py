"""Seeds in, distinct puzzles out: in this process, on its cores, or on a Dask cluster."""

from lampwright.batch.draws import MIXED, Draws, distinct, puzzles, random_seed, recipes_for
from lampwright.batch.workers import Workers, open_workers

__all__ = [
    "MIXED",
    "Draws",
    "Workers",
    "distinct",
    "open_workers",
    "puzzles",
    "random_seed",
    "recipes_for",
]
