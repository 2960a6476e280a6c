"""A formation: for a few places of the ball, where the eleven stand. In between, a blend.

The ball's sample places are joined into Delaunay triangles, which are as plump as can be, so the
three corners round the ball are samples close to it. With Aⱼ the area of the triangle that the
ball makes with the other two corners, and Wⱼ the corner's own weight (MIRG 2020, §3):

    place = Σ placeⱼ·Aⱼ·Wⱼ / Σ Aⱼ·Wⱼ

Equal weights give the league's usual formation. Ours: `forward_weight`; the rule for play, which
multiplies Wⱼ by 1 + pull/(pull + the ball's distance), and so stays continuous across the edges;
and that a ball outside the samples' hull counts as at the nearest point on it.

>>> corners = [Vec(0, 0), Vec(10, 0), Vec(0, 10)]
>>> Formation([Sample(ball, [ball * 0.5]) for ball in corners])(Vec(4.0, 2.0), number=1)
Vec(x=2.0, y=1.0)
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import Delaunay

from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import Vec, cross, distance, length, nearest_on_segment
from soccer2d.model.pitch import HALF_LENGTH

PULL = 15.0  # Metres.


class Sample(NamedTuple):
    ball: Vec
    places: Sequence[Vec]  # By shirt number.


def forward_weight(ball: Vec) -> float:
    """From 1 at our goal line to 2 at theirs. The paper's "proportional to x" would be negative."""
    return 1 + (ball.x + HALF_LENGTH) / (2 * HALF_LENGTH)


class Formation:
    """It needs at least three samples whose balls are not in a line."""

    def __init__(
        self, samples: Sequence[Sample], weights: Sequence[float] | None = None, pull: float = 0.0
    ) -> None:
        self.samples, self.pull = samples, float(pull)
        balls = np.array([sample.ball for sample in samples], float)
        self.triangles = Delaunay(balls).simplices.astype(np.int64)
        self._corners = np.column_stack([balls, weights or np.ones(len(samples))])
        self._places = np.array([sample.places for sample in samples], float)

    def __call__(self, ball: Vec, number: int) -> Vec:
        """Where that player belongs when the ball is there."""
        x, y = blend(self._corners, self.triangles, self._places, self.pull, number - 1, *ball)
        return Vec(x, y)


@kernel
def blend(
    corners: NDArray[np.float64],
    triangles: NDArray[np.int64],
    places: NDArray[np.float64],
    pull: float,
    row: int,
    ball_x: float,
    ball_y: float,
) -> tuple[float, float]:
    """Each row of `corners` is a sample ball's x and y, and its weight."""
    ball = Vec(ball_x, ball_y)
    for _ in range(2):
        for t in range(len(triangles)):
            i, j, k = triangles[t, 0], triangles[t, 1], triangles[t, 2]
            a = Vec(corners[i, 0], corners[i, 1]) - ball
            b = Vec(corners[j, 0], corners[j, 1]) - ball
            c = Vec(corners[k, 0], corners[k, 1]) - ball
            if min(cross(b, c), cross(c, a), cross(a, b)) >= -1e-9:
                x = y = total = 0.0
                for n, area, gap in ((i, cross(b, c), a), (j, cross(c, a), b), (k, cross(a, b), c)):
                    weight = area * corners[n, 2] * (1 + pull / (pull + length(gap) + 1e-9))
                    x, y = x + weight * places[n, row, 0], y + weight * places[n, row, 1]
                    total += weight
                return x / total, y / total
        outside, least = ball, math.inf  # No triangle holds it: move it to the nearest edge.
        for t in range(len(triangles)):
            for side in range(3):
                i, j = triangles[t, side], triangles[t, side - 1]
                ends = Vec(corners[i, 0], corners[i, 1]), Vec(corners[j, 0], corners[j, 1])
                point = nearest_on_segment(outside, ends[0], ends[1])
                if distance(point, outside) < least:
                    ball, least = point, distance(point, outside)
    return math.nan, math.nan
