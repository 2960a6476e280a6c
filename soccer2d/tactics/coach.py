"""The coach gives the best bodies to the roles that need them. The weights are ours.

>>> from soccer2d.model.rules import PlayerType
>>> types = tuple(PlayerType(id, dash_power_rate=0.0048 + 0.0001 * id) for id in range(12))
>>> chosen = choose_types(Rules(types=types))
>>> chosen[11], len(set(chosen.values()))
(11, 11)
"""

import math

from soccer2d.model.motion import kickable_radius, top_speed
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import PlayerType, Rules
from soccer2d.skills.run.pacing import allowance
from soccer2d.tactics.hungarian import hungarian

SPRINT = 8  # cycles in a typical race for the ball
# By shirt, from 2: how much a role gains from winning races, and from lasting.
NEED_FOR_SPEED = (1.3, 1.3, 1.1, 1.1, 0.9, 0.8, 0.8, 1.2, 1.2, 1.4)
NEED_FOR_STAMINA = (0.0, 0.0, 0.3, 0.3, 0.6, 1.0, 1.0, 0.3, 0.3, 0.0)


def choose_types(rules: Rules, most_spent: float = math.inf) -> dict[int, int]:
    """Return the type for each shirt number. It is empty if the server has fewer than 11 types.

    `most_spent` is the stamina that a player may use in a cycle. To regain more is worth nothing.
    """
    if len(rules.types) < TEAM_SIZE:
        return {}
    costs = [[-keeper_merit(kind, rules) for kind in rules.types]]
    for speed, stamina in zip(NEED_FOR_SPEED, NEED_FOR_STAMINA, strict=True):
        merits = (
            speed * sprint(kind, rules) + stamina * lasting_speed(kind, most_spent)
            for kind in rules.types
        )
        costs.append([-merit for merit in merits])
    return dict(enumerate(hungarian(costs), start=1))


def choose_for_pacing(rules: Rules) -> dict[int, int]:
    """Return the types for a team whose players make their stamina capacity last the half."""
    return choose_types(rules, allowance(rules.server))


def sprint(kind: PlayerType, rules: Rules) -> float:
    """Return the metres within which that type can get a ball in 8 cycles, from rest."""
    lag = kind.player_decay / (1 - kind.player_decay)
    return top_speed(kind, rules.server) * (SPRINT - lag) + kickable_radius(kind, rules.server)


def lasting_speed(kind: PlayerType, most_spent: float = math.inf) -> float:
    """Return the speed that this type can keep up for ever, in metres a cycle."""
    power = min(kind.stamina_inc_max, most_spent)
    return power * kind.dash_power_rate * kind.effort_max / (1 - kind.player_decay)


def keeper_merit(kind: PlayerType, rules: Rules) -> float:
    """Return a type's worth in goal. Short arms count most, since they fumble least."""
    return 0.5 * sprint(kind, rules) - 3.0 * kind.catchable_area_l_stretch
