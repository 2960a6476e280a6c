"""Pressing the ball's holder by a table of learned values (Riton 2012, §5, where it is a plan).

Q[state][move] estimates how the duel ends if the defender makes that move now, and the best ones
after it. It goes from −1 for being beaten to 1 for winning the ball. `learn.q_learning` fills it
in. The states and the moves are ours. It can take the place of the pressing of ITAndroids 2018,
§3.2.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(-3, 0), ball=(0, 0), opponents=[(50, 0), (0.5, 0)])
>>> press_by_table([[1.0, 0.0, 0.0, 0.0]] * STATES, scene)
Vec(x=0.0, y=0.0)
"""

import math
from bisect import bisect
from collections.abc import Sequence
from enum import IntEnum

from soccer2d.model.commands import Tackle
from soccer2d.model.geometry import Vec, bearing, distance, wrap
from soccer2d.model.motion import tackle_probability
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.skills.defending.block import cut_off
from soccer2d.skills.defending.tackle import ANY_CHANCE, try_tackle
from soccer2d.world.scene import Scene

RANGE = 6.0  # m from the ball
HOLDING = 4  # cycles from the ball, within which an opponent counts as having it
LOOK_AHEAD = 3  # cycles
EDGES = (  # Each measure falls into one of the bins between its edges.
    (1.5, 2.2, 3.5),  # Metres to the ball.
    (30.0, 80.0),  # Degrees, at the ball, between the defender and our goal.
    (0.3, 0.7),  # The odds of a tackle.
    (1, 3),  # Cycles by which the holder is first to the ball.
)
STATES = math.prod(len(edges) + 1 for edges in EDGES)

QTable = Sequence[Sequence[float]]


class Move(IntEnum):
    """What a defender can do in a duel. Each is a column of the table."""

    CLOSE_IN = 0
    BLOCK = 1
    WAIT = 2
    TACKLE = 3


def press_by_table(table: QTable, scene: Scene) -> Tackle | Vec | None:
    """Return a tackle, or where to go. None outside a duel, or if the table's row is empty."""
    state = duel_state(scene)
    if state is None or not any(table[state]):
        return None
    return make_move(scene, Move(best_move(table[state])))


def best_move(values: Sequence[float]) -> int:
    """Return the index of the highest value, or of the first among equals."""
    return max(range(len(values)), key=lambda move: values[move])


def duel_state(scene: Scene) -> int | None:
    """Return the row of the table for this scene, or None if the player is in no duel."""
    me, ball, race = scene.me, scene.ball, scene.race
    if distance(me, ball) > RANGE or race.opponent_cycles > min(HOLDING, race.mine):
        return None
    off_line = abs(wrap(bearing(ball, me) - bearing(ball, OUR_GOAL)))
    odds = tackle_probability(ball.position - me.position, me.body, scene.server)
    return state_index(
        (distance(me, ball), off_line, odds, race.mine - race.opponent_cycles), EDGES
    )


def state_index(measures: Sequence[float], edges: Sequence[Sequence[float]]) -> int:
    """Return the row of the table. Each measure's bin is a digit of it; the first counts most."""
    state = 0
    for measure, own_edges in zip(measures, edges, strict=True):
        digit = bisect(own_edges, measure)
        state = state * (len(own_edges) + 1) + digit
    return state


def make_move(scene: Scene, move: Move) -> Tackle | Vec:
    """Return the tackle or the place for a move. A hopeless tackle becomes a step to the ball."""
    if move is Move.TACKLE and (tackle := try_tackle(scene, ANY_CHANCE)):
        return tackle
    if move is Move.BLOCK:
        return cut_off(scene)
    if move is Move.WAIT:
        return scene.me.position
    return scene.ball_after(min(scene.race.mine, LOOK_AHEAD))
