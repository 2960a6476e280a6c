"""The features of a choice that look one action further: the passes that its target opens."""

import math

from soccer2d.model.compiled import formula
from soccer2d.model.geometry import (
    Vec,
    clamp,
    cross,
    distance,
    dot,
)
from soccer2d.model.pitch import HALF_LENGTH, THEIR_GOAL
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.skills.valuation.place_value import (
    position_value,
)
from soccer2d.skills.valuation.pressure import FAR, Numbers
from soccer2d.world.intercept_table import FORGOTTEN

PASS_RANGE = 30.0  # m
RUN_IN_BEHIND = 8.0  # m that a teammate on the offside line runs for a pass
NEAR_THE_LINE = 5.0  # m
LANE_PER_METRE = 0.35  # m that an opponent can cover, for each metre that a firm pass rolls
SLOW_LANE_PER_METRE = 0.55  # The same for a pass into space.
SHORTEST_PASS = 4  # m
OFFSIDE_DOUBT = 1  # m beyond the line, from which a teammate can still get back in time
SUPPORT_RANGE = 15  # m from their goal, in which a teammate's support falls to 1/e


@formula
def passes_from(scene: PackedScene, place: Vec, holder: int, line: float) -> Numbers:
    """Return the open passes, the best to feet and in behind, and the support near their goal."""
    count = to_feet = in_behind = support = 0.0
    line = max(line, place.x)
    for row in range(1, len(scene.teammates)):
        mate = scene.teammates[row]
        metres = distance(mate.position, place)
        if row == holder - 1 or mate.age >= FORGOTTEN or metres > PASS_RANGE:
            continue
        support += math.exp(-distance(mate.position, THEIR_GOAL) / SUPPORT_RANGE)
        if mate.x > line + OFFSIDE_DOUBT or metres < SHORTEST_PASS:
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
