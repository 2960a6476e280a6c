import copy
import pickle
import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from soccer2d import CLUB, Dash, Soccer2dError, Squad, drill, drill_from, start_at, with_policy
from soccer2d.envs import Controls, DrillEnv, Scenario, Skill, Start
from soccer2d.envs.scenarios import scenario_named
from soccer2d.learn.tasks import last_frame
from soccer2d.team.learned import Learned
from tests.helpers import ROOT

NAMES = [f"soccer2d/{name}-v0" for name in ("ReachBall", "Score", "HalfField")]
OPEN_GOAL = Start({9: (44.3, 0)}, (45, 0), {})


def play(env, policy, seed=0, options=None):
    """Return every step's outcome, until the episode ends."""
    (observation, _), steps = env.reset(seed=seed, options=options), []
    while not (steps and any(steps[-1][2:4])):
        steps.append(env.step(policy(observation)))
        observation = steps[-1][0]
        assert observation in env.observation_space
    return steps


def named(env, observation):
    return dict(zip(env.unwrapped.controls.names, observation, strict=True))


def chaotic(env):
    """Return a policy whose action changes with the least change in the observation."""

    def policy(observation):
        rng = np.random.default_rng(observation.view(np.uint32))
        size = env.controls.action_size
        return rng.integers(size) if env.action_space.shape == () else rng.uniform(-1, 1, size)

    return policy


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("actions", ["skills", "commands"])
@pytest.mark.parametrize("name", NAMES)
def test_it_passes_gymnasiums_own_check(name, actions):
    check_env(gymnasium.make(name, actions=actions).unwrapped)


@pytest.mark.parametrize("actions", ["skills", "commands"])
@pytest.mark.parametrize(("name", "shirt"), [("reach", 9), ("score", 9), ("3v3", 11), ("score", 1)])
def test_a_policy_plays_the_same_in_the_environment_as_in_a_playbook(name, shirt, actions, caplog):
    scenario = scenario_named(name)
    start = scenario.start(np.random.default_rng(1))
    if shirt == 1:
        start = Start({1: (-49, 0)}, (-35, 3), {9: (-34, 3)})
    env = DrillEnv(scenario, actions=actions, learners=[shirt], start=start)
    play(env, chaotic(env))
    episode = env.replay()
    book = with_policy(CLUB, chaotic(env), env.controls, [shirt])
    limits = {"until": scenario.until, "cycles": scenario.cycles, "full_state": False}
    again = drill_from(start, book, seed=episode.seed, **limits)
    assert again.cycles == episode.cycles > 3 and caplog.records == []
    assert repr(last_frame(again).players.tolist()) == repr(last_frame(episode).players.tolist())


def test_a_seed_fixes_this_episode_and_the_later_ones():
    def firsts(seed):
        env = DrillEnv("score")
        return [env.reset(seed=seed)[0].tolist(), env.reset()[0].tolist()]

    assert firsts(4) == firsts(4) and firsts(4)[0] not in (firsts(4)[1], firsts(5)[0])


def test_a_goal_terminates_with_the_observation_after_it():
    env = DrillEnv(Scenario(OPEN_GOAL), full_state=True)
    *earlier, last = play(env, lambda observation: Skill.SHOOT_MIDDLE)
    observation, reward, terminated, truncated, info = last
    assert (reward, terminated, truncated, info["mode"]) == (1.0, True, False, "goal_l")
    assert named(env, observation)["ball_x"] * 57.5 > 52.5
    assert {step[1] for step in earlier} == {0.0}
    on_the_whistle = DrillEnv(Scenario(OPEN_GOAL, cycles=info["cycle"]), full_state=True)
    assert play(on_the_whistle, lambda observation: Skill.SHOOT_MIDDLE)[-1][2:4] == (True, False)


def test_the_time_limit_truncates_with_the_observation_after_the_last_step():
    env = DrillEnv(Scenario(Start({9: (0, 0)}, (40, 0), {}), cycles=5), full_state=True)
    steps = play(env, lambda observation: Skill.RUN_E)
    assert len(steps) == 5 and steps[-1][2:4] == (False, True)
    truth = last_frame(env.replay()).players[8].x
    assert named(env, steps[-1][0])["my_x"] * 57.5 == pytest.approx(truth, abs=1e-4)
    with pytest.raises(Soccer2dError, match="Call `reset`"):
        env.step(0)


def test_a_player_observes_only_what_their_senses_tell():
    start = Start({9: (0, 0, 90)}, (0, 17.3), {5: (0, -10)})
    noisy, true = (
        named(env, env.reset(seed=0)[0])
        for env in (DrillEnv(Scenario(start), full_state=told) for told in (False, True))
    )
    assert (noisy["opponent1_freshness"], true["opponent1_freshness"]) == (0, 1)
    assert (true["opponent1_ahead"], true["goal_right"]) == pytest.approx((-1, -1))
    assert true["ball_y"] * 39 == pytest.approx(17.3)
    assert 0.01 < abs(noisy["ball_y"] * 39 - 17.3) < 1.5


def test_the_info_says_when_the_playbook_acted_instead():
    env = DrillEnv(Scenario(Start({9: (0, 0)}, (-20, 0), {}), cycles=10))
    acted = [step[4]["acted"] for step in play(env, lambda observation: Skill.GO_FOR_BALL)]
    assert not acted[0] and acted[-1]  # At first the player turns to find the ball.


def test_reaching_the_ball_earns_the_metres_gained_and_one():
    env, start = DrillEnv("reach"), Start({9: (0, 0)}, (10, 0), {})
    steps = play(env, lambda observation: Dash(100), options={"start": start})
    assert steps[-1][2] and sum(step[1] for step in steps) == pytest.approx(1.95, abs=0.07)


@pytest.mark.parametrize(
    ("actions", "action", "message"),
    [
        ("skills", float("nan"), "nan is not a skill: give one int from 0 to 24"),
        *(("skills", one, "is not a skill") for one in (25, -1, 1.0, None, np.zeros(2, int))),
        ("commands", [0.0] * 8 + [np.nan] + [0.0] * 3, "its `kick_power` is nan"),
        ("commands", np.full(12, np.inf), "its `dash` is inf"),
        ("commands", np.zeros((1, 12)), r"shape \(12,\), but this action has the shape \(1, 12\)"),
        ("commands", 3, r"the shape \(\)"),
        ("commands", "dash", "'dash' is not a command"),
        ("commands", Dash(np.nan), "not finite"),
    ],
)
def test_a_bad_action_is_refused_and_costs_nothing(actions, action, message):
    env = DrillEnv("score", actions=actions)
    env.reset(seed=0)
    with pytest.raises(Soccer2dError, match=message):
        env.step(action)
    assert env.step(env.action_space.sample())[4]["cycle"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenario": "12v1"}, "no scenario '12v1'"),
        ({"scenario": OPEN_GOAL}, "Give a scenario's name"),
        ({"scenario": "2v1"}, "has 2 learners"),
        ({"learners": [3]}, "left_3 is not in this start"),
        ({"learners": 9}, "a list of shirt numbers"),
        ({"learners": []}, "needs a learner"),
        ({"actions": "moves"}, '"skills" or "commands"'),
        ({"cycles": 0}, "whole number above 0"),
        ({"fullstate": True}, "no `fullstate`"),
        ({"render_mode": "human"}, "rgb_array"),
        ({"against": "barcelona"}, "is not a team"),
        ({"against": "cmd:true"}, "only a whole match"),
        ({"against": 3}, "is not a team"),
        ({"team": "idle"}, "with a playbook"),
        ({"start": (1, 2)}, "A start is"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(Soccer2dError, match=message):
        DrillEnv(**{"scenario": "score"} | options)


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("name", ["soccer2d/HalfField-v0", "soccer2d/Duel-v0"])
def test_a_copy_of_a_running_environment_continues_identically(name, copier):
    def go_on(env):
        seen = []
        for step in range(40):
            observation, *outcome = env.step(step % 2 * 4)
            seen.append((observation.tolist(), outcome))
            if outcome[1] or outcome[2]:
                env.reset()
        return seen

    env = gymnasium.make(name)
    env.reset(seed=2)
    go_on(env)
    twin = copier(env)
    assert go_on(twin) == go_on(env)


def test_a_scenario_of_lambdas_can_be_pickled():
    env = DrillEnv(Scenario(lambda rng: OPEN_GOAL, reward=lambda before, after: 7))
    env.reset()
    assert pickle.loads(pickle.dumps(env)).step(0)[1] == 7


def test_environments_that_are_given_one_team_do_not_share_its_players():
    together = gymnasium.make_vec("soccer2d/Score-v0", 2, against=Squad(CLUB), full_state=False)
    alone = DrillEnv("score")
    together.reset(seed=5)
    alone.reset(seed=5)
    for _ in range(15):
        assert (together.step([Skill.DRIBBLE_E] * 2)[0][0] == alone.step(Skill.DRIBBLE_E)[0]).all()


def test_the_opponent_may_be_a_weights_file(tmp_path):
    Learned("rookie").save(tmp_path / "mine.json")
    env = DrillEnv("score", against=tmp_path / "mine.json")
    env.reset(seed=0)
    assert env.replay().teams == ("club", "mine")


ASYNC = """
import multiprocessing, gymnasium, soccer2d.envs
make = lambda mode, **more: gymnasium.make_vec("soccer2d/Score-v0", 2, mode, cycles=4, **more)
for context in {"spawn", multiprocessing.get_start_method()}:
    ours, theirs = make("sync"), make("async", vector_kwargs={"context": context})
    assert (ours.reset(seed=1)[0] == theirs.reset(seed=1)[0]).all()
    for step in range(10):
        for one, other in zip(ours.step([0, 12])[:4], theirs.step([0, 12])[:4]):
            assert (one == other).all()
    theirs.close()
"""


def test_an_async_vector_plays_as_a_sync_one_does():
    subprocess.run([sys.executable, "-c", ASYNC], cwd=ROOT, check=True)


def test_an_episode_is_drawn_and_replayed():
    env = DrillEnv(Scenario(OPEN_GOAL), render_mode="rgb_array")
    env.reset(seed=0)
    first = env.render()
    env.step(Skill.SHOOT_MIDDLE)
    assert (first.shape, first.dtype) == ((580, 804, 3), np.uint8) and (first != env.render()).any()
    assert first[307, 717].tolist() == [255, 255, 255]  # The ball, at 7 pixels a metre.
    assert "<iframe" in env.replay()._repr_html_()


def test_an_environment_starts_from_a_moment_of_a_match():
    match = drill(CLUB, {9: (20, 0), 7: (15, 9)}, (21, 0), {1: (50, 0)}, cycles=12)
    env = DrillEnv(Scenario(start_at(match, 10), learners=[7]))
    believed = named(env, env.reset(seed=0)[0])
    assert believed["my_x"] * 57.5 == pytest.approx(
        match.recording.frames[10].players[6].x, abs=0.3
    )
    assert believed["teammate1_freshness"] == believed["opponent1_freshness"] == 1


def test_controls_of_ones_own_give_another_observation():
    class BallOnly(Controls):
        names = ("ball_x",)

        def observe(self, scene):
            return np.array([scene.ball.x / 60], np.float32)

    env = DrillEnv(replace(scenario_named("score"), start=OPEN_GOAL), controls=BallOnly())
    assert play(env, lambda observation: Skill.SHOOT_LEFT)[-1][0] > 0.8
