"""How well a game's model of times predicts solves that it has not seen."""

from collections.abc import Iterator
from statistics import median
from zlib import crc32

from lampwright.bank.database import Database
from lampwright.bank.times.learning import observations
from lampwright.bank.times.model import Observation, fit
from lampwright_solver.values import Record

_ONE_IN = 5


def validate(database: Database, game: str) -> Record:
    """Fit four fifths of the solves, and predict the rest. The errors are None without a model.

    An error is a median, as a share of the true time. The baseline guesses one time for all.
    """
    held_out: list[Observation] = []
    seen_ms: list[int] = []

    def split(solves: Iterator[Observation]) -> Iterator[Observation]:
        for solve in solves:
            # By a hash, so that the same solves are held out each time, in no pattern.
            if crc32(f"{solve.puzzle_id} {solve.player_id} {solve.time_ms}".encode()) % _ONE_IN:
                seen_ms.append(solve.time_ms)
                yield solve
            else:
                held_out.append(solve)

    with database.reading(long=True) as connection:
        model = fit(split(observations(connection, game)))
    error = baseline_error = None
    if model and held_out:
        guess_ms = median(seen_ms)
        error = round(median(abs(model.predict_ms(s) / s.time_ms - 1) for s in held_out), 3)
        baseline_error = round(median(abs(guess_ms / s.time_ms - 1) for s in held_out), 3)
    return {
        "game": game,
        "solves": len(seen_ms) + len(held_out),
        "held_out": len(held_out),
        "error": error,
        "baseline_error": baseline_error,
    }
