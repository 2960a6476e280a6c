"""The odds of a kick that you have thought of yourself, quickly enough for plain Python.

These are the sums behind the odds of `possible_passes` and `possible_shots`, for one kick.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((0, 0), (0.5, 0), opponents=[(51, 0), (10, 1)])
>>> [round(kick_odds(scene, Vec(20, y), 2.5), 1) for y in (0, -16)]
[0.0, 1.0]
>>> goal_odds(scene, Vec(44, 0)) > 0.9 > goal_odds(scene, Vec(50, 18))
True
"""

import functools

from soccer2d.model.choices import Weights
from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import ORIGIN, Vec, distance, resize
from soccer2d.model.pitch import HALF_LENGTH, TEAM_SIZE, THEIR_GOAL
from soccer2d.model.table import Table, table_of
from soccer2d.skills.aim.goal_chance import LAST_X, SHOT_RANGE, across_the_goal, goal_chance
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.skills.receivers import roll_cycles
from soccer2d.skills.roll import Roll
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.world.beliefs import Track
from soccer2d.world.scene import Scene

AIM_YS = across_the_goal(6)
SHOT_SPEED = 2.5  # Metres a cycle.

Numbers = tuple[float, float, float, float]  # Numba accepts these six times faster than two Vecs.


def kick_odds(scene: Scene, target: Vec, speed: float, start: Vec | None = None) -> float:
    """Return the chance, from 0 to 1, that a kick gets to the target past every opponent.

    The ball leaves `start`, or the place where it is now, with `speed` metres a cycle. If it would
    stop before the target, the chance is 0.
    """
    start, decay = start or scene.ball.position, scene.server.ball_decay
    cycles = roll_cycles(distance(start, target), speed, decay)
    if cycles is None:
        return 0.0
    step = resize(target - start, speed)
    kick = float(start.x), float(start.y), float(step.x), float(step.y)
    return _roll_odds(scene.players, _weights(scene.weights.caution), kick, cycles, decay)


def goal_odds(scene: Scene, place: Vec, delay: float = 0.0) -> float:
    """Return the chance of a goal from the best shot at `place`; 0 beyond 21 m from the goal.

    The opponents start from where they are now, `delay` cycles before the shot.
    """
    if distance(place, THEIR_GOAL) > SHOT_RANGE or place.x > LAST_X:
        return 0.0
    shot = float(place.x), float(place.y), float(delay), scene.server.ball_decay
    return _best_shot_odds(scene.players, _weights(scene.weights.caution), shot)


@functools.cache
def _weights(caution: float) -> Table[Weights]:
    return table_of(Weights, [Weights(caution=caution)])


# These two pack the scene themselves: to hand them a PackedScene would take longer than the sums.
@kernel
def _roll_odds(
    players: Table[Track], weights: Table[Weights], kick: Numbers, cycles: int, decay: float
) -> float:
    x, y, vx, vy = kick
    ours, theirs = players[:TEAM_SIZE], players[TEAM_SIZE:]
    scene = PackedScene(Vec(x, y), ORIGIN, decay, 0.0, 0, ours, theirs, weights)
    return arrival_odds(scene, Roll(scene.ball, Vec(vx, vy), cycles, decay), 0.0)


@kernel
def _best_shot_odds(players: Table[Track], weights: Table[Weights], shot: Numbers) -> float:
    x, y, delay, decay = shot
    ours, theirs = players[:TEAM_SIZE], players[TEAM_SIZE:]
    scene = PackedScene(Vec(x, y), ORIGIN, decay, 0.0, 0, ours, theirs, weights)
    best = 0.0
    for aim_y in AIM_YS:
        best = max(best, goal_chance(scene, scene.ball, Vec(HALF_LENGTH, aim_y), SHOT_SPEED, delay))
    return best
