"""One seed for a run, and from it a seed for each puzzle."""

from lampwright_solver.grid import hash64
from lampwright_solver.values import PuzzleError

MAX_SEED = 2**63 - 1
# Fifteen digits at most, which JavaScript and spreadsheets keep exactly.
DERIVED_BITS = 48


def puzzle_seed(run_seed: int, index: int) -> int:
    """The first puzzle takes the run's own seed, so a record's seed remakes that record."""
    if not 0 <= run_seed <= MAX_SEED:
        raise PuzzleError(f"seed must be from 0 to {MAX_SEED}, not {run_seed}")
    return hash64(f"{run_seed}/{index}") % 2**DERIVED_BITS if index else run_seed
