import copy
import importlib.util
import sys

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from soccer2d import CLUB, Soccer2dError, Squad, Tackle, Turn, play_match, with_policy
from soccer2d.envs import Scenario, Skill, Start, parallel_env
from soccer2d.learn.tasks import last_frame
from soccer2d.match import hosted
from soccer2d.sim.referee.fouls import book

SCENARIOS = {
    "default": {},
    "2v1": {"scenario": "2v1", "actions": "commands"},
    "both sides": {"scenario": "2v2", "opposing_learners": [1, 2]},
    "match": {"scenario": "11v11", "cycles": 20, "against": "reference"},
}


def all_do(env, action):
    return env.step(dict.fromkeys(env.agents, action))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", SCENARIOS.values(), ids=SCENARIOS)
def test_it_passes_pettingzoos_own_tests(options):
    parallel_api_test(parallel_env(**options))
    parallel_seed_test(lambda: parallel_env(**options))


def test_a_match_is_played_as_play_match_plays_it():
    env = parallel_env("11v11", cycles=40)
    env.reset(seed=1)
    while env.agents:
        _, _, terminations, truncations, infos = all_do(env, Skill.DRIBBLE_E)
    assert len(truncations) == 10 and all(truncations.values()) and not any(terminations.values())
    assert infos["left_2"]["mode"] == "time_over"
    episode = env.replay()
    book = with_policy(CLUB, lambda observation: Skill.DRIBBLE_E, env.controls["left_2"])
    match = play_match(Squad(book), Squad(CLUB), episode.seed, cycles=40)
    assert repr(last_frame(match).players.tolist()) == repr(last_frame(episode).players.tolist())


def test_the_right_team_attacks_toward_plus_x_too_and_gets_the_opposite_reward():
    start = Start({9: (0, 0)}, (-45, 0), {7: (-44.3, 0)})
    env = parallel_env(Scenario(start, opposing_learners=[7], full_state=True))
    observations, _ = env.reset(seed=0)
    assert observations["right_7"][0] * 57.5 == pytest.approx(44.3)
    assert env.state() in env.state_space and env.state()[0] * 57.5 == pytest.approx(-45)
    assert env.state()[4:].reshape(22, 7)[:, 6].nonzero()[0].tolist() == [8, 17]
    while env.agents:
        _, rewards, *_ = all_do(env, Skill.SHOOT_MIDDLE)
    assert rewards == {"left_9": -1.0, "right_7": 1.0}


def test_a_red_card_ends_one_agents_episode_and_the_others_play_on():
    start = Start({4: (0, 0), 9: (-20, 0)}, (1.6, 0), {5: (0.8, 0)})
    scenario = Scenario(start, until=lambda frame: False, actions="commands", full_state=True)
    env = parallel_env(scenario, against="idle")
    for seed in range(30):  # Until the referee sees the foul.
        env.reset(seed=seed)
        game = env._episodes.drill.simulator.game
        book(game, 3)
        game.players[15].body, game.players[15].since_dash = 0.0, 0
        outcome = env.step({"left_4": Tackle(0, foul=True), "left_9": Turn(0)})
        if env.agents != env.possible_agents:
            break
    observations, _, terminations, truncations, _ = outcome
    assert terminations == {"left_4": True, "left_9": False} and not any(truncations.values())
    assert observations["left_4"] in env.observation_space("left_4") and env.agents == ["left_9"]
    with pytest.raises(Soccer2dError, match="left_4 has been sent off"):
        env.step({"left_4": Turn(0), "left_9": Turn(0)})
    assert [[*part] for part in all_do(env, Turn(0))] == [["left_9"]] * 5
    assert [*env.reset()[0]] == env.agents == ["left_4", "left_9"]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"left_9": 0, "left_11": 0, "bob": 0}, "no agent 'bob': give left_9, left_11"),
        ({"left_9": 0}, "no action for left_11"),
        ({"left_9": 0, "left_11": np.nan}, "left_11: nan is not a skill"),
        ([0, 0], "a dictionary of actions"),
    ],
)
def test_bad_actions_are_refused_and_cost_nothing(actions, message):
    env = parallel_env("2v1")
    env.reset(seed=0)
    untouched = copy.deepcopy(env)
    with pytest.raises(Soccer2dError, match=message):
        env.step(actions)
    assert (
        all_do(env, Skill.PASS)[0]["left_9"] == all_do(untouched, Skill.PASS)[0]["left_9"]
    ).all()


def test_a_folders_team_can_be_the_opponent(first_lab):
    env = parallel_env("2v2", against=first_lab, cycles=10)
    try:
        env.reset(seed=0)
        while env.agents:
            all_do(env, Skill.TAKE_POSITION)
        first, last = env.replay().recording.frames[0], last_frame(env.replay())
        assert first.players[12].position != last.players[12].position
        with pytest.raises(Soccer2dError, match="cannot be copied"):
            copy.deepcopy(env)
    finally:
        env.close()


RUNNERS = r"""
import os, select, socket, sys
links = [socket.socket(type=socket.SOCK_DGRAM) for _ in range(11)]
for link in links:
    link.sendto(b"(init runners (version 18))\0", ("127.0.0.1", int(sys.argv[1])))
while not os.path.exists(__file__ + ".stop"):
    for link in select.select(links, [], [])[0]:
        message, server = link.recvfrom(8192)
        if message.startswith(b"(think)"):
            link.sendto(b"(dash 100)(done)\0", server)
"""


def test_another_program_can_be_the_opponent_in_a_match(tmp_path, monkeypatch):
    monkeypatch.setattr(hosted, "KICK_OFF_WAIT", 3)
    (script := tmp_path / "runners.py").write_text(RUNNERS)
    env = parallel_env("11v11", against=f'cmd:"{sys.executable}" "{script}" {{port}}')
    try:
        env.reset(seed=0)
        for _ in range(5):
            all_do(env, Skill.RUN_E)
        last = last_frame(env.replay())
        assert env.replay().teams == ("club", "runners") and last.players["dashes"][11:].min() >= 5
        (tmp_path / "runners.py.stop").touch()
        with pytest.raises(Soccer2dError, match="has left the match"):
            while env.agents:
                all_do(env, Skill.RUN_E)
    finally:
        env.close()
    with pytest.raises(Soccer2dError, match="did not join"):
        parallel_env("11v11", against="cmd:exit 1").reset()


def test_without_pettingzoo_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(Soccer2dError, match="pip install pettingzoo"):
        parallel_env()
