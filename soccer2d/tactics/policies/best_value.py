"""Do what is worth most: shots, passes, dribbles and clearances are scored on one scale.

The scale is roughly the chance of a goal, so the finders must score by `expected_value`.

>>> from soccer2d.team.named import VETERAN
>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((48, 14), (48.5, 14), [(46, -3)], [(51.5, 7)])
>>> best_value(scene, VETERAN).receiver
2
"""

from soccer2d.model.choices import Choice, scored
from soccer2d.model.geometry import distance
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.tactics.policies.repertoire import (
    Repertoire,
    best_shot,
    clearances,
    dribbles,
    is_pressed,
    passes,
)
from soccer2d.world.scene import Scene

DANGER_ZONE = 30.0  # Metres from our goal.
RISKY = 0.45  # With lower odds, it is better to shield the ball and look again.


def best_value(scene: Scene, book: Repertoire) -> Choice | None:
    """Return the choice with the highest score, or None to shield the ball."""
    choices = passes(scene, book) + dribbles(scene, book)
    if shot := best_shot(scene, book):
        return max([shot, *choices])
    urgent = is_pressed(scene) or distance(scene.ball, OUR_GOAL) < DANGER_ZONE
    if urgent:
        given_away = book.weights.turnover
        choices += [scored(one, one.score - given_away) for one in clearances(scene, book)]
    best = max(choices, default=None)
    return best if best and (urgent or best.odds >= RISKY) else None


def shot_or_best_value(scene: Scene, book: Repertoire) -> Choice | None:
    """Return any shot whose odds are good enough, and otherwise what `best_value` returns.

    This suits weights, such as the default ones, by which a place can be worth more than a goal.
    """
    return best_shot(scene, book) or best_value(scene, book)
