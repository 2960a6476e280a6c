"""Running in a curve, by the two-leg dash of rcssserver 19. No paper of ours has it.

A turn costs a whole dash, and inertia shrinks it. But if the inner leg pushes partly sideways,
the body turns by (outer − inner forward push)/(its width) radians, at any speed, and the player
still gains ground: a turn of 30° costs only a quarter of a dash.

>>> curve_to(Me(), Vec(20, 10), Weights())
LegDash(left=Dash(power=100.0, direction=0.0), right=Dash(power=100.0, direction=42.0))
"""

import math
from bisect import bisect

from soccer2d.model.choices import Weights
from soccer2d.model.commands import Dash, LegDash, Turn
from soccer2d.model.compiled import formula
from soccer2d.model.geometry import Vec
from soccer2d.model.motion import dash_efficiency, turn_efficiency
from soccer2d.model.rules import PlayerType, ServerParams
from soccer2d.skills.run.steering import FULL_DASH, steer_to, way_to
from soccer2d.world.beliefs import Me, Track
from soccer2d.world.intercept_table import turns_for

WIDTH = 2 * PlayerType().player_size  # m
SHARP = 80.0  # degrees beyond which one turn is better than a curve
FINER = 0.5  # share of the usual error that is accepted, since a correction is cheap
DEGREES_A_DASH = 100.0  # A curve of this many degrees costs about one whole dash.
# For each whole degree at which the inner leg pushes: the share of a full push that it gives up.
GIVEN_UP = [1 - dash_efficiency(a, ServerParams()) * math.cos(math.radians(a)) for a in range(181)]
RIGHT_CURVES = [LegDash(FULL_DASH, Dash(100.0, float(a))) for a in range(181)]
LEFT_CURVES = [LegDash(Dash(100.0, -float(a)), FULL_DASH) for a in range(181)]


def curve_to(me: Me, target: Vec, weights: Weights) -> Turn | Dash | LegDash:
    """Return what `steer_to` does, or a curving dash where that is quicker."""
    gap, angle = way_to(me, target)
    if gap < weights.shuffle_range:
        return steer_to(me, target, weights)
    size = abs(angle)
    if size < FINER * weights.least_turn or size < FINER * math.degrees(weights.run_miss / gap):
        return FULL_DASH
    if SHARP < size <= 180.0 * turn_efficiency(math.hypot(me.vx, me.vy), me.inertia_moment):
        return steer_to(me, target, weights)
    return curve(me, angle)


def curve(me: Me, angle: float) -> LegDash:
    """Return the dash that turns the body by `angle` degrees, or as near to that as it can."""
    full_push = me.top_speed * (1 - me.decay)
    share = math.radians(abs(angle)) * WIDTH / full_push
    return (RIGHT_CURVES if angle > 0 else LEFT_CURVES)[bisect(GIVEN_UP, share, 0, 180)]


@formula
def dashes_lost(player: Track, angle: float) -> float:
    """Return the dashes that a change of direction by that many degrees costs such a runner."""
    size = abs(angle)
    if size <= SHARP:
        return size / DEGREES_A_DASH
    return min(float(turns_for(player, size)), 0.2 + size / DEGREES_A_DASH)
