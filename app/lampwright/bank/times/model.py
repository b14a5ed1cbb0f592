"""A model of one game's solve times, after Pelánek and Jarušek (2015). It does no I/O.

    log(time) = intercept + slope * log(difficulty) + the puzzle's part + the player's part

The slope compares each player with themselves, so it does not matter who chooses which puzzles.
The two kinds of part are then found in turn, each from what the other leaves unexplained.

Solves are grouped by voter: the bucket of their address or, if they have none, their player. A
voter has one vote on each figure, however many solves and players stand behind it.
"""

import math
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, chain
from statistics import fmean, median
from typing import NamedTuple
from zlib import crc32

from lampwright_solver.values import Record

ENOUGH_SOLVES = 200
MOST_OF_A_VOTER = 25
"""How many of one voter's solves count towards ENOUGH_SOLVES."""
ENOUGH_PUZZLES = 20
ENOUGH_FOR_SKILL = 5
STEEPEST = 2.0

_ROUNDS = 4
_SLOPE_REACH = 0.5
_PACE_REACH = 1.0
"""A vote further than its reach from the median is left out. This one is a factor of 2.7."""
_PUZZLE_PRIOR = 5
"""A puzzle starts with this many votes for the time that its difficulty gives."""
_PUZZLE_PULL = 0.4
"""A vote on a puzzle counts as if it were at most this far from the others."""

Voter = int | str | None


class Observation(NamedTuple):
    puzzle_id: str
    difficulty: int
    player_id: str | None
    address_bucket: int | None
    time_ms: int


class TrendLine(NamedTuple):
    intercept: float
    slope: float

    def expected_ms(self, difficulty: int, part: float = 0) -> int:
        return round(math.exp(self.intercept + self.slope * _log(difficulty) + part))


class Model(NamedTuple):
    line: TrendLine
    puzzle_parts: dict[str, float]
    player_parts: dict[str, float]

    def predict_ms(self, solve: Observation) -> int:
        part = self.puzzle_parts.get(solve.puzzle_id, 0)
        part += self.player_parts.get(solve.player_id or "", 0)
        return self.line.expected_ms(solve.difficulty, part)


@dataclass(slots=True)
class _Player:
    """The anonymous solves of one voter count as one player's. Arrays keep a million small."""

    id: str | None
    puzzles: "array[int]" = field(default_factory=lambda: array("i"))
    """Indexes of puzzles."""
    log_times: "array[float]" = field(default_factory=lambda: array("f"))
    part: float = 0

    def solves(self) -> Iterator[tuple[int, float]]:
        return zip(self.puzzles, self.log_times, strict=True)


class _Vote(NamedTuple):
    value: float
    weight: float


def fit(observations: Iterable[Observation]) -> Model | None:
    """None if there are too few of them."""
    ids, log_difficulties, voters = _group(observations)
    slope = _slope(voters, log_difficulties) if len(ids) >= ENOUGH_PUZZLES else None
    if slope is None:
        return None
    priors = array("d", (slope * value for value in log_difficulties))
    hardness = array("d", priors)  # Each puzzle's prior and part together.
    turnout = [0] * len(ids)  # How many voters have solved each puzzle.
    for players in voters:
        for puzzle in set(chain.from_iterable(player.puzzles for player in players)):
            turnout[puzzle] += 1
    for _ in range(_ROUNDS):
        intercept = _fit_players(voters, hardness)
        for puzzle, pull in enumerate(_pulls(voters, hardness, intercept)):
            if turnout[puzzle] > 1:
                pull += _PUZZLE_PRIOR * (priors[puzzle] - hardness[puzzle])
                hardness[puzzle] += pull / (turnout[puzzle] + _PUZZLE_PRIOR)
    return Model(
        TrendLine(_fit_players(voters, hardness), slope),
        {ids[n]: hardness[n] - priors[n] for n in range(len(ids)) if turnout[n] > 1},
        {
            player.id: player.part
            for player in chain.from_iterable(voters)
            if player.id and len(player.puzzles) >= ENOUGH_FOR_SKILL
        },
    )


def validate(observations: Iterable[Observation]) -> Record:
    """Fit four fifths of the solves, and predict the rest. The errors are None without a model.

    An error is a median, as a share of the true time. The baseline guesses one time for all.
    """
    held_out: list[Observation] = []
    seen_ms: list[int] = []

    def seen() -> Iterator[Observation]:
        for solve in observations:
            # By a hash, so that the same solves are held out each time, in no pattern.
            if crc32(f"{solve.puzzle_id} {solve.player_id} {solve.time_ms}".encode()) % 5:
                seen_ms.append(solve.time_ms)
                yield solve
            else:
                held_out.append(solve)

    error = baseline_error = None
    if (model := fit(seen())) and held_out:
        guess_ms = median(seen_ms)
        error = round(median(abs(model.predict_ms(s) / s.time_ms - 1) for s in held_out), 3)
        baseline_error = round(median(abs(guess_ms / s.time_ms - 1) for s in held_out), 3)
    counts = {"solves": len(seen_ms) + len(held_out), "held_out": len(held_out)}
    return counts | {"error": error, "baseline_error": baseline_error}


def _log(difficulty: int) -> float:
    return math.log(max(difficulty, 1))


def _group(
    observations: Iterable[Observation],
) -> tuple[list[str], "array[float]", list[list[_Player]]]:
    """The puzzles' ids and log difficulties by index, and the players of each voter.

    A player who has used many addresses belongs to the first that is seen, and so gains no votes.
    """
    indexes: dict[str, int] = {}
    log_difficulties = array("d")
    players: dict[Voter, _Player] = {}
    voters: defaultdict[Voter, list[_Player]] = defaultdict(list)
    for puzzle_id, difficulty, player_id, bucket, time_ms in observations:
        if puzzle_id not in indexes:
            indexes[puzzle_id] = len(indexes)
            log_difficulties.append(_log(difficulty))
        player = players.get(player_id or bucket)
        if player is None:
            player = players[player_id or bucket] = _Player(player_id)
            voters[player_id if bucket is None else bucket].append(player)
        player.puzzles.append(indexes[puzzle_id])
        player.log_times.append(math.log(time_ms))
    return list(indexes), log_difficulties, list(voters.values())


def _slope(voters: list[list[_Player]], log_difficulties: "array[float]") -> float | None:
    """Each player votes for their least-squares slope, weighted by their range of difficulty."""
    ballots, counted = [], 0
    for players in voters:
        votes, solves = [], 0
        for player in players:
            xs = [log_difficulties[puzzle] for puzzle in player.puzzles]
            if min(xs) < max(xs):
                mean = sum(xs) / len(xs)
                spread = sum((x - mean) ** 2 for x in xs)
                rise = sum((x - mean) * y for x, y in zip(xs, player.log_times, strict=True))
                votes.append(_Vote(rise / spread, spread))
                solves += len(xs)
        if votes:
            ballots.append(votes)
            counted += min(solves, MOST_OF_A_VOTER)
    if counted < ENOUGH_SOLVES:
        return None
    return min(max(_consensus(ballots, _SLOPE_REACH), 0), STEEPEST)


def _fit_players(voters: list[list[_Player]], hardness: "array[float]") -> float:
    """Set each player's part. Gives the intercept, which is the typical player's pace."""
    ballots = [[_pace(player, hardness) for player in players] for players in voters]
    intercept = _consensus(ballots, _PACE_REACH)
    for player, (pace, confidence) in zip(chain(*voters), chain(*ballots), strict=True):
        player.part = confidence * (pace - intercept)
    return intercept


def _pace(player: _Player, hardness: "array[float]") -> _Vote:
    """One solve is believed by half, and many almost wholly."""
    paces = [log_time - hardness[puzzle] for puzzle, log_time in player.solves()]
    return _Vote(median(paces), len(paces) / (len(paces) + 1))


def _pulls(
    voters: list[list[_Player]], hardness: "array[float]", intercept: float
) -> "array[float]":
    """For each puzzle, the sum over its voters of how much longer they took than predicted."""
    pulls = array("d", [0]) * len(hardness)
    for players in voters:
        counts = Counter(chain.from_iterable(player.puzzles for player in players))
        for player in players:
            pace = intercept + player.part
            for puzzle, log_time in player.solves():
                miss = log_time - pace - hardness[puzzle]
                if abs(miss) > _PUZZLE_PULL:
                    miss = math.copysign(_PUZZLE_PULL, miss)
                pulls[puzzle] += miss / counts[puzzle]
    return pulls


def _consensus(ballots: list[list[_Vote]], reach: float) -> float:
    """The weighted mean of the votes near their weighted median.

    A ballot holds one voter's votes, which together weigh at most twice the median ballot.
    """
    totals = [sum(vote.weight for vote in ballot) for ballot in ballots]
    most = 2 * median(totals)
    votes = sorted(
        (value, weight * min(1, most / total))
        for ballot, total in zip(ballots, totals, strict=True)
        for value, weight in ballot
    )
    ranks = list(accumulate(weight for _, weight in votes))
    middle, _ = votes[bisect_left(ranks, ranks[-1] / 2)]
    near = [vote for vote in votes if abs(vote[0] - middle) <= reach]
    return fmean([value for value, _ in near], [weight for _, weight in near])
