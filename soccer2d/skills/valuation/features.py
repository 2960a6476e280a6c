"""The numbers by which `learned_value` judges something that could be done with the ball.

The first five are our hand-made guesses at what the network is asked. The network only corrects
them, so it is sensible even about a choice unlike any that it has learned from. All the others are
facts about the kick, the opponents near its target, and the ways on from there. Each is
kept within limits, beyond which it makes no difference.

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
    distance,
    dot,
    length,
    resize,
)
from soccer2d.model.pitch import HALF_LENGTH, HALF_WIDTH, OUR_GOAL, THEIR_GOAL, onto_pitch
from soccer2d.skills.kick import fastest_speed
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.skills.roll import Roll
from soccer2d.skills.valuation.place_value import (
    shot_chance_from,
    turnover_cost,
    value_given_shot,
    value_to_them,
)
from soccer2d.skills.valuation.pressure import (
    FAR,
    LONGEST_RUN,
    STALEST,
    Numbers,
    pressure_at,
    race_for_the_target,
)
from soccer2d.skills.valuation.time_margin import time_margin
from soccer2d.skills.valuation.ways_on import passes_from
from soccer2d.world.intercept_table import FORGOTTEN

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
        float(min(receiver.age, STALEST)),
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
def log_odds(chance: float) -> float:
    """Return the number that `logistic` turns into this chance."""
    chance = clamp(chance, 1 - SURE, SURE)
    return math.log(chance / (1 - chance))


@formula
def flag(truth: bool) -> float:
    """Return 1 for true and 0 for false."""
    return 1.0 if truth else 0.0
