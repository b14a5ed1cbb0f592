"""Simulated players, whose true times are known."""

import math
from random import Random
from typing import NamedTuple

from lampwright.bank.times.model import Observation


class SimulatedPuzzle(NamedTuple):
    id: str
    difficulty: int
    typical_ms: float


def typical_ms(difficulty):
    return 1500 * difficulty**0.9


def simulated_puzzles(random, count, name="puzzle"):
    """Of difficulty 15 to 300. Each is about 12% off the time that its difficulty gives."""
    difficulties = [round(15 * 20 ** random.random()) for _ in range(count)]
    return [
        SimulatedPuzzle(f"{name} {n}", each, typical_ms(each) * random.lognormvariate(0, 0.12))
        for n, each in enumerate(difficulties)
    ]


LIES = (
    lambda random, true_ms: true_ms / 8,
    lambda random, true_ms: random.uniform(4000, 6000),
    lambda random, true_ms: 4000 * 900 ** random.random(),
)


def simulate(seed, solves=500, players=50, puzzles=150):
    """Gives the solves, and each honest player's speed. Their geometric mean is 1.

    Speeds vary by a factor of 1.5, and a player's times by 1.4 (one standard deviation). The
    fastest fifth play only the hardest third of the puzzles. A tenth lie, in three ways. One honest
    solve in 30 includes a long break.
    """
    random = Random(seed)
    shelf = sorted(simulated_puzzles(random, puzzles), key=lambda puzzle: puzzle.difficulty)
    liars = players // 10
    log_speeds = sorted(random.gauss(0, 0.4) for _ in range(players - liars))
    mean = sum(log_speeds) / len(log_speeds)
    speeds = {f"player {n}": math.exp(each - mean) for n, each in enumerate(log_speeds, liars)}
    observations = []
    for number in range(players):
        name, bucket = f"player {number}", random.randrange(256)
        choice = shelf[puzzles * 2 // 3 :] if number >= players * 0.8 else shelf
        for puzzle in random.sample(choice, solves // players):
            time_ms = puzzle.typical_ms / speeds.get(name, 1) * random.lognormvariate(0, 0.35)
            if number < liars:
                time_ms = LIES[number % len(LIES)](random, time_ms)
            elif random.random() < 1 / 30:
                time_ms += 900_000
            observations.append(
                Observation(puzzle.id, puzzle.difficulty, name, bucket, round(time_ms))
            )
    return observations, speeds
