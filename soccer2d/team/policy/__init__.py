"""A policy is any function from an observation to an action. `with_policy` makes it a slot.

`soccer2d.envs` trains with the same `Controls` that play here, so a policy needs no change to play
in a match or on rcssserver. Nothing in this package imports a learning library.

>>> from soccer2d import CLUB, drill
>>> book = with_policy(CLUB, lambda observation: Skill.SHOOT_MIDDLE, Controls())
>>> drill(book, players={9: (30, 5)}, ball=(35, 0)).score.goals
(1, 0)
"""

from soccer2d.team.policy.actions import COMMAND_NAMES, Skill
from soccer2d.team.policy.controls import Controls
from soccer2d.team.policy.network import NetworkPolicy, layers_of
from soccer2d.team.policy.slot import with_policy

__all__ = ["COMMAND_NAMES", "Controls", "NetworkPolicy", "Skill", "layers_of", "with_policy"]
