"""What having the ball is worth, roughly as the chance that it leads to a goal.

There are three steps. `position_value` asks only where the ball is. `possession_value` adds the
opponents, and the shot that the place offers. `expected_value` weighs that against the risk of
losing the ball on the way:

    expected value = odds·possession value − (1 − odds)·cost of a turnover

Passes and dribbles are scored by it, so they can be compared with a shot.

>>> from soccer2d.skills.packed_scene import pack
>>> from soccer2d.world.scene import make_scene
>>> def before(*defenders):
...     scene = make_scene((0, 0), (0, 0), opponents=[(50, 0), *defenders])
...     return possession_value(pack(scene, Weights(goal_threat=0.25)), Vec(41.0, 0.0), 5)
>>> before() > 1.3 * before((44, -1.5), (44, 1.5))
True
"""

import math

from soccer2d.model.choices import Choice, Weights
from soccer2d.model.compiled import formula
from soccer2d.model.geometry import Vec, clamp, distance
from soccer2d.model.pitch import HALF_LENGTH, THEIR_GOAL
from soccer2d.skills.aim.goal_chance import across_the_goal, goal_chance
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.world.intercept_table import FORGOTTEN

BEST_PLACE = Vec(HALF_LENGTH - 3.0, 0.0)
THREAT_RANGE = 13.0  # Metres from BEST_PLACE, in which the threat falls to 1/e.
WIDTH_COST = 1.3  # A metre to the side counts as this many metres back.
ROOM = 5.0  # Metres. More space than this is worth no more.
CLOSING = 0.5  # Metres a cycle at which an opponent comes over while the ball is on its way.
LEVEL = 8.0  # Metres of x, over which an opponent goes from being behind the ball to being ahead.
LAST_LINE = 4.0  # Opponents. Fewer than this between the ball and the goal make a break.
BREAK = 0.1  # The value of leaving them all behind, in the middle of the pitch.
BREAK_WIDTH = 42.0  # Metres from the middle, at which that value would have faded to 0.
SHOT_RANGE = 18.0  # Metres from the goal.
SHOT_SPEED = 2.5  # Metres a cycle.
AIM_YS = across_the_goal(6)
SHOT_TRUST = 0.75  # A shot that is only foreseen is worth this share of one that can be taken now.
SHIFTING = 0.15  # Cycles that the defence gains on that shot, for each cycle until it.
MOST_SHIFT = 1.5  # Cycles.
DISCOUNT = 0.997  # The share of the value that is left after each cycle.


@formula
def expected_value(scene: PackedScene, choice: Choice) -> float:
    """Return two outcomes, weighted by their odds: the ball reaches the target, or is lost."""
    gain = possession_value(scene, choice.target, choice.cycles)
    loss = turnover_cost((scene.ball + choice.target) * 0.5, scene.weights)
    return choice.odds * gain - (1 - choice.odds) * loss


@formula
def possession_value(scene: PackedScene, place: Vec, cycles: int) -> float:
    """Return the value of having the ball at `place`, that many cycles from now."""
    return value_given_shot(scene, place, cycles, shot_chance_from(scene, place, cycles))


@formula
def value_given_shot(scene: PackedScene, place: Vec, cycles: int, shot: float) -> float:
    """Return the `possession_value` of a place from which a shot has that chance of a goal."""
    weights = scene.weights
    # What it costs to lose the ball is also what it is worth to have it, wherever it is.
    value = weights.turnover + position_value(place, weights) + break_value(scene, place)
    value *= 1 - weights.space * (1 - room_at(scene, place, cycles) / ROOM)
    value += shot * max(0.0, SHOT_TRUST - value)
    return value * math.pow(DISCOUNT, cycles)


@formula
def position_value(place: Vec, weights: Weights) -> float:
    """Return the value of the ball at `place`, wherever the players are."""
    progress = (place.x + HALF_LENGTH) / (2 * HALF_LENGTH)
    from_goal = distance(Vec(place.x, WIDTH_COST * place.y), BEST_PLACE)
    return weights.progress * progress + weights.goal_threat * math.exp(-from_goal / THREAT_RANGE)


@formula
def value_to_them(place: Vec, weights: Weights) -> float:
    """Return the `position_value` of `place` to the opponents, who attack the other way."""
    return position_value(place * -1.0, weights)


@formula
def turnover_cost(place: Vec, weights: Weights) -> float:
    """Return what it costs to lose the ball at `place`."""
    return weights.turnover + value_to_them(place, weights)


@formula
def break_value(scene: PackedScene, place: Vec) -> float:
    """Return the value of having few opponents left to beat, in their half."""
    if place.x <= 0:
        return 0.0
    ahead = 0.0
    for opponent in scene.opponents:
        if not opponent.goalie:
            ahead += clamp(0.5 + (opponent.x - place.x) / LEVEL, 0.0, 1.0)
    return BREAK * max(0.0, 1 - ahead / LAST_LINE) * (1 - abs(place.y) / BREAK_WIDTH)


@formula
def room_at(scene: PackedScene, place: Vec, cycles: int) -> float:
    """Return the metres from `place` to the nearest opponent after that many cycles, up to ROOM."""
    room = ROOM
    for opponent in scene.opponents:
        if opponent.age < FORGOTTEN:
            room = min(room, distance(opponent.position, place) - CLOSING * cycles)
    return max(room, 0.0)


@formula
def shot_chance_from(scene: PackedScene, place: Vec, cycles: int) -> float:
    """Return the chance of a goal from the best shot at `place`, that many cycles from now."""
    chance, delay = 0.0, min(MOST_SHIFT, SHIFTING * cycles)
    if distance(place, THEIR_GOAL) < SHOT_RANGE:
        for y in AIM_YS:
            chance = max(chance, goal_chance(scene, place, Vec(HALF_LENGTH, y), SHOT_SPEED, delay))
    return chance
