"""The numbers by which `learned_value` judges something that could be done with the ball.

The first five are our hand-made guesses at what the network is asked. The network only corrects
them, so it is sensible even about a choice unlike any that it has learned from. All the others are
facts about the kick, the opponents near its target, and the ways on from there.

>>> from soccer2d.model.choices import Weights
>>> from soccer2d.skills.packed_scene import pack
>>> from soccer2d.world.scene import make_scene
>>> scene = pack(make_scene((0, 0), (0.5, 0), opponents=[(50, 0), (20, 0)]), Weights())
>>> len(describe(scene, Choice(0.0, Play.DRIBBLE, Vec(4.0, 0.0), 0.9, 0.99, 5), 20.0)) == FEATURES
True
"""

import math

from soccer2d.model.choices import Choice, Play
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
from soccer2d.model.pitch import HALF_LENGTH, HALF_WIDTH, OUR_GOAL, THEIR_GOAL, onto_pitch
from soccer2d.skills.kick import fastest_speed
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.skills.roll import Roll
from soccer2d.skills.valuation.place_value import (
    LEVEL,
    position_value,
    shot_chance_from,
    turnover_cost,
    value_given_shot,
    value_to_them,
)
from soccer2d.skills.valuation.time_margin import drifted, time_margin
from soccer2d.world.beliefs import Track
from soccer2d.world.intercept_table import FORGOTTEN, run_distance, turn_cycles

Numbers = tuple[float, ...]

FEATURES = 44
GUESSES = 5
TWO_TOUCHES = 11  # The index of the feature that is 1 if the kick needs a touch to set it up.

# What the hand-made values are, as chances of a goal within the next few hundred cycles:
KEPT_SHARE = 0.5  # of the place's value to us, if we keep the ball
LOST_SHARE = 0.1  # of the same, if we lose it
EXPOSED_SHARE = 0.2  # of the place's value to them, if we keep the ball
TURNOVER_SHARE = 0.5  # of the cost of a turnover, if we lose it
SURE = 0.998  # No guess is nearer to 0 or to 1 than this is to 1.
CLEARANCE_ODDS = 0.15  # that a teammate gets a clearance
CLEARANCE_CYCLES = 12

FAR = 8.0  # m. A gap that is wider than this is no safer.
TACKLING_RANGE = 7.0  # m from the ball
TACKLING_CYCLES = 4
TACKLE_LENGTH = 1.85  # m ahead of the body, at which a foul has even odds
TACKLE_WIDTH = 1.15  # m to the side
CHASE = 1.25  # times the speed of a dribbler, at which an opponent runs
LONGEST_RUN = 20.0  # m
PASS_RANGE = 30.0  # m
RUN_IN_BEHIND = 8.0  # m that a teammate on the offside line runs for a pass
NEAR_THE_LINE = 5.0  # m
LANE_PER_METRE = 0.35  # m that an opponent can cover, for each metre that a firm pass rolls
SLOW_LANE_PER_METRE = 0.55  # The same for a pass into space.


@formula
def describe(scene: PackedScene, choice: Choice, line: float) -> Numbers:
    """Return the choice's features. `line` is the x of the offside line."""
    target = onto_pitch(choice.target, 0.0)
    cycles = CLEARANCE_CYCLES if choice.play == Play.CLEARANCE else choice.cycles
    shot = shot_chance_from(scene, target, cycles) if choice.play != Play.SHOT else 0.0
    return (
        first_guesses(scene, choice, target, cycles, shot)
        + about_the_kick(scene, choice, cycles)
        + about_the_receiver(scene, choice, line)
        + about_the_place(target, line, shot)
        + pressure_at(scene, target, cycles)
        + passes_from(scene, target, choice.receiver or scene.my_row + 1, line)
        + race_for_the_target(scene, choice, target, cycles)
    )


@formula
def first_guesses(
    scene: PackedScene, choice: Choice, target: Vec, cycles: int, shot: float
) -> Numbers:
    """Return the log-odds that it works; that we, or they, score if so; and the same if not."""
    odds, lost_at = choice.odds, (scene.ball + target) * 0.5
    value = value_given_shot(scene, target, cycles, shot)
    we_score = SURE if choice.play == Play.SHOT else KEPT_SHARE * value
    if choice.play == Play.CLEARANCE:  # Its odds are only those of getting away from here.
        odds, lost_at = odds * CLEARANCE_ODDS, scene.ball + (target - scene.ball) * odds
    return (
        log_odds(odds),
        log_odds(we_score),
        log_odds(EXPOSED_SHARE * value_to_them(target, scene.weights)),
        log_odds(LOST_SHARE * value),
        log_odds(TURNOVER_SHARE * turnover_cost(lost_at, scene.weights)),
    )


@formula
def about_the_kick(scene: PackedScene, choice: Choice, cycles: int) -> Numbers:
    """Return what kind of play it is, how fast it is, and how close the race for it is."""
    way, is_run = resize(choice.target - scene.ball, 1.0), choice.play == Play.RUN_ON
    step = scene.ball_velocity if is_run else way * choice.speed
    at_once = fastest_speed(scene.ball_velocity, way, scene.max_kick)
    nearest = FAR
    for row in range(len(scene.opponents)):
        if scene.opponents[row].age < FORGOTTEN:
            nearest = min(nearest, distance(scene.opponents[row].position, scene.ball))
    return (
        flag(choice.receiver > 0),
        flag(is_run),
        flag(choice.play == Play.HOLD),
        flag(choice.play == Play.SHOT),
        flag(choice.play == Play.CLEARANCE),
        float(cycles),
        flag(not is_run and choice.speed > at_once + 0.01),
        length(step) * math.pow(scene.ball_decay, cycles),
        way.x,
        max(-3.0, time_margin(Roll(scene.ball, step, cycles, scene.ball_decay), scene.opponents)),
        min(3.0, nearest),
    )


@formula
def about_the_receiver(scene: PackedScene, choice: Choice, line: float) -> Numbers:
    """Return how far and which way the receiver runs, and how well we know where they are."""
    receiver = scene.teammates[choice.receiver - 1 if choice.receiver else scene.my_row]
    run = choice.target - receiver.position
    metres = min(LONGEST_RUN, length(run))
    return (
        metres,
        clamp(choice.cycles - metres / receiver.top_speed, -2.0, 6.0),
        dot(resize(THEIR_GOAL - choice.target, 1.0), run) / max(2.0, length(run)),
        float(min(receiver.age, 6)),
        clamp(line - receiver.x, 0.0, 3.0) if choice.receiver else 3.0,
    )


@formula
def about_the_place(target: Vec, line: float, shot: float) -> Numbers:
    """Return where the target is: on the pitch, from the two goals, and from the offside line."""
    return (
        target.x,
        abs(target.y),
        min(40.0, distance(target, THEIR_GOAL)),
        min(40.0, distance(target, OUR_GOAL)),
        min(5.0, HALF_LENGTH - abs(target.x), HALF_WIDTH - abs(target.y)),
        clamp(target.x - line, -25.0, 12.0),
        shot,
    )


@formula
def pressure_at(scene: PackedScene, target: Vec, cycles: int) -> Numbers:
    """Return how near the opponents can be when the ball is there, and how many are left."""
    way = resize(THEIR_GOAL - target, 1.0)
    first = second = in_front = FAR
    age, ahead, free = 0.0, 0.0, min(LONGEST_RUN, distance(target, THEIR_GOAL))
    for row in range(len(scene.opponents)):
        opponent = scene.opponents[row]
        offset = drifted(opponent) - target
        if not opponent.goalie:
            ahead += clamp(0.5 + offset.x / LEVEL, 0.0, 1.0)
        if opponent.age < FORGOTTEN:
            gap = length(offset) - 0.7 * cycles
            if gap < first:
                age = float(min(opponent.age, 6))
            first, second = min(first, gap), min(second, max(first, gap))
            if dot(offset, way) > abs(cross(offset, way)):
                in_front = min(in_front, gap)
            free = min(free, free_run(offset, way, 1.0 + 0.4 * cycles))
    return max(-2.0, first), max(-2.0, second), max(-2.0, in_front), age, min(7.0, ahead), free


@formula
def race_for_the_target(scene: PackedScene, choice: Choice, target: Vec, cycles: int) -> Numbers:
    """Return what the opponents can do if their bodies count, and how the ball leaves a runner."""
    step = resize(
        target - scene.ball,
        speed_to_roll(distance(scene.ball, target), cycles or 1, scene.ball_decay),
    )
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
    offset = (
        ball - opponent.position - opponent.velocity * roll_distance(1.0, cycles, opponent.decay)
    )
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


@formula
def passes_from(scene: PackedScene, place: Vec, holder: int, line: float) -> Numbers:
    """Return how many passes are open from there, and the worth of the best ones."""
    count = to_feet = in_behind = support = 0.0
    line = max(line, place.x)
    for row in range(1, len(scene.teammates)):
        mate = scene.teammates[row]
        metres = distance(mate.position, place)
        if row == holder - 1 or mate.age >= FORGOTTEN or metres > PASS_RANGE:
            continue
        support += math.exp(-distance(mate.position, THEIR_GOAL) / 15)
        if mate.x > line + 1 or metres < 4:
            continue
        odds = openness(scene, place, mate.position, LANE_PER_METRE)
        count += odds
        to_feet = max(to_feet, odds * position_value(mate.position, scene.weights))
        if line - NEAR_THE_LINE < mate.x < HALF_LENGTH - RUN_IN_BEHIND - 2:
            space = Vec(mate.x + RUN_IN_BEHIND, mate.y)
            odds = openness(scene, place, space, SLOW_LANE_PER_METRE)
            in_behind = max(in_behind, odds * position_value(space, scene.weights))
    return count, to_feet, in_behind, support


@formula
def openness(scene: PackedScene, start: Vec, end: Vec, per_metre: float) -> float:
    """Return 1 if no opponent is near the line of a pass, and 0 if one could surely cut it off."""
    metres = distance(start, end) + 1e-9
    way, least = (end - start) / metres, FAR
    for row in range(len(scene.opponents)):
        offset = scene.opponents[row].position - start
        along = dot(offset, way)
        if along > 0 and scene.opponents[row].age < FORGOTTEN:
            aside = abs(cross(offset, way)) + max(0.0, along - metres)
            least = min(least, aside - per_metre * min(along, metres))
    return clamp(0.4 + least / 3, 0.0, 1.0)


@formula
def log_odds(chance: float) -> float:
    """Return the number that `logistic` turns into this chance."""
    chance = clamp(chance, 1 - SURE, SURE)
    return math.log(chance / (1 - chance))


@formula
def flag(truth: bool) -> float:
    """Return 1 for true and 0 for false."""
    return 1.0 if truth else 0.0
