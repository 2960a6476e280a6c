"""Catching: when the keeper is allowed to catch, and can."""

from soccer2d.model.calls import OURS
from soccer2d.model.commands import Catch
from soccer2d.model.geometry import clamp, direction, wrap
from soccer2d.model.motion import catch_probability
from soccer2d.model.pitch import in_our_penalty_area
from soccer2d.world.scene import Scene

AREA_MARGIN = 0.3  # m inside the penalty area, in case the keeper's belief is a little wrong
LEAST_ODDS = 0.5


def try_catch(scene: Scene) -> Catch | None:
    """Return a catch, unless the ball is out of reach, outside the area, or a teammate's pass."""
    me, ball, server = scene.me, scene.ball, scene.server
    if ball.last_touch == OURS or ball.doubted:
        return None
    if not in_our_penalty_area(ball.position, AREA_MARGIN):
        return None
    to_ball, limit = ball.position - me.position, server.max_catch_angle
    arms = clamp(wrap(direction(to_ball) - me.body), -limit, limit)
    odds = catch_probability(to_ball, me.body + arms, scene.kind, server)
    return Catch(arms) if odds is not None and odds >= LEAST_ODDS else None
