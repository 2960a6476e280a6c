"""Drills as Gymnasium and PettingZoo environments. Importing this package registers the former.

>>> import gymnasium
>>> env = gymnasium.make("soccer2d/Score-v0")
>>> observation, info = env.reset(seed=1)
>>> observation, reward, terminated, truncated, info = env.step(Skill.GO_FOR_BALL)
>>> observation.shape, info
((30,), {'cycle': 1, 'mode': 'play_on', 'acted': True})
"""

import importlib.util
from typing import TYPE_CHECKING, Any

import gymnasium

from soccer2d import Soccer2dError
from soccer2d.envs.drill_env import DrillEnv
from soccer2d.envs.duel import DuelEnv
from soccer2d.envs.episode_limit import EpisodeLimit
from soccer2d.envs.scenarios import Scenario
from soccer2d.match.drill import Start
from soccer2d.team.policy import Controls, Skill

if TYPE_CHECKING:
    from soccer2d.envs.parallel import TeamEnv

__all__ = [
    "Controls",
    "DrillEnv",
    "DuelEnv",
    "EpisodeLimit",
    "Scenario",
    "Skill",
    "Start",
    "parallel_env",
]

_DRILL = "soccer2d.envs:DrillEnv"

gymnasium.register("soccer2d/ReachBall-v0", _DRILL, kwargs={"scenario": "reach"})
gymnasium.register("soccer2d/Score-v0", _DRILL, kwargs={"scenario": "score"})
gymnasium.register("soccer2d/HalfField-v0", _DRILL, kwargs={"scenario": "3v3", "learners": [11]})
gymnasium.register("soccer2d/Duel-v0", "soccer2d.envs:DuelEnv")


def parallel_env(scenario: Scenario | str = "3v3", **options: Any) -> "TeamEnv":
    """Return a PettingZoo parallel environment. It takes the same options as `DrillEnv`.

    A name such as "2v1" is half-field offence, where one of the defenders is the keeper.
    "11v11" is a full match. All of the left team but its keeper learn, unless you give `learners`.
    """
    if not importlib.util.find_spec("pettingzoo"):
        raise Soccer2dError("`parallel_env` needs PettingZoo: run `pip install pettingzoo`.")
    from soccer2d.envs.parallel import TeamEnv

    return TeamEnv(scenario, **options)
