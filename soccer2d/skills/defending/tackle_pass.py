"""A tackle as a pass: of the ways to knock the ball, the player takes the one worth most.

Directions from −140° to 140° are tried, 10° apart. If a teammate can meet the ball, the tackle is
scored as a pass, by `expected_value`. Otherwise it is scored as a lost ball. A direction toward our
own goal has a large penalty.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((0, 0), (1.3, 0), [(8, 12)], [(50, 0), (2, 0), (15, -3)])
>>> tackle_to_teammate(scene, 0.8).direction > 20
True
"""

from soccer2d.model.choices import Choice, Play
from soccer2d.model.commands import Tackle
from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import Vec, length
from soccer2d.model.pitch import GOAL_Y, onto_pitch
from soccer2d.model.table import Table
from soccer2d.skills.defending.tackle import ROLL, can_tackle, tackle_step
from soccer2d.skills.keeping.save import crossing_y
from soccer2d.skills.packed_scene import PackedScene, pack
from soccer2d.skills.passing.kick_search import first_reception, onside_teammates
from soccer2d.skills.roll import Roll
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.place_value import expected_value, turnover_cost
from soccer2d.world.beliefs import Track
from soccer2d.world.scene import Scene

ANGLES = range(-140, 141, 10)  # degrees from the body
UNCALLED = 0.85  # odds that a teammate is ready for a ball that nobody called
POST_MARGIN = 3.0  # m wide of our post, within which a ball counts as an own goal
SHORTEST_ROLL = 5  # cycles for which the opponents may cut it off, at the least


def tackle_to_teammate(scene: Scene, least_odds: float) -> Tackle | None:
    """Return the tackle whose ball is worth most, or None if its odds are below `least_odds`."""
    return Tackle(best_knock(scene)) if can_tackle(scene, least_odds) else None


def best_knock(scene: Scene) -> float:
    """Return the direction, in degrees from the body, in which a tackle's ball is worth most."""
    packed, mates = pack(scene, scene.weights), onside_teammates(scene)

    def merit(angle: float) -> float:
        step = tackle_step(scene, angle)
        y = crossing_y(packed.ball, step, packed.ball_decay)
        own_goal = y is not None and abs(y) < GOAL_Y + POST_MARGIN
        return knock_worth(packed, step, mates) - own_goal

    return float(max(ANGLES, key=merit))


@kernel
def knock_worth(scene: PackedScene, step: Vec, mates: Table[Track]) -> float:
    """Return the value of the knock as a pass, or as a ball given away where it ends up."""
    receiver, cycles, target = first_reception(scene, step, mates)
    roll = Roll(scene.ball, step, max(cycles, SHORTEST_ROLL), scene.ball_decay)
    odds = arrival_odds(scene, roll, 0.0)
    if receiver:
        knock = Choice(0.0, Play.PASS, target, length(step), odds * UNCALLED, cycles, receiver)
        return expected_value(scene, knock)
    end = onto_pitch(scene.ball + step * (ROLL * (0.3 + 0.7 * odds)), 0.0)
    return -turnover_cost(end, scene.weights)
