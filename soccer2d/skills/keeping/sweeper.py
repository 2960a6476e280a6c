"""A keeper who leaves the line: to narrow a shot's angle, and to take passes behind the defence.

The keeper stands on the line that halves the angle between the ball and the two posts, since a
shot to either side then needs an equal run. While the ball is far away, the keeper stands far out.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(-51, -3), ball=(-18, 12), opponents=[(50, 0), (-17.5, 12)], number=1)
>>> round(sweeper_point(scene).x)
-45
"""

from soccer2d.model.geometry import Vec, clamp, distance, resize
from soccer2d.model.pitch import GOAL_Y, OUR_GOAL, on_pitch
from soccer2d.skills.keeping.guard import DEEPEST_X
from soccer2d.skills.keeping.save import is_shot, save_point
from soccer2d.world.scene import Scene

TOP_POST, BOTTOM_POST = Vec(OUR_GOAL.x, -GOAL_Y), Vec(OUR_GOAL.x, GOAL_Y)
LOOK_AHEAD = 6  # cycles
NEAR_POST = 1.2  # 1 halves the angle. A run toward the far post is quicker than one to the near.
DEPTH = 4.3  # m from the goal line toward the ball
SHOT_RANGE = 22.0  # m from the goal to the ball, beyond which the keeper comes farther out
DEPTH_PER_METRE = 0.3  # m, for each metre beyond that
MOST_DEPTH = 11.0  # m
HOME_RANGE = 12.0  # m from the goal, within which any lead is enough
CLEAR_LEAD = 2  # cycles before every opponent, for a ball that is farther away
FARTHEST_X = -22.0  # m, beyond which the keeper never goes


def sweeper_point(scene: Scene) -> Vec:
    """Return where the keeper waits."""
    ball = scene.ball_after(min(scene.race.first, LOOK_AHEAD))
    top, bottom = distance(ball, TOP_POST), distance(ball, BOTTOM_POST)
    base = Vec(OUR_GOAL.x, clamp(NEAR_POST * (top - bottom) / (top + bottom), -0.9, 0.9) * GOAL_Y)
    extra = DEPTH_PER_METRE * max(0.0, ball.x - OUR_GOAL.x - SHOT_RANGE)
    x, y = base + resize(ball - base, min(DEPTH + extra, MOST_DEPTH, distance(ball, base) - 1))
    return Vec(max(x, DEEPEST_X), y)


def sweep_up(scene: Scene) -> Vec | None:
    """Return the `save_point` near the goal, or a farther place if the keeper is clearly first."""
    race, point = scene.race, save_point(scene)
    if point and (distance(point, OUR_GOAL) < HOME_RANGE or is_shot(scene)):
        return point
    if race.mine + CLEAR_LEAD > race.opponent_cycles or race.mine >= race.teammate_cycles:
        return None
    meeting = scene.ball_after(race.mine)
    return meeting if meeting.x < FARTHEST_X and on_pitch(meeting, 1.0) else None
