import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import lampwright_solver as lw
from lampwright_solver.grid import canonical
from lampwright_solver.splits import Split

AKARI, LIGHTS_OUT = "lampwright_solver.gym:Akari-v0", "lampwright_solver.gym:LightsOut-v0"
GAMES = [(AKARI, "akari"), (LIGHTS_OUT, "lightsout")]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [AKARI, LIGHTS_OUT])
@pytest.mark.parametrize("spec", [{}, {"level": "easy", "size": "6x4"}])
def test_check_env_passes_without_a_warning(name, spec):
    check_env(gymnasium.make(name, render_mode="ansi", **spec).unwrapped)


@pytest.mark.parametrize(("name", "game"), GAMES)
def test_a_seed_gives_generates_puzzle_and_its_solution_wins(name, game):
    [puzzle] = lw.generate(game, "hard", seed=5, size=(7, 5))
    env = gymnasium.make(name, level="hard", size=(7, 5), split="all")
    _, info = env.reset(seed=5)
    assert env.unwrapped.puzzle == puzzle
    for row, column in puzzle.solution:
        assert info["action_mask"][row * 7 + column]
        _, reward, terminated, truncated, info = env.step(row * 7 + column)
        is_last = (row, column) == puzzle.solution[-1]
        assert (reward, terminated, truncated, info["rule"]) == (is_last, is_last, False, None)


@pytest.mark.parametrize("name", [AKARI, LIGHTS_OUT])
def test_episodes_differ_and_follow_from_the_seed(name):
    def episodes(seed):
        env = gymnasium.make(name)
        return [env.reset(seed=s)[0].tobytes() for s in (seed, None, None)]

    assert episodes(1) == episodes(1)
    assert len({*episodes(1), *episodes(2)}) == 6


def test_the_mask_forbids_exactly_the_moves_that_break_a_rule():
    env = gymnasium.make(AKARI, level="easy", max_moves=1000)
    before, info = env.reset(seed=1)
    env.action_space.seed(1)
    board, bulbs, rules = env.unwrapped.puzzle.board, set(), set()
    for _ in range(300):
        action = env.action_space.sample()
        tried = bulbs ^ {divmod(int(action), 7)}
        broken = {violation.rule for violation in lw.check(board, tried)} - {"unlit", "too_few"}
        assert info["action_mask"][action] == (not broken)
        after, *_, info = env.step(action)
        assert info["rule"] in (broken or {None})
        assert np.array_equal(before, after) == bool(broken) == bool(info["text"])
        before, bulbs = after, bulbs if broken else tried
        rules.add(info["rule"])
    assert rules == {None, "on_black", "clash", "too_many"}


def test_what_akari_shows_of_a_given_puzzle():
    env = gymnasium.make(AKARI, size="4x4", render_mode="ansi")
    env.reset(options={"puzzle": ".3.#\n..##\n####\n###0"})
    codes, *_ = env.step(0)
    assert codes.tolist() == [[8, 3, 6, 5], [7, 6, 5, 5], [5, 5, 5, 5], [5, 5, 5, 0]]
    assert env.render().startswith("  o 3 . #\n  . . # #\n")


def test_lights_out_flips_tiles_and_ends_at_its_move_limit():
    env = gymnasium.make(LIGHTS_OUT, level="easy", stage=2)
    before, _ = env.reset(seed=1)
    assert tuple("".join(map(str, row)) for row in before) == env.unwrapped.puzzle.board.rows
    results = [env.step(1) for _ in range(24)]
    assert np.argwhere(results[0][0] != before).tolist() == [[0, 0], [0, 1], [0, 2], [1, 1]]
    endings = [(truncated, info["rule"]) for *_, truncated, info in results]
    assert endings == [(False, None)] * 23 + [(True, "move_limit")]


def test_a_vector_of_environments_samples_by_its_masks():
    envs = gymnasium.vector.SyncVectorEnv([lambda: gymnasium.make(AKARI, level="easy")] * 2)
    _, info = envs.reset(seed=1)
    for _ in range(5):
        *_, info = envs.step([mask.argmax() for mask in info["action_mask"]])
        assert info["rule"].tolist() == [None, None]
    *_, info = envs.step([info["action_mask"][0].argmax(), info["action_mask"][1].argmin()])
    assert info["rule"][0] is None and info["rule"][1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": "extreme"}, "not a level"),
        ({"colour": 1}, "no colour"),
        ({"max_moves": 0}, "1"),
        ({"split": "dev"}, "not a split"),
        ({"split": "validation:90/0/10"}, "no board to validation"),
        ({"exclude": "3x2:a3cB"}, "list of puzzles"),
    ],
)
def test_a_bad_spec_is_refused(options, cause):
    with pytest.raises(lw.PuzzleError, match=cause):
        gymnasium.make(AKARI, **options)


def test_a_bad_action_or_puzzle_is_refused():
    env = gymnasium.make(AKARI, level="easy").unwrapped
    with pytest.raises(lw.PuzzleError, match="plays Akari 7×7, not Akari 3×2"):
        env.reset(options={"puzzle": "3x2:a3cB"})
    env.reset(seed=1)
    for action in (-1, 49, 1.5):
        with pytest.raises(lw.PuzzleError, match="from 0 to 48"):
            env.step(action)


def test_stars_are_a_spec_too():
    env = gymnasium.make(AKARI, stars=3)
    codes, _ = env.reset(seed=1)
    assert codes.shape == (10, 10) and lw.solve(env.unwrapped.puzzle).facts["stars"] == 3


@pytest.mark.parametrize(("name", "game"), GAMES)
@pytest.mark.parametrize("is_won", [True, False])
def test_moves_after_the_end_change_nothing_and_earn_nothing(name, game, is_won):
    [puzzle] = lw.generate(game, "hard", seed=5, size=(7, 5))
    actions = [row * 7 + column for row, column in puzzle.solution]
    allowed = len(actions) if is_won else len(actions) - 1
    env = gymnasium.make(name, level="hard", size=(7, 5), max_moves=allowed, split="all")
    env.reset(seed=5)
    last = [env.step(action) for action in actions[:allowed]][-1][0]
    for action in (actions[-1], actions[-1], *range(35)):
        observation, *outcome, _ = env.step(action)
        assert outcome == [0, is_won, not is_won]
        assert np.array_equal(observation, last)
    assert not np.array_equal(env.reset(seed=5)[0], env.step(actions[0])[0])


def test_a_misspelled_option_of_reset_is_refused():
    with pytest.raises(lw.PuzzleError, match=r'write reset\(options=\{"puzzle": row'):
        gymnasium.make(AKARI).reset(options=lw.generate(seed=1)[0].record())


def test_a_folder_to_exclude_is_refused(tmp_path):
    for folder in (tmp_path, "akari/data"):
        with pytest.raises(lw.PuzzleError, match="puzzles or rows, not files or folders"):
            gymnasium.make(AKARI, exclude=[folder])


@pytest.mark.parametrize("size", [6, "6", "6x6"])
def test_a_size_is_written_as_for_generate(size):
    env = gymnasium.make(AKARI, size=size, split="all")
    env.reset(seed=1)
    assert [env.unwrapped.puzzle] == lw.generate(size=size, seed=1)
    assert env.observation_space.shape == (6, 6)


def boards_played(episodes, **options):
    env = gymnasium.make(LIGHTS_OUT, level="easy", **options)
    for seed in range(episodes):
        env.reset(seed=seed if seed % 2 == 0 else None)
        yield env.unwrapped.puzzle.board


@pytest.mark.parametrize(
    ("options", "shares", "labels"),
    [
        ({}, "80/10/10", {"train"}),
        ({"split": "test"}, "80/10/10", {"test"}),
        ({"split": "train:30/0/70"}, "30/0/70", {"train"}),
        ({"split": "all"}, "80/10/10", {"train", "validation", "test"}),
    ],
)
def test_episodes_keep_to_their_split(options, shares, labels):
    assert set(map(Split.parse(shares).label, boards_played(200, **options))) == labels


def test_an_excluded_board_is_not_played_even_turned():
    seen = list(boards_played(40))
    turned = [{"game": "lightsout", "rows": board.rows[::-1]} for board in seen]
    played = {canonical(board.rows) for board in boards_played(40, exclude=turned)}
    assert played.isdisjoint(canonical(board.rows) for board in seen)


def test_a_split_with_nothing_left_says_so():
    env = gymnasium.make(
        LIGHTS_OUT,
        size=3,
        exclude=[
            lw.Board("lightsout", (bits[:3], bits[3:6], bits[6:]))
            for bits in map("{:09b}".format, range(512))
        ],
    )
    with pytest.raises(lw.PuzzleError, match="no puzzle of this kind in train that is not excl"):
        env.reset(seed=1)


def test_a_row_keeps_its_stage_and_move_limit():
    [puzzle] = lw.generate("lightsout", "easy", seed=1, stage=5)
    env = gymnasium.make(LIGHTS_OUT, level="easy")
    env.reset(options={"puzzle": puzzle.record()})
    assert env.unwrapped.puzzle == puzzle
    limit = puzzle.facts["move_limit"]
    assert [env.step(0)[3] for _ in range(limit)] == [False] * (limit - 1) + [True]


@pytest.mark.parametrize("options", [{}, {"max_episode_steps": 5}])
def test_what_make_returns_has_action_masks(options):
    env = gymnasium.make(AKARI, level="easy", **options)
    for made in env, gymnasium.make(env.spec):
        _, info = made.reset(seed=1)
        assert made.action_masks().tolist() == info["action_mask"].astype(bool).tolist()
