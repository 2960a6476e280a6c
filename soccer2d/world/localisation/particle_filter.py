"""Localisation by a crowd of guesses (MIRG 2020, §2, which only names the method).

Each particle is a place where you might be. All take your felt step, plus noise. At a sighting
each is weighted by exp(−½·Σ error²/variance) over the landmarks, and a new crowd is drawn in
proportion to the weights. Ours: the count, the noise, and that the face is read from the lines.

>>> cloud = ParticleFilter(np.random.default_rng(0))
>>> cloud.correct(np.array([[10.0, 0.0], [0.0, 10.0]]), np.array([9.0, 10.05]), np.array([0, 95.7]))
>>> [round(value) for value in cloud.estimate]
[1, 0]
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.geometry import Vec
from soccer2d.world.localisation import Guess, Landmark, Localiser

PARTICLES = 100
STEP_NOISE = 0.03  # Metres, added to each particle's move from one look to the next.
SCATTER = 0.3  # Metres round the landmarks' own fix, when the player is lost.
LOST = 1.5  # Metres between that fix and the crowd.
# The server rounds each distance and each angle, so a far landmark gives a worse fix.
ERROR_PER_METRE = 0.006  # Metres of a fix's typical error, for each metre to the landmark.
LEAST_ERROR = 0.03  # Metres, however near the landmark is.

Array = NDArray[np.float64]


def particle_localiser(number: int) -> Localiser:
    """Return a localiser for the player with that shirt, with a crowd of its own."""
    cloud = ParticleFilter(np.random.default_rng(number))

    def localise(guess: Guess, landmarks: list[Landmark]) -> Vec:
        numbers = [n for place, metres, angle in landmarks for n in (*place, metres, angle)]
        marks = np.array(numbers).reshape(-1, 4)
        cloud.move(guess.moved)
        cloud.correct(marks[:, :2], marks[:, 2], marks[:, 3] + guess.face)
        return cloud.estimate

    return localise


class ParticleFilter:
    """A crowd of places. It is scattered round the first fix that it gets."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng = rng
        self.particles = np.full((PARTICLES, 2), np.inf)

    @property
    def estimate(self) -> Vec:
        """The mean of the particles."""
        return Vec(*self.particles.sum(axis=0).tolist()) / PARTICLES

    def move(self, step: Vec) -> None:
        """Move each particle by the step, in metres, plus noise of its own."""
        self.particles += self.rng.normal(0.0, STEP_NOISE, (PARTICLES, 2)) + step

    def correct(self, landmarks: Array, distances: Array, bearings: Array) -> None:
        """Weigh and resample, given each landmark's place, distance and direction on the pitch."""
        angles = np.radians(bearings)
        fixes = landmarks - distances[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        precisions = 1 / ((ERROR_PER_METRE * distances) ** 2 + LEAST_ERROR**2)
        precision = precisions.sum()
        fix = precisions @ fixes / precision
        if math.dist(self.particles[0].tolist(), fix.tolist()) > LOST:
            self.particles = self.rng.normal(fix, SCATTER, (PARTICLES, 2))
        # The landmarks' bell curves multiply into one, round their weighted mean.
        dx, dy = self.particles[:, 0] - fix[0], self.particles[:, 1] - fix[1]
        squares = dx * dx + dy * dy
        weights = np.exp(-0.5 * precision * (squares - squares.min()))
        self.particles = self.particles.take(resample(weights, self.rng.random()), axis=0)


def resample(weights: Sequence[float] | Array, spin: float) -> list[int]:
    """Return the indices that a wheel of evenly spaced pointers picks. One spin adds least noise.

    >>> resample([1.0, 0.0, 3.0, 0.0], 0.5)
    [0, 2, 2, 2]
    """
    shares, count = np.cumsum(weights), len(weights)
    pointers = (spin + np.arange(count)) * (shares[-1] / count)
    picks: list[int] = np.searchsorted(shares, pointers).clip(max=count - 1).tolist()
    return picks
