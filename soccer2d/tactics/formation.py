"""A formation: for a few places of the ball, where the eleven stand. In between, a blend.

The ball's sample places are joined into Delaunay triangles, which are as plump as can be, so
the three corners round the ball are samples close to it. Each corner counts by its barycentric
weight, and so a player's place moves smoothly as the ball goes from one triangle to the next.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import Delaunay

from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import Vec, cross
from soccer2d.model.pitch import onto_pitch


class Sample(NamedTuple):
    ball: Vec
    places: Sequence[Vec]  # By shirt number.


class Formation:
    """The samples must include the four corners of the pitch, so that their triangles cover it."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self._balls = np.array([sample.ball for sample in samples], float)
        self._places = np.array([sample.places for sample in samples], float)
        self.triangles = Delaunay(self._balls).simplices.astype(np.int64)

    def __call__(self, ball: Vec, number: int) -> Vec:
        """Where that player belongs when the ball is there."""
        return Vec(*blend(self._balls, self.triangles, self._places, number - 1, *ball))


@kernel
def blend(
    balls: NDArray[np.float64],
    triangles: NDArray[np.int64],
    places: NDArray[np.float64],
    row: int,
    ball_x: float,
    ball_y: float,
) -> tuple[float, float]:
    """The corners' places for one player, weighted by how close the ball is to each corner."""
    ball = onto_pitch(Vec(ball_x, ball_y), 0.0)
    for t in range(len(triangles)):
        i, j, k = triangles[t, 0], triangles[t, 1], triangles[t, 2]
        a = Vec(balls[i, 0], balls[i, 1]) - ball
        b = Vec(balls[j, 0], balls[j, 1]) - ball
        c = Vec(balls[k, 0], balls[k, 1]) - ball
        # A corner's weight is the area of the triangle that the ball makes with the other two.
        wa, wb, wc = cross(b, c), cross(c, a), cross(a, b)
        if min(wa, wb, wc) >= -1e-9:
            x = wa * places[i, row, 0] + wb * places[j, row, 0] + wc * places[k, row, 0]
            y = wa * places[i, row, 1] + wb * places[j, row, 1] + wc * places[k, row, 1]
            return x / (wa + wb + wc), y / (wa + wb + wc)
    return math.nan, math.nan
