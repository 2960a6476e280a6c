"""What a defender can measure and do in a duel: the observations and actions of a learner.

`soccer2d.envs` trains on exactly these, so what is learned there plays in a match unchanged.
One of the moves leaves the decision to the team's other slots. A learner can therefore keep the
team's rules wherever it finds nothing better.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(-3, 1), ball=(0, 0), opponents=[(50, 0), (0.5, 0)])
>>> in_duel(scene), observe_duel(scene)[1:3], press_with(scene, Press.SHADOW)
(True, (3.0, 1.0), Vec(x=-1.5, y=0.0))
"""

from enum import IntEnum
from typing import NamedTuple

from soccer2d.model.commands import Tackle
from soccer2d.model.geometry import Vec, bearing, cross, distance, dot, resize, wrap
from soccer2d.model.motion import tackle_probability
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.model.table import snapshot
from soccer2d.skills.defending.tackle import ANY_CHANCE, can_tackle, try_tackle
from soccer2d.skills.run.chase import next_touch
from soccer2d.world.scene import Scene

RANGE = 6.0  # m from the ball
HOLDING = 6  # cycles from the ball, within which an opponent counts as having it
SHADOW_GAP = 1.5  # m from the ball's next touch, toward our goal
RETREAT_GAP = 5.0  # m


class Measures(NamedTuple):
    """A duel as the defender believes it to be."""

    gap: float  # Metres to the ball.
    cover: float  # Metres by which I am nearer to our goal than the ball is, along its line to it.
    aside: float  # Metres from that line.
    facing: float  # Degrees between my body and the ball, from 0 to 180.
    odds: float  # That a tackle would reach the ball now.
    loose: float  # Cycles until the opponent can kick the ball.
    late: float  # Cycles by which the opponent is there before me.
    pace: float  # Metres a cycle at which the ball rolls toward our goal.
    turned: float  # Degrees by which the opponent has turned from me: 180 if I see their back.


class Press(IntEnum):
    """The defender's moves."""

    USUAL = 0  # Whatever the team does without a `press` slot.
    TACKLE = 1  # At once, even with poor odds.
    CHARGE = 2  # Run to where the opponent will next touch the ball.
    SHADOW = 3  # Run to a place just on our side of that.
    RETREAT = 4  # Run to a place well on our side of it.


def in_duel(scene: Scene) -> bool:
    """Return whether I am on my feet and near the ball, and an opponent will play it first."""
    race = scene.race
    is_theirs = race.opponent_cycles <= min(HOLDING, race.mine)
    return is_theirs and not scene.me.down and distance(scene.me, scene.ball) <= RANGE


def observe_duel(scene: Scene) -> Measures:
    """Return the measures of the duel in this scene."""
    me, ball, race = scene.me, scene.ball, scene.race
    holder = snapshot(scene.players[race.opponent])
    to_goal, to_me = resize(OUR_GOAL - ball.position, 1.0), me.position - ball.position
    return Measures(
        gap=distance(me, ball),
        cover=dot(to_goal, to_me),
        aside=abs(cross(to_goal, to_me)),
        facing=abs(wrap(bearing(me, ball) - me.body)),
        odds=tackle_probability(-to_me, me.body, scene.server),
        loose=race.opponent_cycles,
        late=race.mine - race.opponent_cycles,
        pace=dot(to_goal, ball.velocity),
        turned=abs(wrap(bearing(holder, me) - holder.body)),
    )


def press_with(scene: Scene, move: int) -> Tackle | Vec | None:
    """Return the `press` slot's result for that move: a tackle, where to go, or None as usual.

    A tackle is left to the team's own `try_tackle` if its odds are good enough for that. It is
    also left out if it has no chance at all.
    """
    move = Press(move)
    if move is Press.USUAL:
        return None
    if move is Press.TACKLE:
        is_usual = scene.race.opponent_cycles < 2 and can_tackle(scene, scene.weights.tackle_odds)
        return None if is_usual else try_tackle(scene, ANY_CHANCE)
    gap = {Press.CHARGE: 0.0, Press.SHADOW: SHADOW_GAP, Press.RETREAT: RETREAT_GAP}[move]
    touch = next_touch(scene)
    return touch + resize(OUR_GOAL - touch, gap)
