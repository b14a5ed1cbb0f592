"""The model of solve times, against simulated players whose true times are known."""

import math
from random import Random
from statistics import median

import pytest

from lampwright.bank.times.model import Observation, fit
from tests.support.simulation import simulate, simulated_puzzles, typical_ms

UNPLAYED = simulated_puzzles(Random("unplayed"), 300, "unplayed")


def expected_ms(model, solve):
    return model.predict_ms(solve._replace(player_id=None))


@pytest.mark.parametrize("players", [20, 50, 100])
@pytest.mark.parametrize("seed", range(10))
def test_500_solves_predict_unplayed_puzzles_within_15_percent(seed, players):
    solves, _ = simulate(seed, players=players)
    line = fit(solves).line
    assert len(solves) == 500
    assert median(abs(line.expected_ms(p.difficulty) / p.typical_ms - 1) for p in UNPLAYED) < 0.15


def test_skill_is_learned_whichever_puzzles_a_player_chooses():
    solves, speeds = simulate(1, solves=2000)
    parts = fit(solves).player_parts
    errors = [abs(math.exp(-parts[name]) / speed - 1) for name, speed in speeds.items()]
    only_hard = errors[-10:]
    assert median(errors) < 0.1 and median(only_hard) < 0.1


def test_a_puzzle_that_takes_longer_than_its_difficulty_says_is_learned():
    solves, speeds = simulate(2)
    slow = [
        Observation("slow", 50, name, None, round(2 * typical_ms(50) / speed))
        for name, speed in speeds.items()
    ]
    model = fit(solves + slow)
    assert expected_ms(model, slow[0]) / typical_ms(50) == pytest.approx(2, rel=0.12)


def test_anonymous_solves_are_learned_from():
    solves, _ = simulate(3)
    model = fit(solve._replace(player_id=None) for solve in solves)
    assert model.line.expected_ms(70) == pytest.approx(typical_ms(70), rel=0.15)
    assert model.player_parts == {}


SENDERS = {
    "one player at many addresses": lambda n: ("cheat", n % 256),
    "one address, anonymously": lambda n: (None, 7),
    "one address with many players": lambda n: (f"cheat {n // 10}", 7),
    "solves from before there were buckets": lambda n: (None, None),
}
LIES = {
    "slow": lambda difficulty: 86_400_000,
    "fast": lambda difficulty: 2000,
    "plausibly slow": lambda difficulty: 2 * typical_ms(difficulty),
    "plausibly steep": lambda difficulty: typical_ms(difficulty) * (difficulty / 70) ** 0.4,
}


@pytest.mark.parametrize("lie", LIES.values(), ids=LIES)
@pytest.mark.parametrize("sender", SENDERS.values(), ids=SENDERS)
def test_no_one_sender_moves_any_time_far_with_ten_times_the_solves(sender, lie):
    honest, _ = simulate(4)
    unplayed = [Observation(p.id, p.difficulty, None, None, 0) for p in UNPLAYED[:50]]
    targets = honest + unplayed
    flood = [
        Observation(target.puzzle_id, target.difficulty, *sender(n), round(lie(target.difficulty)))
        for n, target in enumerate(Random(0).choices(targets, k=5000))
    ]
    before, after = fit(honest), fit(honest + flood)
    moves = [abs(expected_ms(after, each) / expected_ms(before, each) - 1) for each in targets]
    assert max(moves) < 0.25 and median(moves) < 0.06 and max(moves[500:]) < 0.05


def test_there_is_no_model_from_too_little():
    solves, _ = simulate(5)
    assert fit(solves[:200]) and fit(solves[:199]) is None and fit([]) is None
    for change in (
        lambda solve: solve._replace(address_bucket=solve.address_bucket % 7),
        lambda solve: solve._replace(puzzle_id=str(solve.difficulty % 19)),
        lambda solve: solve._replace(difficulty=40),
    ):
        assert fit(map(change, solves)) is None


def test_a_harder_puzzle_is_never_expected_to_be_quicker():
    solves, _ = simulate(6)
    assert fit(s._replace(time_ms=10**7 // s.difficulty) for s in solves).line.slope == 0
