"""Steering: running to a place with an allowance for momentum, and with no needless turn."""

import math

from soccer2d.model.choices import Weights
from soccer2d.model.commands import Dash, Turn
from soccer2d.model.geometry import Vec, bearing, clamp, wrap
from soccer2d.model.motion import turn_efficiency
from soccer2d.world.beliefs import Me

FULL_DASH = Dash(100.0)
OVERSTEP = 0.3  # m that a sidestep aims beyond the target, since sideways dashes are weak


def steer_to(me: Me, target: Vec, weights: Weights) -> Turn | Dash:
    """Return a turn if a straight run would miss the target, and otherwise a dash.

    >>> steer_to(Me(vx=0.4), Vec(0.67, 20), Weights())
    Turn(moment=180.0)
    """
    gap, angle = way_to(me, target)
    if gap < weights.shuffle_range:
        return Dash(100.0 * clamp((OVERSTEP + gap) / me.top_speed, 0.0, 1.0), angle)
    would_miss = gap * math.sin(math.radians(abs(angle))) > weights.run_miss or abs(angle) > 90
    return turn_by(me, angle) if would_miss and abs(angle) > weights.least_turn else FULL_DASH


def way_to(me: Me, target: Vec) -> tuple[float, float]:
    """Return the target's distance in metres and its angle from the body in degrees.

    Both are measured from where the player would coast to a stop.
    """
    coast = 1 / (1 - me.decay)
    dx, dy = target.x - me.x - me.vx * coast, target.y - me.y - me.vy * coast
    return math.hypot(dx, dy), wrap(math.degrees(math.atan2(dy, dx)) - me.body)


def turn_by(me: Me, angle: float) -> Turn:
    """Return the turn that comes closest to `angle` degrees, at the player's present speed."""
    speed = math.hypot(me.vx, me.vy)
    moment = angle / turn_efficiency(speed, me.inertia_moment)
    return Turn(max(-180.0, min(180.0, moment)))


def face(me: Me, target: Vec) -> Turn:
    """Return the turn that points the body at the target, as nearly as one turn can."""
    return turn_by(me, wrap(bearing(me, target) - me.body))
