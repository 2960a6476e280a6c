"""Getting free: a player goes to the place near home where a pass would be worth the most.

The runner scores a pass much as the passer does, though more hopefully, so the two tend to agree
without speaking. Unlike Voronoi runs, this takes account of the line of the pass, and works all
over the pitch.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((20, 0), (5, 0), [(4.5, 0)], [(50, 0), (15, 0), (40, 9), (40, -9)])
>>> abs(get_free(scene, Vec(20.0, 0.0)).y) > 3
True
"""

import math

from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, distance, polar, resize
from soccer2d.model.pitch import TEAM_SIZE, on_pitch
from soccer2d.skills.packed_scene import PackedScene, pack
from soccer2d.skills.roll import Roll, rolling_time
from soccer2d.skills.run.chase import next_touch
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.place_value import possession_value
from soccer2d.tactics.formations.four_three_three import DEFENDERS
from soccer2d.tactics.formations.home import ONSIDE_MARGIN
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import Scene

IN_PLAY = 28.0  # m from the ball
RINGS = (2.5, 5.0, 7.5)  # m from home
WAYS = 10  # spots on each ring
LINE_MARGIN = 1.5  # m inside the pitch
ELBOW_ROOM = 5.0  # m from a teammate, and from the ball
CROWDED = 0.3  # share of the value that is left of a spot where a teammate stands
ARRIVAL_SPEED = 1.7  # m a cycle
FASTEST_PASS = 2.7  # m a cycle
LONGEST_PASS = 38  # cycles
HOPE = 0.25  # added to the odds, since a lane that is shut now may open
HOME_COST = 0.012  # share of the value, for each metre from home
RUN_COST = 0.02  # share of the value, for each metre of the run


def get_free(scene: Scene, home: Vec) -> Vec | None:
    """Return the best spot near home. None for a defender, or if the ball is far away."""
    if scene.me.number in DEFENDERS or distance(home, ball := next_touch(scene)) > IN_PLAY:
        return None
    return best_spot(pack(scene, scene.weights), ball, home)


@kernel
def best_spot(scene: PackedScene, ball: Vec, home: Vec) -> Vec:
    """Return home or a spot on a ring round it, kept onside: the one with the best score."""
    line = offside_line(scene.opponents, ball.x) - ONSIDE_MARGIN
    best, best_score = home, 0.0
    for k in range(1 + WAYS * len(RINGS)):
        spot = home + polar(RINGS[(k - 1) // WAYS] if k else 0.0, 360.0 * k / WAYS)
        spot = Vec(min(spot.x, line), spot.y)
        if on_pitch(spot, LINE_MARGIN) and distance(ball, spot) >= ELBOW_ROOM:
            cost = HOME_COST * distance(home, spot) + RUN_COST * distance(scene.me.position, spot)
            roll = _pass_to(spot, ball, scene.ball_decay)
            value = possession_value(scene, spot, roll.cycles)
            ease, room = math.exp(-cost), _room(scene, spot)
            if (HOPE + 1) * value * ease * room <= best_score:  # Not even a sure pass would do.
                continue
            score = (HOPE + arrival_odds(scene, roll, 0.0)) * value * ease * room
            if score > best_score:
                best, best_score = spot, score
    return best


@formula
def _pass_to(spot: Vec, ball: Vec, decay: float) -> Roll:
    """Return the roll of a firm pass, until it is within reach of the spot."""
    metres = distance(ball, spot)
    speed = min(FASTEST_PASS, ARRIVAL_SPEED + metres * (1 - decay))
    cycles = math.ceil(min(LONGEST_PASS, rolling_time(metres - 1, speed, decay)))
    return Roll(ball, resize(spot - ball, speed), cycles, decay)


@formula
def _room(scene: PackedScene, spot: Vec) -> float:
    """Return 1, or less if a teammate is close to the spot and about as near to it as I am."""
    room, my_way = 1.0, distance(scene.me.position, spot)
    for row in range(1, TEAM_SIZE):
        gap = distance(scene.teammates[row].position, spot)
        if row != scene.me.number - 1 and gap < min(ELBOW_ROOM, my_way + 1):
            room *= CROWDED + (1 - CROWDED) * gap / ELBOW_ROOM
    return room
