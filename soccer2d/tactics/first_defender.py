"""Who goes to an opponent with the ball, and where.

The player who is nearest to the ball may be behind the dribbler, and will never catch up. So each
teammate's time to get onto the dribbler's route is worked out, and the quickest blocks. The nearest
player presses as well, if close enough to worry the dribbler.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((-9, 3), (0, 0), [(7, 0)], [(50, 0), (0.5, 0)], number=6)
>>> chase_or_block(scene), meet_the_dribbler(scene).x < 0
(True, True)
"""

import math

from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, bearing, clamp, distance, resize, wrap
from soccer2d.model.pitch import OUR_GOAL, TEAM_SIZE, onto_pitch
from soccer2d.model.table import Table
from soccer2d.skills.run.chase import LOOK_AHEAD, should_chase
from soccer2d.skills.run.curved import dashes_lost
from soccer2d.tactics.formations.four_three_three import DEFENDERS
from soccer2d.world.beliefs import Track
from soccer2d.world.intercept_table import FORGOTTEN
from soccer2d.world.scene import Scene

DRIBBLER_SPEED = 0.75  # m a cycle
REACH = 1.2  # m from the route
GOAL_SIDE = 0.5  # m from the route's point toward our goal
HORIZON = 40  # cycles of the dribble
DRIBBLE_RANGE = 4.0  # m that the ball has still to roll. A longer roll is a pass.
DRIBBLE_SPEED = 1.2  # m a cycle. A faster ball is a pass too.
ROLL_WEIGHT = 2.5  # for each metre a cycle of the ball's speed. Our goal's direction has 1.
SHOT_RANGE = 12.0  # m from our goal, within which only the way to the goal counts
LAST_STAND = 5.0  # m from our goal
BLOCKING_RANGE = 28.0  # m from the ball
PRESSING = 6.5  # cycles behind the opponent, within which the nearest player chases too
DISTANCE_COST = 0.4  # cycles that a blocker is counted as later, for each metre from the ball
BACKS_DELAY = 3.0  # cycles that a defender is counted as later, since the line needs them
FIRST_BACK, LAST_BACK = DEFENDERS[0], DEFENDERS[-1]


def chase_or_block(scene: Scene) -> bool:
    """Return whether I go for the ball: as the first to it, or as the best placed to block."""
    mine, ours, _, theirs, _ = scene.race
    if mine <= theirs or ours <= theirs:
        return should_chase(scene)
    metres = distance(scene.me, scene.ball)
    if metres < scene.rules.server.tackle_dist:
        return True  # A tackle may reach it.
    if theirs + 1 in (mine, ours):  # The race is too close to give up.
        return should_chase(scene)
    if mine <= ours and mine <= theirs + PRESSING:
        return True
    return metres < BLOCKING_RANGE and blocker(scene) == scene.me.number


def blocker(scene: Scene) -> int:
    """Return the shirt number of the teammate who can block the dribbler soonest."""
    return _quickest(scene.players, *_dribble(scene))


def meet_the_dribbler(scene: Scene) -> Vec:
    """Return the first place on the dribbler's likely route that I reach in time."""
    x, y = _meeting(scene.players, scene.me.number - 1, *_dribble(scene))
    return Vec(x, y)


def _dribble(scene: Scene) -> tuple[tuple[float, float, float, float], int]:
    """Return its start with the ball's velocity, or 0 after a pass; and the cycles until then."""
    ball, wait = scene.ball, min(scene.race.first, LOOK_AHEAD)
    start = scene.ball_after(wait)
    is_under_way = (
        distance(start, ball) < DRIBBLE_RANGE and math.hypot(ball.vx, ball.vy) < DRIBBLE_SPEED
    )
    return (start.x, start.y, ball.vx * is_under_way, ball.vy * is_under_way), wait


@kernel
def _quickest(players: Table[Track], dribble: tuple[float, float, float, float], wait: int) -> int:
    start, step = _route(dribble)
    best, least = 0, math.inf
    for row in range(1, TEAM_SIZE):
        mate = players[row]
        if mate.age < FORGOTTEN:
            cost = DISTANCE_COST * distance(mate.position, start)
            cost += BACKS_DELAY if FIRST_BACK <= row + 1 <= LAST_BACK else 0.0
            if cost < least and (cost := cost + _cycles_to_block(mate, start, step, wait)) < least:
                best, least = row + 1, cost
    return best


@kernel
def _meeting(
    players: Table[Track], my_row: int, dribble: tuple[float, float, float, float], wait: int
) -> tuple[float, float]:
    start, step = _route(dribble)
    cycles = _cycles_to_block(players[my_row], start, step, wait)
    room = max(0.0, distance(start, OUR_GOAL) - LAST_STAND)
    if cycles * DRIBBLER_SPEED > room or cycles == HORIZON:  # Too late: get back to the goal.
        point = start + resize(OUR_GOAL - start, min(room, HORIZON * DRIBBLER_SPEED))
    else:
        point = onto_pitch(start + step * cycles + resize(OUR_GOAL - start, GOAL_SIDE), 0.5)
    return point.x, point.y


@formula
def _route(dribble: tuple[float, float, float, float]) -> tuple[Vec, Vec]:
    """Return the start and the step of a dribbler who heads for our goal, and on as before."""
    start, velocity = Vec(dribble[0], dribble[1]), Vec(dribble[2], dribble[3])
    trust = clamp(distance(start, OUR_GOAL) / SHOT_RANGE - 1, 0.0, 1.0)
    way = resize(OUR_GOAL - start, 1.0) + velocity * (ROLL_WEIGHT * trust)
    return start, resize(Vec(min(way.x, 0.0), way.y), DRIBBLER_SPEED)


@formula
def _cycles_to_block(player: Track, start: Vec, step: Vec, wait: int) -> int:
    """Return how many cycles the dribble lasts before this player is in its way."""
    for cycles in range(HORIZON):
        point = start + step * cycles
        gap, dashes = distance(player.position, point) - REACH, wait + cycles - player.down
        if gap <= dashes * player.top_speed:
            lost = dashes_lost(player, wrap(bearing(player.position, point) - player.body))
            if gap <= max(0.0, dashes - lost) * player.top_speed:
                return cycles
    return HORIZON
