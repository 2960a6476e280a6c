"""A keeper who allows for the reach of the hands, and for the speed in each direction."""

import math

from soccer2d.model.commands import Action, Dash
from soccer2d.model.geometry import Vec, bearing, direction, distance, length, polar, wrap
from soccer2d.model.motion import dash_efficiency, roll_distance
from soccer2d.model.pitch import HALF_LENGTH
from soccer2d.skills.run.steering import face, turn_by
from soccer2d.world.intercept_table import run_distance
from soccer2d.world.scene import Scene

HORIZON = 25  # cycles
MARGIN = 0.15  # m of reach that the keeper does not count on
SIDEWAYS = 80.0  # degrees between the body and the ball, while waiting
ALERT = 26.0  # m from the ball, within which the keeper stands sideways
IN_FRONT = 60.0  # degrees from the body, within which a catch needs no turn
BEHIND = 110.0  # degrees from the body, beyond which a sidestep leaves the ball behind
BEHIND_COST = 0.5  # m of reach that this costs
TURN_COST = 0.2  # m of reach that a turn costs, beyond its cycle
SURE_SAVE = 1.0  # m to spare; of two such saves, the earlier is better


def hand_reach(scene: Scene) -> float:
    """Return the metres within which a catch is sure. Longer arms fumble sooner.

    >>> from soccer2d.world.scene import make_scene
    >>> hand_reach(make_scene((-50, 0), (0, 0), number=1))
    1.2
    """
    return scene.server.catchable_area_l * (2 - scene.kind.catchable_area_l_stretch)


def dive(scene: Scene) -> Action:
    """Return the sidestep or the turn against a shot that leaves the most reach to spare."""
    me, reach = scene.me, max(hand_reach(scene), scene.me.kickable_radius) - MARGIN
    best: Action = face(me, scene.ball.position)
    most_spare = -math.inf
    for cycles in range(1, HORIZON):
        ball = scene.ball_after(cycles)
        if ball.x < -HALF_LENGTH:
            break
        offset = ball - me.position - me.velocity * roll_distance(1.0, cycles, me.decay)
        gap, angle = length(offset) - reach, wrap(direction(offset) - me.body)
        if gap <= 0:  # It comes to the keeper, who cannot catch a ball that is behind.
            return face(me, ball if abs(angle) > IN_FRONT else scene.ball.position)
        behind = BEHIND_COST if abs(angle) > BEHIND else 0.0
        sidestep = dash_efficiency(angle, scene.server) * run_distance(me, cycles) - gap - behind
        turn_and_run = run_distance(me, cycles - 1) - gap - TURN_COST
        for spare, action in ((sidestep, Dash(100.0, angle)), (turn_and_run, turn_by(me, angle))):
            if min(spare, SURE_SAVE) > most_spare:
                best, most_spare = action, min(spare, SURE_SAVE)
    return best


def stance(scene: Scene) -> Vec:
    """Return the place to face while waiting. To stand sideways helps a run along the goal."""
    me, ball = scene.me, scene.ball.position
    if distance(me, ball) > ALERT:
        return ball
    return me.position + polar(10.0, bearing(me, ball) - math.copysign(SIDEWAYS, ball.y))
