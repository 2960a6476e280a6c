"""What would come of a pass to each of some places. These are facts: no score is given.

A player without the ball can ask the same questions that the passer will ask.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(20, 0), ball=(0, 0), opponents=[(50, 0), (10, 0)])
>>> hidden, free = prospects(scene, Vec(0, 0), [Vec(20, 0), Vec(12, 16)])
>>> round(hidden.odds, 1), round(free.odds, 1)
(0.0, 1.0)
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import Vec, distance, new_tuple, resize
from soccer2d.model.motion import speed_to_roll
from soccer2d.skills.packed_scene import PackedScene, pack
from soccer2d.skills.roll import Roll, rolling_time
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.place_value import room_at, shot_chance_from
from soccer2d.world.scene import Scene

ARRIVAL_SPEED = 1.7  # m a cycle
FASTEST_PASS = 2.7  # m a cycle
LONGEST_PASS = 38  # cycles
REACH = 1.0  # m from the place, at which the receiver can take the ball


class Prospect(NamedTuple):
    """The facts about one pass."""

    odds: float  # The chance that no opponent gets the ball on its way.
    room: float  # Metres to the nearest opponent when the ball arrives, 5 at most.
    shot: float  # The chance of a goal by a shot from there.


def prospects(scene: Scene, ball: Vec, places: Sequence[Vec], wait: int = 0) -> list[Prospect]:
    """Return the facts about a pass from `ball` to each of the places.

    The pass is kicked hard, but so that it takes at least `wait` cycles. That gives a receiver
    time to run there.
    """
    xys = np.fromiter(itertools.chain.from_iterable(places), float).reshape(-1, 2)
    facts = _facts(pack(scene, scene.weights), float(ball[0]), float(ball[1]), xys, int(wait))
    return [new_tuple(Prospect, row) for row in facts.tolist()]


@kernel
def _facts(
    scene: PackedScene, ball_x: float, ball_y: float, places: NDArray[np.float64], wait: int
) -> NDArray[np.float64]:
    ball, decay, facts = Vec(ball_x, ball_y), scene.ball_decay, np.empty((len(places), 3))
    for row in range(len(places)):
        place = Vec(places[row, 0], places[row, 1])
        metres = max(0.0, distance(ball, place) - REACH)
        speed = min(FASTEST_PASS, ARRIVAL_SPEED + metres * (1 - decay))
        cycles = math.ceil(min(LONGEST_PASS, rolling_time(metres, speed, decay)))
        if cycles < wait:
            speed, cycles = speed_to_roll(metres + REACH, wait, decay), wait
        roll = Roll(ball, resize(place - ball, speed), cycles, decay)
        facts[row, 0] = arrival_odds(scene, roll, 0.0) if cycles < LONGEST_PASS else 0.0
        facts[row, 1] = room_at(scene, place, cycles)
        facts[row, 2] = shot_chance_from(scene, place, cycles)
    return facts
