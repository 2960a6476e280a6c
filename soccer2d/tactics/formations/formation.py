"""A formation: for a few places of the ball, where the eleven stand; and in between, a blend.

The samples' balls are joined into triangles by `delaunay`, and the three round the real ball are
blended by `interpolation` (MIRG 2020, §3). Ours: a ball outside the samples' hull counts as being
at the nearest point on it, and if the samples make no triangle, the nearest sample counts.

>>> corners = [Vec(0, 0), Vec(10, 0), Vec(0, 10)]
>>> Formation([Sample(ball, [ball * 0.5]) for ball in corners])(Vec(4.0, 2.0), number=1)
Vec(x=2.0, y=1.0)
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from soccer2d.model.geometry import Vec, distance, new_tuple
from soccer2d.model.table import Table, table_of
from soccer2d.tactics.formations.delaunay import triangulate
from soccer2d.tactics.formations.interpolation import (
    OUTSIDE,
    Corner,
    barycentric,
    blend,
    blend_places,
    onto_hull,
    pulled,
    triangle_round,
)

SAME_SAMPLE = 0.5  # m between two balls

Places = Callable[[Vec, int], Vec]  # Any formation: from the ball and a shirt number to a home.


class Sample(NamedTuple):
    """One place of the ball, and where each player stands for it."""

    ball: Vec
    places: Sequence[Vec]  # By shirt number.


class RoleName(NamedTuple):
    """What a formation file says of a shirt."""

    name: str
    partner: int = 0  # The shirt that mirrors it on the other wing, or 0.
    kind: str = ""  # G, DF, MF or FW, if the file gives it.


FOUR_THREE_THREE_ROLES = (  # Under names that helios-base knows.
    *(RoleName("Goalie"), RoleName("CenterBack", 3), RoleName("CenterBack", 2)),
    *(RoleName("SideBack", 5), RoleName("SideBack", 4), RoleName("DefensiveHalf")),
    *(RoleName("OffensiveHalf", 8), RoleName("OffensiveHalf", 7)),
    *(RoleName("SideForward", 10), RoleName("SideForward", 9), RoleName("CenterForward")),
)


class Formation:
    """Call it with the ball and a shirt number. `weights` has one for each sample."""

    def __init__(
        self,
        samples: Sequence[Sample],
        weights: Sequence[float] | None = None,
        pull: float = 0.0,
        roles: Sequence[RoleName] = FOUR_THREE_THREE_ROLES,
    ) -> None:
        self.samples, self.pull, self.roles = samples, float(pull), roles
        balls = [sample.ball for sample in samples]
        self.weight_at = dict(zip(balls, weights or [1.0] * len(balls), strict=True))
        self.triangles = triangulate(balls)
        self._corners = [self._corners_of(row) for row in range(len(samples[0].places))]

    def __call__(self, ball: Vec, number: int) -> Vec:
        """Return where that player belongs when the ball is there."""
        if not self.triangles:
            return self.nearest(ball).places[number - 1]
        place = blend(self._corners[number - 1], float(ball[0]), float(ball[1]), self.pull)
        return new_tuple(Vec, place)

    def nearest(self, ball: Vec) -> Sample:
        """Return the sample whose ball is nearest to this one."""
        return min(self.samples, key=lambda sample: distance(sample.ball, ball))

    def triangle_at(self, ball: Vec) -> tuple[list[Sample], Vec]:
        """Return the three samples round the ball, and the ball, moved onto the hull if need be."""
        corners, ball = self._corners[0], Vec(float(ball[0]), float(ball[1]))
        if (index := triangle_round(corners, ball)) == OUTSIDE:
            ball = onto_hull(corners, ball)
            index = triangle_round(corners, ball)
        return [self.samples[i] for i in self.triangles[index]], ball

    def with_place(self, ball: Vec, number: int, place: Vec, mirror: bool = True) -> "Formation":
        """Return a copy with equal weights, in which that player stands there for that ball.

        With `mirror`, the partner on the other wing does likewise for the mirrored ball.
        """
        partner = self.roles[number - 1].partner or number
        changes = [(Vec(ball.x, -ball.y), partner, Vec(place.x, -place.y))] * mirror
        samples = {sample.ball: sample for sample in self.samples}
        for at, shirt, spot in [*changes, (ball, number, place)]:
            key = next((b for b in samples if distance(b, at) < SAME_SAMPLE), at)
            blended = [self(at, n) for n in range(1, len(self.roles) + 1)]
            places = [*samples[key].places] if key in samples else blended
            places[shirt - 1] = spot
            samples[key] = Sample(key, places)
        return Formation([*samples.values()], roles=self.roles)

    def _corners_of(self, row: int) -> Table[Corner]:
        corners = [
            Corner(ball.x, ball.y, self.weight_at[ball], *places[row])
            for ball, places in self.samples
        ]
        return table_of(Corner, [corners[i] for triangle in self.triangles for i in triangle])


def place_by_triangle(formation: Formation, ball: Vec, number: int) -> Vec:
    """Return what `formation(ball, number)` does, by the plain steps that lab 07 teaches."""
    if not formation.triangles:
        return formation(ball, number)
    samples, ball = formation.triangle_at(ball)
    a, b, c = corners = [sample.ball for sample in samples]
    weights = [
        pulled(formation.weight_at[at], distance(at, ball), formation.pull) for at in corners
    ]
    places = [sample.places[number - 1] for sample in samples]
    return blend_places(places, barycentric(ball, a, b, c), weights)
