"""Fits the network of `learned_value` to a team's experience, by gradient descent.

The loss is the cross-entropy of each of the five answers. A choice that worked teaches the two
answers about success, and one that failed teaches the two about failure. The gradient comes from
backpropagation, and the steps are Adam's. The targets depend on the network, so they are worked
out again as it learns.
"""

import itertools
from typing import Any

import numpy as np

from soccer2d.learn.experience import Experience, Floats, td_targets
from soccer2d.skills.valuation.features import FEATURES, GUESSES
from soccer2d.skills.valuation.learned_value import Network

SIZES = (FEATURES, 32, 16, GUESSES)  # the inputs, the two hidden layers and the answers
BATCH = 512  # choices
LEARNING_RATE = 2e-3  # at first; it falls to 0
WEIGHT_DECAY = 0.15  # times the learning rate. It pulls the answers toward the hand-made guesses.
ODDS_WEIGHT = 0.25  # in the loss. Whether a choice works is far easier to learn than its goals.
MOMENTUM = 0.9  # Adam's β₁
MEMORY = 0.999  # Adam's β₂
LEAST_SPREAD = 0.1  # of a feature, so that a rare one is not scaled up too far

Layers = list[Floats]  # As in a Network, each has its biases in its last row.


def blank_network(rng: np.random.Generator, features: Floats | None = None) -> Network:
    """Return a network that repeats the guesses. It can learn from features like the given ones."""
    shapes = [(inputs + 1, units) for inputs, units in itertools.pairwise(SIZES)]
    layers: list[Any] = [rng.normal(0, 0.7 / np.sqrt(shape[0]), shape) for shape in shapes]
    if features is not None:
        layers[0] = _unscaled(layers[0], *_scale_of(features))
    layers[-1] *= 0
    return Network(*(layer.astype(np.float32) for layer in layers))


def fit(network: Network, experience: Experience, epochs: int, rng: np.random.Generator) -> Network:
    """Return the network after it has gone through the experience that many times."""
    features = experience.features
    mean, spread = _scale_of(features)
    inputs, guesses = (features - mean) / spread, features[:, :GUESSES]
    layers = [_scaled(network.first, mean, spread), network.second.copy(), network.last.copy()]
    adam, worked = Adam(layers), experience.steps["works"]
    weights = np.column_stack([ODDS_WEIGHT + 0 * worked, worked, worked, ~worked, ~worked])
    weights = weights.astype(np.float32)
    for epoch in range(epochs):
        goals = td_targets(experience.steps, chances_of_goals(answer(layers, inputs, guesses)[-1]))
        targets = np.column_stack([worked, goals, goals])
        rate = LEARNING_RATE * (1 - epoch / epochs) ** 1.5
        for rows in np.array_split(rng.permutation(len(inputs)), 1 + len(inputs) // BATCH):
            activity = answer(layers, inputs[rows], guesses[rows])
            adam.step(
                gradients(layers, activity, (activity[-1] - targets[rows]) * weights[rows]), rate
            )
    return Network(_unscaled(layers[0], mean, spread), layers[1], layers[2])


def answer(layers: Layers, inputs: Floats, guesses: Floats) -> list[Floats]:
    """Return what goes into each layer, and last the five answers. Each has a row for a choice."""
    activity = [inputs]
    for layer in layers[:-1]:
        activity.append(np.maximum(0, activity[-1] @ layer[:-1] + layer[-1]))
    log_odds = guesses + activity[-1] @ layers[-1][:-1] + layers[-1][-1]
    return [*activity, 1 / (1 + np.exp(-log_odds))]


def chances_of_goals(answers: Floats) -> Floats:
    """Return the chances of a goal for us and for them, whether or not the choice works."""
    odds = answers[:, :1]
    return np.ascontiguousarray(odds * answers[:, 1:3] + (1 - odds) * answers[:, 3:5])


def gradients(layers: Layers, activity: list[Floats], errors: Floats) -> Layers:
    """Return the loss's gradient for each layer. `errors` is its gradient for the log-odds."""
    found: Layers = []
    for layer, inputs in zip(reversed(layers), reversed(activity[:-1]), strict=True):
        found.insert(0, np.vstack([inputs.T @ errors, errors.sum(axis=0)]))
        if len(found) < len(layers):
            errors = (errors @ layer[:-1].T) * (inputs > 0)
    return found


class Adam:
    """Moves each weight by its mean gradient, divided by the usual size of that gradient."""

    def __init__(self, layers: Layers) -> None:
        self.layers, self.steps = layers, 0
        self.means = [np.zeros_like(layer) for layer in layers]
        self.squares = [np.zeros_like(layer) for layer in layers]

    def step(self, slopes: Layers, rate: float) -> None:
        """Change the layers in place."""
        self.steps += 1
        # Both averages start from 0, so at first they are too small by a known share.
        size = rate * (1 - MEMORY**self.steps) ** 0.5 / (1 - MOMENTUM**self.steps)
        for layer, slope, mean, square in zip(
            self.layers, slopes, self.means, self.squares, strict=True
        ):
            mean += (1 - MOMENTUM) * (slope - mean)
            square += (1 - MEMORY) * (slope * slope - square)
            layer -= size * mean / (np.sqrt(square) + 1e-4)
            layer[:-1] *= 1 - rate * WEIGHT_DECAY


def _scale_of(features: Floats) -> tuple[Floats, Floats]:
    return features.mean(axis=0), np.maximum(features.std(axis=0), np.float32(LEAST_SPREAD))


def _scaled(layer: Floats, mean: Floats, spread: Floats) -> Floats:
    """Return the layer that does the same to features with a mean of 0 and a spread of 1."""
    return np.vstack([layer[:-1] * spread[:, None], layer[-1] + mean @ layer[:-1]])


def _unscaled(layer: Floats, mean: Floats, spread: Floats) -> Floats:
    weights = layer[:-1] / spread[:, None]
    return np.vstack([weights, layer[-1] - mean @ weights])
