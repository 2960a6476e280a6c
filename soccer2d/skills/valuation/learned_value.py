"""What a choice is worth, by a small network that has learned from the team's own matches.

The network is given the `features` of a choice, and answers five questions: will it work, and will
we or they score soon, if it does and if it does not? From those,

    value = odds·(we score − fear·they score)
            + (1 − odds)·(we score if it fails − fear·they score if it fails)

`fear` is 1 if a goal against us matters as much as a goal for us. `soccer2d.learn.self_play`
trains the network. One whose last layer is all zeros repeats our hand-made guesses.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.choices import Choice, Play, scored
from soccer2d.model.compiled import formula, kernel
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.skills.valuation.features import FEATURES, GUESSES, describe
from soccer2d.skills.valuation.pressure import Numbers
from soccer2d.skills.valuation.time_margin import logistic
from soccer2d.world.offside import offside_line

# A touch that changes little is worth almost what the best choice is, and the network cannot tell
# so small a difference. Without these costs, as shares of our chance, a player would dawdle.
HOLD_COST = 0.09
TOUCH_COST = 0.04  # for a dribble of one cycle; a longer one costs less

STORED_VERSION = 1  # A change to the features needs a new one.

Matrix = NDArray[np.float32]


class Network(NamedTuple):
    """Three layers. Each has a row for each input, then a row of biases, and a column a unit."""

    first: Matrix
    second: Matrix
    last: Matrix

    def to_stored(self) -> dict[str, Any]:
        """Return the network as plain data for a weights file."""
        layers = [[[float(f"{w:.5g}") for w in row] for row in layer.tolist()] for layer in self]
        return {"version": STORED_VERSION, "layers": layers}

    @staticmethod
    def from_stored(stored: Any) -> "Network":
        """Return the network that `to_stored` was given. Raise ValueError if it is not one."""
        if stored.get("version") != STORED_VERSION:
            raise ValueError(f'this soccer2d reads only version {STORED_VERSION} of "value"')
        with np.errstate(over="ignore"):
            layers = [np.array(layer, np.float32) for layer in stored.get("layers")]
        if len(layers) != 3 or any(layer.ndim != 2 for layer in layers):
            raise ValueError('"value" needs three layers, each a list of rows')
        rows, units = zip(*(layer.shape for layer in layers), strict=True)
        if rows != (FEATURES + 1, units[0] + 1, units[1] + 1) or units[2] != GUESSES:
            raise ValueError('the layers of "value" do not fit together')
        if not all(np.isfinite(layer).all() for layer in layers):
            raise ValueError('"value" holds something that is not a plain number')
        return Network(*layers)


class Outlook(NamedTuple):
    """The network's five answers, each a chance from 0 to 1."""

    odds: float
    we_score: float
    they_score: float
    we_score_if_lost: float
    they_score_if_lost: float


@kernel
def judge(network: Network, scene: PackedScene, choice: Choice, line: float, fear: float) -> Choice:
    """Return the choice with its value as its score. `line` is the x of the offside line."""
    odds, ours, theirs, ours_if_lost, theirs_if_lost = foresee(
        network, describe(scene, choice, line)
    )
    if choice.play == Play.HOLD:
        ours *= 1 - HOLD_COST
    elif choice.cycles and not choice.receiver:
        ours *= 1 - TOUCH_COST * 2 / (1 + choice.cycles)
        ours -= scene.weights.dribble_cost * choice.cycles
    kept, lost = ours - fear * theirs, ours_if_lost - fear * theirs_if_lost
    return scored(choice, odds * kept + (1 - odds) * lost)


@formula
def judge_all(
    network: Network, scene: PackedScene, choices: list[Choice], fear: float
) -> list[Choice]:
    """Return each of the choices with its value as its score."""
    line = offside_line(scene.opponents, scene.ball.x)
    return [judge(network, scene, choice, line, fear) for choice in choices]


@formula
def foresee(network: Network, features: Numbers) -> Outlook:
    """Return the network's answers: the first five features, each with a correction added."""
    inputs = np.empty(FEATURES, np.float32)
    for i in range(FEATURES):
        inputs[i] = features[i]
    hidden = layer(network.second, layer(network.first, inputs, 0.0), 0.0)
    change = layer(network.last, hidden, -np.inf)
    return Outlook(
        logistic(features[0] + change[0]),
        logistic(features[1] + change[1]),
        logistic(features[2] + change[2]),
        logistic(features[3] + change[3]),
        logistic(features[4] + change[4]),
    )


@formula
def layer(weights: Matrix, inputs: Matrix, floor: float) -> Matrix:
    """Return max(floor, inputs·weights + biases). With a floor of 0, the units are rectifiers."""
    sums: Matrix = weights[-1].copy()
    for i in range(len(inputs)):
        value = inputs[i]
        if value:
            for unit in range(len(sums)):
                sums[unit] += value * weights[i, unit]
    for unit in range(len(sums)):
        sums[unit] = max(floor, sums[unit])
    return sums
