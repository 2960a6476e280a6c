"""The features of a choice that say how hard the opponents can press the ball at its target."""

import math

from soccer2d.model.choices import Choice
from soccer2d.model.compiled import formula
from soccer2d.model.geometry import (
    Vec,
    clamp,
    cross,
    direction,
    distance,
    dot,
    length,
    polar,
    resize,
    wrap,
)
from soccer2d.model.motion import roll_distance, speed_to_roll
from soccer2d.model.pitch import THEIR_GOAL
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.skills.valuation.place_value import (
    LEVEL,
)
from soccer2d.skills.valuation.time_margin import drifted
from soccer2d.world.beliefs import Track
from soccer2d.world.intercept_table import FORGOTTEN, run_distance, turn_cycles

Numbers = tuple[float, ...]

FAR = 8.0  # m. A gap that is wider than this is no safer.
TACKLING_RANGE = 7.0  # m from the ball
TACKLING_CYCLES = 4
TACKLE_LENGTH = 1.85  # m ahead of the body, at which a foul has even odds
TACKLE_WIDTH = 1.15  # m to the side
CHASE = 1.25  # times the speed of a dribbler, at which an opponent runs
LONGEST_RUN = 20.0  # m
CLOSING = 0.7  # m a cycle at which an opponent comes toward the target
REACH = 1.0  # m
COVERING = 0.4  # m a cycle at which an opponent gets ready to cut off a dribble
STALEST = 6  # cycles


@formula
def pressure_at(scene: PackedScene, target: Vec, cycles: int) -> Numbers:
    """Return six numbers about the opponents when the ball is at the target.

    They are the gaps of the nearest, of the second nearest, and of the nearest in front; the age of
    our news of the nearest; how many are left to beat; and the metres of a free run at goal.
    """
    way = resize(THEIR_GOAL - target, 1.0)
    first = second = in_front = FAR
    age, ahead, free = 0.0, 0.0, min(LONGEST_RUN, distance(target, THEIR_GOAL))
    for row in range(len(scene.opponents)):
        opponent = scene.opponents[row]
        offset = drifted(opponent) - target
        if not opponent.goalie:
            ahead += clamp(0.5 + offset.x / LEVEL, 0.0, 1.0)
        if opponent.age < FORGOTTEN:
            gap = length(offset) - CLOSING * cycles
            if gap < first:
                age = float(min(opponent.age, STALEST))
            first, second = min(first, gap), min(second, max(first, gap))
            if dot(offset, way) > abs(cross(offset, way)):
                in_front = min(in_front, gap)
            free = min(free, free_run(offset, way, REACH + COVERING * cycles))
    return max(-2.0, first), max(-2.0, second), max(-2.0, in_front), age, min(7.0, ahead), free


@formula
def race_for_the_target(scene: PackedScene, choice: Choice, target: Vec, cycles: int) -> Numbers:
    """Return six numbers for which the players' bodies count.

    They are the metres by which the quickest opponent, and their keeper, miss the target; the odds
    of a tackle on the way, and now; the ball's speed away from the receiver; and the receiver's
    turn, as a share of 180°.
    """
    speed = speed_to_roll(distance(scene.ball, target), cycles or 1, scene.ball_decay)
    step = resize(target - scene.ball, speed)
    gap, keeper_gap, tackle, tackle_now = FAR, FAR, 0.0, 0.0
    for row in range(len(scene.opponents)):
        opponent = scene.opponents[row]
        offset = target - drifted(opponent)
        if opponent.age < FORGOTTEN and length(offset) < cycles + FAR:
            dashes = max(0, cycles - opponent.down - turn_cycles(opponent, offset, 1.0))
            short = length(offset) - run_distance(opponent, dashes)
            gap, keeper_gap = min(gap, short), short if opponent.goalie else keeper_gap
        if distance(opponent.position, scene.ball) < TACKLING_RANGE and not opponent.down:
            tackle_now = max(tackle_now, tackle_odds(opponent, scene.ball, 0))
            for cycle in range(1, min(cycles, TACKLING_CYCLES) + 1):
                ball = scene.ball + step * roll_distance(1.0, cycle, scene.ball_decay)
                tackle = max(tackle, tackle_odds(opponent, ball, cycle))
    receiver = scene.teammates[choice.receiver - 1 if choice.receiver else scene.my_row]
    run = target - receiver.position
    away = dot(step, run) * math.pow(scene.ball_decay, cycles) / max(3.0, length(run))
    askew = abs(wrap(direction(run) - receiver.body)) / 180 if receiver.body_age <= 2 else 0.5
    return max(-4.0, gap), clamp(keeper_gap, -4.0, FAR), tackle, tackle_now, away, askew


@formula
def tackle_odds(opponent: Track, ball: Vec, cycles: int) -> float:
    """Return roughly the odds of a tackle, if the opponent runs straight on as far as helps."""
    facing = polar(1.0, opponent.body)
    coast = opponent.velocity * roll_distance(1.0, cycles, opponent.decay)
    offset = ball - opponent.position - coast
    ahead, aside = dot(offset, facing), abs(cross(offset, facing))
    ahead = max(min(ahead, 0.5), ahead - run_distance(opponent, cycles))
    return clamp(0.5 + min(TACKLE_LENGTH - ahead, TACKLE_WIDTH - aside, ahead + 0.2), 0.0, 1.0)


@formula
def free_run(opponent: Vec, way: Vec, reach: float) -> float:
    """Return the metres of a dribble from (0, 0) along a unit vector, until it can be cut off.

    It is the s for which |opponent − s·way| = reach + CHASE·s.
    """
    a, b = CHASE * CHASE - 1, reach * CHASE + dot(opponent, way)
    c = dot(opponent, opponent) - reach * reach
    return (math.sqrt(b * b + a * c) - b) / a if c > 0 else 0.0
