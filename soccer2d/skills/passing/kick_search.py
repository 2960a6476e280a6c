"""Passing by trying every kick. This is how `veteran` chooses a pass.

1. Try 90 directions at 7 speeds.
2. Roll each kick on until a teammate can meet the ball. That gives its receiver and its target.
3. Work out the odds that it gets there: past every opponent, and without going astray.
4. Score it by `expected_value`, and keep the best pass to each teammate.

The policy `best_value` then compares those passes with the best dribble and the best shot.
`reference` uses the same search, and scores the kicks by `learned_value`.

Steps 1 to 3 are facts, and `possible_passes` gives them to you for a score of your own. The
papers' methods pick a point and then a kick. This picks a kick and finds the point, so direct
passes, through passes and crosses all come out of one search, each timed to its receiver.

>>> from soccer2d.world.scene import make_scene
>>> line = [(50, 0), (20, -12), (20, -4), (20, 4), (20, 12)]
>>> best = max(find_passes(make_scene((9.5, 20), (10, 20), [(19, 24)], line), Weights()))
>>> best.receiver, best.target.x > 25
(2, True)
"""

import math
from typing import NamedTuple

import numpy as np

from soccer2d.model.choices import Choice, Play, Weights, best_of, scored
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, distance, dot, length, polar, resize
from soccer2d.model.pitch import HALF_LENGTH, in_our_penalty_area, on_pitch
from soccer2d.model.table import Table
from soccer2d.skills.kick import fastest_speed
from soccer2d.skills.packed_scene import (
    PackedChoice,
    PackedScene,
    pack,
    pack_choices,
    unpack_choices,
)
from soccer2d.skills.receivers import receivers
from soccer2d.skills.roll import Roll
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.place_value import expected_value
from soccer2d.world.beliefs import Track
from soccer2d.world.intercept_table import can_reach
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import Scene

ANGLE_STEP = 4  # Degrees between the directions that are tried.
SPEEDS = (1.0, 1.3, 1.6, 1.9, 2.2, 2.5, 2.8)  # Metres a cycle.
HOPELESS = 0.3  # A pass with lower odds is not worth scoring.

# Who may receive it, and where:
MAX_AGE = 8  # Cycles since the receiver was seen.
CREEP = 0.3  # Metres that a receiver may have gone toward offside, now and in each unseen cycle.
MOST_CYCLES = 28  # Cycles.
SHORTEST_PASS = 3.0  # Metres.
FASTEST_ARRIVAL = 2.1  # Metres a cycle.
LINE_MARGIN = 0.5  # Metres inside the pitch,
LINE_MARGIN_PER_METRE = 0.06  # and more for each metre of the pass.
AREA_MARGIN = 1.0  # Metres outside our own penalty area.
GRASP = 1.5  # Metres. Nobody reaches farther than this, plus TOP_SPEED for each cycle.
TOP_SPEED = 1.0  # Metres a cycle.

# The receiver must have room to spare, or the search would find the very edge of their reach:
SLACK = 0.35  # Metres,
SLACK_PER_METRE = 0.035  # more for each metre of the pass,
SLACK_PER_AGE = 0.3  # and more for each cycle since the receiver was seen.
BRISK = 1.7  # Metres a cycle: the speed that those hold for. A slower ball needs less.

# The chance that a pass goes astray with no opponent's help:
MISS = 0.02
MISS_PER_METRE = 0.001
MISS_PER_TOUCH = 0.02  # For a second touch.
MISS_PER_AGE = 0.015  # For each cycle since the receiver was seen.


class Reception(NamedTuple):
    """Who first meets a rolling ball, and when and where."""

    receiver: int  # A shirt number, or 0 if nobody does.
    cycles: int
    place: Vec


def find_passes(scene: Scene, weights: Weights, one_touch: bool = False) -> list[Choice]:
    """Return the best pass to each teammate who can be reached, and is onside."""
    return unpack_choices(best_passes(pack(scene, weights), onside_teammates(scene), one_touch))


def possible_passes(
    scene: Scene, weights: Weights, one_touch: bool = False, least_odds: float = 0.0
) -> list[Choice]:
    """Return every kick that a teammate can meet, with its receiver and odds, not yet scored.

    There are hundreds, and most are hopeless. It is twice as quick with a `least_odds` of 0.1.
    """
    mates = onside_teammates(scene)
    return unpack_choices(_packed_kicks(pack(scene, weights), mates, one_touch, float(least_odds)))


@kernel
def best_passes(scene: PackedScene, mates: Table[Track], one_touch: bool) -> list[PackedChoice]:
    """Return the pass with the highest expected value, for each of these teammates."""
    kicks, best = try_every_kick(scene, mates, one_touch, HOPELESS), []
    for mate in mates:
        passes = []
        for kick in kicks:
            if kick.receiver == mate.number:
                passes.append(scored(kick, expected_value(scene, kick)))
        best.extend(best_of(passes))
    return pack_choices(best)


@kernel
def try_every_kick(
    scene: PackedScene, mates: Table[Track], one_touch: bool, least_odds: float
) -> list[Choice]:
    """Return a pass for each direction and speed at which one of these teammates meets the ball."""
    passes = []
    for angle in range(0, 360, ANGLE_STEP):
        way = polar(1.0, float(angle))
        at_once = fastest_speed(scene.ball_velocity, way, scene.max_kick)
        for speed in SPEEDS:
            delay = 0.0 if speed <= at_once else 1.0  # A harder kick takes a second touch.
            if delay and one_touch:
                break
            receiver, cycles, target = first_reception(scene, way * speed, mates)
            if receiver:
                roll = Roll(scene.ball, way * speed, cycles, scene.ball_decay)
                odds = arrival_odds(scene, roll, delay)
                odds *= accuracy(distance(scene.ball, target), delay, scene.teammates[receiver - 1])
                if odds >= least_odds:
                    passes.append(Choice(0.0, Play.PASS, target, speed, odds, cycles, receiver))
    return passes


@kernel
def _packed_kicks(
    scene: PackedScene, mates: Table[Track], one_touch: bool, least_odds: float
) -> list[PackedChoice]:
    return pack_choices(try_every_kick(scene, mates, one_touch, least_odds))


@formula
def first_reception(scene: PackedScene, step: Vec, mates: Table[Track]) -> Reception:
    """Return which of these teammates first meets a ball that leaves with that first step."""
    place, speed, metres, soonest = scene.ball, length(step), 0.0, 1
    for cycles in range(1, MOST_CYCLES + 1):
        place, step = place + step, step * scene.ball_decay
        metres, speed = metres + speed, speed * scene.ball_decay
        if cycles > 1 and not on_pitch(place, 0.0):
            break
        if cycles < soonest or not is_playable(place, metres, speed):
            continue
        time = cycles - 1  # The receiver must first hear the call.
        farthest, nearest = GRASP + TOP_SPEED * time, (2 * HALF_LENGTH) ** 2
        for row in range(len(mates)):  # Under Numba, this is quicker than `for mate in mates`.
            mate = mates[row]
            offset = place - mate.position
            squared = dot(offset, offset)  # Most teammates are too far away to need a square root.
            nearest = min(nearest, squared)
            if squared > farthest * farthest:
                continue
            slack = (SLACK + SLACK_PER_METRE * metres + SLACK_PER_AGE * mate.age) * speed / BRISK
            if can_reach(mate, place + resize(offset, slack), time):
                too_deep = in_our_penalty_area(place, -AREA_MARGIN)
                return Reception(0, 0, place) if too_deep else Reception(mate.number, cycles, place)
        # Even if they met head-on, nobody could have the ball sooner than this.
        soonest = cycles + math.ceil((math.sqrt(nearest) - farthest) / (speed + TOP_SPEED))
        if soonest > MOST_CYCLES:
            break
    return Reception(0, 0, place)


@formula
def is_playable(place: Vec, metres: float, speed: float) -> bool:
    """Return whether a ball that has rolled so far, and still has that speed, can be received."""
    margin = LINE_MARGIN + LINE_MARGIN_PER_METRE * metres
    return metres >= SHORTEST_PASS and speed <= FASTEST_ARRIVAL and on_pitch(place, margin)


@formula
def accuracy(metres: float, extra_touches: float, receiver: Track) -> float:
    """Return the chance that a pass reaches its receiver, if no opponent interferes."""
    well_struck = 1 - MISS - MISS_PER_METRE * metres - MISS_PER_TOUCH * extra_touches
    return well_struck * (1 - MISS_PER_AGE * receiver.age)


def onside_teammates(scene: Scene) -> Table[Track]:
    """Return the receivers who are onside even if they have crept forward, as a table."""
    line = offside_line(scene.opponents, scene.ball.x)
    mates = (mate for mate in receivers(scene, MAX_AGE) if mate.x + CREEP * (1 + mate.age) < line)
    return scene.teammates[np.array([mate.number - 1 for mate in mates], int)]
