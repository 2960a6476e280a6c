"""A player's place, blended from the three samples round the ball (MIRG 2020, §3).

With Aⱼ the area of the triangle that the ball makes with the other two corners, and Wⱼ the corner's
own weight:

    place = Σ placeⱼ·Aⱼ·Wⱼ / Σ Aⱼ·Wⱼ

Equal weights give the league's usual formation. The paper does not say how the weights change in
play. Our rule is `pulled`, which keeps a place continuous across the triangles' edges.

`barycentric` and `blend_places` are the plain version. `blend` is their compiled twin, which a team
calls for almost every player in every cycle.
"""

import math
from collections.abc import Sequence

from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import ORIGIN, Vec, cross, distance, length, nearest_on_segment
from soccer2d.model.table import Table, record

ON_THE_EDGE = 1e-9  # m², to allow for rounding
OUTSIDE = -1


def barycentric(point: Vec, a: Vec, b: Vec, c: Vec) -> tuple[float, float, float]:
    """Return the corners' shares that mix to the point. One is negative if the point is outside.

    >>> barycentric(Vec(2, 1), Vec(0, 0), Vec(4, 0), Vec(0, 4))
    (0.25, 0.5, 0.25)
    """
    whole = cross(b - a, c - a)
    share_a = cross(b - point, c - point) / whole
    share_b = cross(c - point, a - point) / whole
    share_c = cross(a - point, b - point) / whole
    return share_a, share_b, share_c


def blend_places(places: Sequence[Vec], shares: Sequence[float], weights: Sequence[float]) -> Vec:
    """Return the mean of the places, in which each counts by its share times its weight."""
    blend, total = ORIGIN, 0.0
    for place, share, weight in zip(places, shares, weights, strict=True):
        blend = blend + place * (share * weight)
        total += share * weight
    return blend / total


@formula
def pulled(weight: float, metres: float, pull: float) -> float:
    """Return a corner's weight with the ball that many metres away: up to double, when it is near.

    Half of that gain is left at `pull` metres. With a `pull` of 0 the weight never changes.
    """
    return weight * (1 + pull / (pull + metres)) if pull else weight


@record
class Corner:
    """A triangle's corner, for one player. In a table, three rows in a row make a triangle."""

    ball_x: float = 0.0
    ball_y: float = 0.0
    weight: float = 1.0
    x: float = 0.0  # The player's place, when the ball is at this corner.
    y: float = 0.0


@kernel
def blend(corners: Table[Corner], ball_x: float, ball_y: float, pull: float) -> tuple[float, float]:
    """Return the x and y of the player's place. Numba takes and gives numbers faster than Vecs."""
    ball = Vec(ball_x, ball_y)
    triangle = triangle_round(corners, ball)
    if triangle == OUTSIDE:
        ball = onto_hull(corners, ball)
        triangle = triangle_round(corners, ball)
    first = 3 * triangle
    place, total = Vec(0.0, 0.0), 0.0
    for j in range(3):
        corner = corners[first + j]
        after, before = corners[first + (j + 1) % 3], corners[first + (j + 2) % 3]
        area = cross(_ball(after) - ball, _ball(before) - ball)
        weight = area * pulled(corner.weight, length(_ball(corner) - ball), pull)
        place, total = place + Vec(corner.x, corner.y) * weight, total + weight
    return place.x / total, place.y / total


@kernel
def triangle_round(corners: Table[Corner], ball: Vec) -> int:
    """Return the index of the first triangle that holds the ball, or OUTSIDE."""
    for first in range(0, len(corners), 3):
        a, b = _ball(corners[first]) - ball, _ball(corners[first + 1]) - ball
        c = _ball(corners[first + 2]) - ball
        if min(cross(b, c), cross(c, a), cross(a, b)) >= -ON_THE_EDGE:
            return first // 3
    return OUTSIDE


@kernel
def onto_hull(corners: Table[Corner], ball: Vec) -> Vec:
    """Return the ball if a triangle holds it, and otherwise the nearest point on an edge."""
    if triangle_round(corners, ball) != OUTSIDE:
        return ball
    nearest, least = ball, math.inf
    for row in range(len(corners)):
        previous = row - 1 if row % 3 else row + 2
        point = nearest_on_segment(ball, _ball(corners[row]), _ball(corners[previous]))
        if distance(point, ball) < least:
            nearest, least = point, distance(point, ball)
    return nearest


@formula
def _ball(corner: Corner) -> Vec:
    return Vec(corner.ball_x, corner.ball_y)
