"""Do what the learned network values most. This is how `reference` plays the ball.

The two finders try every kick and every touch, and keep the best by `learned_value`. The policy
judges again whatever the playbook's finders offer, so any of them can be replaced by one that
scores on another scale.

>>> from soccer2d.team.named import REFERENCE
>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((48, 14), (48.5, 14), [(46, -3)], [(51.5, 7)])
>>> REFERENCE.choose_play(scene, REFERENCE).receiver
2
"""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.choices import Choice, Play, Weights, best_of, scored
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.model.table import Table
from soccer2d.skills.dribbling.close_control import try_every_touch
from soccer2d.skills.packed_scene import (
    PackedChoice,
    PackedScene,
    pack,
    pack_choices,
    unpack_choices,
)
from soccer2d.skills.passing.kick_search import onside_teammates, try_every_kick
from soccer2d.skills.run.stamina import sprint_dashes
from soccer2d.skills.valuation.features import FEATURES, describe
from soccer2d.skills.valuation.learned_value import Network, judge_all
from soccer2d.tactics.policies.best_value import DANGER_ZONE
from soccer2d.tactics.policies.repertoire import (
    Repertoire,
    best_shot,
    clearances,
    dribbles,
    is_pressed,
    passes,
)
from soccer2d.tactics.stakes import fear
from soccer2d.world.beliefs import Track
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import Scene

HOPELESS = 0.2  # A pass with lower odds is not worth judging.
PLAYS = tuple(Play)


def slots_for(network: Network) -> dict[str, Any]:
    """Return the three slots by which a playbook plays by that network."""
    return {
        "choose_play": partial(most_promising, network),
        "find_passes": partial(valued_passes, network),
        "find_dribbles": partial(valued_dribbles, network),
    }


def most_promising(network: Network, scene: Scene, book: Repertoire) -> Choice | None:
    """Return the choice with the highest learned value, or None if there is no choice at all."""
    return max(weigh_up(network, scene, book), default=None)


def weigh_up(network: Network, scene: Scene, book: Repertoire) -> list[Choice]:
    """Return all that the playbook's finders offer, each with its learned value as its score."""
    choices = passes(scene, book) + dribbles(scene, book)
    if shot := best_shot(scene, book):
        choices.append(shot)
    if is_pressed(scene) or distance(scene.ball, OUR_GOAL) < DANGER_ZONE:
        choices += clearances(scene, book)
    if not choices:
        return []
    values = _values(network, pack(scene, book.weights), _as_rows(choices), fear(scene))
    return [scored(choice, value) for choice, value in zip(choices, values, strict=True)]


def features_of(scene: Scene, weights: Weights, choice: Choice) -> NDArray[np.float32]:
    """Return the numbers by which the network judges this choice."""
    return _features(pack(scene, weights), _as_rows([choice]))


def valued_passes(
    network: Network, scene: Scene, weights: Weights, one_touch: bool = False
) -> list[Choice]:
    """Return the pass with the highest learned value to each teammate who can be reached."""
    mates = onside_teammates(scene)
    return unpack_choices(_passes(network, pack(scene, weights), mates, one_touch, fear(scene)))


def valued_dribbles(network: Network, scene: Scene, weights: Weights) -> list[Choice]:
    """Return the dribble with the highest learned value, if there is any."""
    packed = pack(scene, weights)
    return unpack_choices(_dribbles(network, packed, float(sprint_dashes(scene)), fear(scene)))


@kernel
def _passes(
    network: Network, scene: PackedScene, mates: Table[Track], one_touch: bool, fear: float
) -> list[PackedChoice]:
    kicks = judge_all(network, scene, try_every_kick(scene, mates, one_touch, HOPELESS), fear)
    best = []
    for row in range(len(mates)):
        best.extend(best_of([kick for kick in kicks if kick.receiver == mates[row].number]))
    return pack_choices(best)


@kernel
def _dribbles(
    network: Network, scene: PackedScene, sprint: float, fear: float
) -> list[PackedChoice]:
    return pack_choices(best_of(judge_all(network, scene, try_every_touch(scene, sprint), fear)))


@kernel
def _values(
    network: Network, scene: PackedScene, rows: NDArray[np.float64], fear: float
) -> list[float]:
    return [choice.score for choice in judge_all(network, scene, _as_choices(rows), fear)]


@kernel
def _features(scene: PackedScene, rows: NDArray[np.float64]) -> NDArray[np.float32]:
    numbers = describe(scene, _as_choices(rows)[0], offside_line(scene.opponents, scene.ball.x))
    return np.array([numbers[i] for i in range(FEATURES)], np.float32)


def _as_rows(choices: list[Choice]) -> NDArray[np.float64]:
    """An array goes into a kernel many times faster than a list of choices."""
    return np.array([(PLAYS.index(one.play), *one.target, *one[3:]) for one in choices], float)


@formula
def _as_choices(rows: NDArray[np.float64]) -> list[Choice]:
    # In a kernel, PLAYS would be a tuple of plain strings.
    plays = [Play.SHOT, Play.PASS, Play.THROUGH_PASS, Play.CROSS]
    plays += [Play.HOLD, Play.DRIBBLE, Play.RUN_ON, Play.CLEARANCE]
    return [
        Choice(0.0, plays[int(play)], Vec(x, y), speed, odds, int(cycles), int(receiver))
        for play, x, y, speed, odds, cycles, receiver in rows
    ]
