"""Shooting by the chance of a goal: the ball must stay between the posts, and get past everyone.

    chance of a goal = odds of being on target · odds of getting past the opponents

Each of 17 points across the goal is tried twice: with the hardest kick that one touch allows, and
with two touches, which is often harder but gives the defence a cycle.

>>> from soccer2d.world.scene import make_scene
>>> def chance(x, y):
...     scene = make_scene(me=(x - 0.5, y), ball=(x, y), opponents=[(51, y / 4)])
...     return max(find_shots(scene, Weights())).odds
>>> chance(43, 0) > 0.9, chance(51, 20) < 0.4
(True, True)
"""

from soccer2d.model.choices import Choice, Play, Weights, best_of, scored
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, cross, distance, resize
from soccer2d.model.pitch import GOAL_Y, HALF_LENGTH, THEIR_GOAL
from soccer2d.skills.kick import HARDEST, fastest_speed
from soccer2d.skills.packed_scene import (
    PackedChoice,
    PackedScene,
    pack,
    pack_choices,
    unpack_choices,
)
from soccer2d.skills.roll import Roll, rolling_time, speed_after
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.time_margin import logistic
from soccer2d.world.scene import Scene

SHOT_RANGE = 21.0  # Metres from the goal.
LAST_X = HALF_LENGTH - 0.1  # Beyond this, the ball is too near the goal line to aim.
POST_MARGIN = 0.6  # Metres inside the posts, for the widest aim.
TWO_TOUCHES = 2.85  # Metres a cycle.
FEEBLE = 0.2  # A shot that arrives with less than this share of its speed never scores.
SPRAY = 0.05  # Metres: the scale of a shot's sideways error,
SPRAY_PER_METRE = 0.022  # and how much that grows for each metre of the shot.


def across_the_goal(count: int) -> tuple[float, ...]:
    """Return the y of that many points to aim at, evenly spread between the posts."""
    return tuple((GOAL_Y - POST_MARGIN) * (2 * i / (count - 1) - 1) for i in range(count))


AIM_YS = across_the_goal(17)


def find_shots(scene: Scene, weights: Weights) -> list[Choice]:
    """Return the shot with the best chance of a goal, which is also its score, if there is one."""
    return best_of([scored(shot, shot.odds) for shot in possible_shots(scene, weights)])


def possible_shots(scene: Scene, weights: Weights) -> list[Choice]:
    """Return every shot, not yet scored, or none out of range. Its odds are those of a goal."""
    if distance(scene.ball, THEIR_GOAL) > SHOT_RANGE or scene.ball.x > LAST_X:
        return []
    return unpack_choices(try_every_shot(pack(scene, weights)))


@kernel
def try_every_shot(scene: PackedScene) -> list[PackedChoice]:
    """Return a shot of one touch and a shot of two touches at each point of the goal."""
    shots = []
    for y in AIM_YS:
        target = Vec(HALF_LENGTH, y)
        way = resize(target - scene.ball, 1.0)
        at_once = min(HARDEST, fastest_speed(scene.ball_velocity, way, scene.max_kick))
        for speed, delay in ((at_once, 0.0), (TWO_TOUCHES, 1.0)):
            odds = goal_chance(scene, scene.ball, target, speed, delay)
            shots.append(Choice(0.0, Play.SHOT, target, speed, odds, 0, 0))
    return pack_choices(shots)


@formula
def goal_chance(scene: PackedScene, start: Vec, target: Vec, speed: float, delay: float) -> float:
    """Return the chance of a goal from a shot that leaves `start` in `delay` cycles."""
    metres, decay = distance(start, target), scene.ball_decay
    if speed_after(metres, speed, decay) <= FEEBLE * speed:
        return 0.0
    cycles = int(rolling_time(metres, speed, decay))  # Those before the ball crosses the line.
    roll = Roll(start, resize(target - start, 1.0) * speed, cycles, decay)
    return on_target_odds(start, target) * arrival_odds(scene, roll, delay)


@formula
def on_target_odds(start: Vec, target: Vec) -> float:
    """Return the chance that a shot stays between the posts. It is poor from a narrow angle."""
    way, spray = resize(target - start, 1.0), SPRAY + SPRAY_PER_METRE * distance(start, target)
    odds = 1.0
    for post_y in (-GOAL_Y, GOAL_Y):
        clearance = abs(cross(way, Vec(HALF_LENGTH, post_y) - start))
        odds -= logistic(-clearance / spray)
    return odds
