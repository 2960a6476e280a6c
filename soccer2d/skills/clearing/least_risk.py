"""The clearance that gives the ball away where it does the least harm.

The ball is hit as hard as one touch allows, in 19 forward directions. If it gets past the nearest
opponents, they have it where it comes down; if not, they have it here.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(-40, 0), ball=(-39.5, 0), opponents=[(-36, -1)])
>>> find_clearances(scene, Weights())[0].target.y > 10
True
"""

from soccer2d.model.choices import Choice, Play, Weights, best_of
from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import polar
from soccer2d.model.pitch import onto_pitch
from soccer2d.skills.kick import HARDEST, fastest_speed
from soccer2d.skills.packed_scene import (
    PackedChoice,
    PackedScene,
    pack,
    pack_choices,
    unpack_choices,
)
from soccer2d.skills.roll import Roll
from soccer2d.skills.valuation.place_value import value_to_them
from soccer2d.skills.valuation.time_margin import margin_odds, time_margin
from soccer2d.world.scene import Scene

ANGLE_STEP = 10  # Degrees between the directions that are tried.
CHECKED_CYCLES = 7  # It is enough that the ball gets away from here.
GIVEN_AWAY = 0.01  # What a clearance costs even then.
ROLL = 12.0  # Metres that the ball goes before it is met, for each metre a cycle of speed.
SHORTEST = 0.1  # Metres, so that even a ball that cannot be moved has a direction.


def find_clearances(scene: Scene, weights: Weights) -> list[Choice]:
    """Return the best clearance. Its score is minus the value of the ball to the opponents."""
    return unpack_choices(best_clearance(pack(scene, weights)))


@kernel
def best_clearance(scene: PackedScene) -> list[PackedChoice]:
    """Return the best of the hardest kicks from −90° to 90°."""
    ball, weights, clearances = scene.ball, scene.weights, []
    for angle in range(-90, 91, ANGLE_STEP):
        way = polar(1.0, float(angle))
        speed = min(HARDEST, fastest_speed(scene.ball_velocity, way, scene.max_kick))
        target = ball + way * (SHORTEST + speed * ROLL)
        roll = Roll(ball, way * speed, CHECKED_CYCLES, scene.ball_decay)
        odds = margin_odds(time_margin(roll, scene.opponents), weights)
        there, here = value_to_them(onto_pitch(target, 0.0), weights), value_to_them(ball, weights)
        score = -GIVEN_AWAY - odds * there - (1 - odds) * here
        clearances.append(Choice(score, Play.CLEARANCE, target, speed, odds, 0, 0))
    return pack_choices(best_of(clearances))
