"""Blocking a dribbler by getting onto the route ahead of the ball (Riton 2012, §3.5).

Walk along the route in steps of 1 m, and take the first point i for which

    distance from the blocker to point i < 1.1·(i − 1)

Keep the old point if the new one is within 1 m of it. A blocker who is within 1 m of the route runs
at the opponent. Ours: the route is the line to our goal, and a blocker who is too late for every
point runs to a last one, 6 m from the goal.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(-10, 5), ball=(0, 0), opponents=[(0.5, 0)])
>>> block_route(scene), round(cut_off(scene).x, 1)
(Vec(x=-7.0, y=0.0), -4.8)
"""

import math

from soccer2d.model.geometry import Vec, distance, distance_to_segment, resize
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.skills.run.chase import next_touch
from soccer2d.world.scene import Scene

HEAD_START = 1.1  # m that the blocker covers for each metre of the dribbler's
STEADY = 1.0  # m
DRIBBLER_SPEED = 0.8  # m a cycle
BLOCKING_REACH = 1.5  # m from the route
LAST_STAND = 6.0  # m from our goal


def block_route(scene: Scene) -> Vec:
    """Return where the blocker goes, by the paper's rules."""
    start, me, memory = next_touch(scene), scene.me.position, scene.memory
    if distance_to_segment(me, start, OUR_GOAL) < STEADY:
        return start
    point = block_point(me, start) or _last_stand(start)
    if memory.block_point is None or distance(point, memory.block_point) >= STEADY:
        memory.block_point = point
    return memory.block_point


def block_point(me: Vec, start: Vec) -> Vec | None:
    """Return the first point from `start` to our goal that I reach in time, if there is one."""
    step = resize(OUR_GOAL - start, 1.0)
    for i in range(int(distance(start, OUR_GOAL)) + 1):
        point = start + step * i
        if distance(me, point) < HEAD_START * (i - 1):
            return point
    return None


def cut_off(scene: Scene) -> Vec:
    """Return where the blocker goes, by the blocker's speed and the wait until the ball is theirs.

    This version is ours. It counts in cycles where the paper's counts in metres.
    """
    start, me, wait = next_touch(scene), scene.me, scene.race.first
    step = resize(OUR_GOAL - start, DRIBBLER_SPEED)
    for cycles in range(0, int(distance(start, OUR_GOAL) / DRIBBLER_SPEED), 2):
        x, y = start.x + step.x * cycles, start.y + step.y * cycles
        if math.hypot(x - me.x, y - me.y) <= me.top_speed * (wait + cycles) + BLOCKING_REACH:
            return Vec(x, y)
    return _last_stand(start)


def _last_stand(start: Vec) -> Vec:
    return OUR_GOAL + resize(start - OUR_GOAL, min(LAST_STAND, distance(start, OUR_GOAL)))
