"""Seeds in, distinct puzzles out: in this process, on its cores, or on a Dask cluster."""

from lampwright.batch.candidates import MIXED, Candidates, distinct, puzzles, random_seed, specs_for
from lampwright.batch.choosing import open_workers
from lampwright.batch.workers import Workers

__all__ = [
    "MIXED",
    "Candidates",
    "Workers",
    "distinct",
    "open_workers",
    "puzzles",
    "random_seed",
    "specs_for",
]
