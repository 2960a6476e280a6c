"""Which way to face while waiting.

A turn costs a cycle, so a player makes it before the race for the ball starts. When we have the
ball, a forward faces their goal line. When they have it, a defender faces ours. The body never
points more than 120° away from the ball, so that the player can still see it well.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(-20, 20), ball=(-20, 0), number=5)
>>> round(on_the_half_turn(scene).x)
-30
"""

from soccer2d.model.calls import OURS
from soccer2d.model.geometry import Vec, bearing, clamp, polar, wrap
from soccer2d.tactics.formations.four_three_three import DEFENDERS, FORWARDS
from soccer2d.world.scene import Scene

OVER_THE_SHOULDER = 120.0  # degrees between the body and the ball, at which it is still seen well
ROOM_BEHIND = 38.0  # m from the halfway line, beyond which there is no ground left to race for


def on_the_half_turn(scene: Scene, most: float = OVER_THE_SHOULDER) -> Vec:
    """Return the place to face: behind their line for a forward, behind ours for a defender.

    It is at `most` so many degrees from the ball. A player with a narrow view needs fewer.
    """
    me, ball = scene.me, scene.ball.position
    attacking = scene.memory.possession.side is OURS
    if abs(me.x) > ROOM_BEHIND or me.number not in (FORWARDS if attacking else DEFENDERS):
        return ball
    to_ball, way = bearing(me, ball), 0.0 if attacking else 180.0
    turn = clamp(wrap(way - to_ball), -most, most)
    return me.position + polar(10.0, to_ball + turn)
