"""Points and angles on the pitch.

As on the server, +x is to the right and +y is *down* the screen, so angles grow clockwise.

>>> distance(Vec(1, 1), Vec(4, 5)), bearing(Vec(0, 0), Vec(0, 10))
(5.0, 90.0)
"""

import math
import operator
from typing import Any, NamedTuple

from numba import types
from numba.extending import overload, overload_attribute

from soccer2d.model.compiled import formula
from soccer2d.model.table import record

new_tuple = tuple.__new__  # `new_tuple(Vec, (x, y))` is twice as fast as `Vec(x, y)`.


class Vec(NamedTuple):
    """A position in metres, or a velocity in metres a cycle."""

    x: float
    y: float

    def __add__(self, other: "Vec") -> "Vec":  # type: ignore[override]
        return Vec(self.x + other[0], self.y + other[1])

    def __radd__(self, other: object) -> "Vec":
        return self if other == 0 else NotImplemented  # `sum` starts from 0.

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other[0], self.y - other[1])

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return Vec(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec":
        return Vec(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vec":
        return Vec(-self.x, -self.y)


ORIGIN = Vec(0.0, 0.0)


@record
class Mover:
    """Anything that has a position and a velocity."""

    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0

    @property
    def position(self) -> Vec:
        """The place, in metres."""
        return new_tuple(Vec, (self.x, self.y))

    @property
    def velocity(self) -> Vec:
        """The velocity, in metres a cycle."""
        return new_tuple(Vec, (self.vx, self.vy))


@formula
def length(vector: Vec) -> float:
    """Return the length of a vector."""
    return math.sqrt(vector.x * vector.x + vector.y * vector.y)


@formula
def direction(vector: Vec) -> float:
    """Return the angle of a vector, in degrees from -180 to 180."""
    return math.degrees(math.atan2(vector.y, vector.x))


@formula
def distance(a: Vec | Mover, b: Vec | Mover) -> float:
    """Return the metres between two places."""
    dx, dy = b.x - a.x, b.y - a.y
    return math.sqrt(dx * dx + dy * dy)


@formula
def bearing(start: Vec | Mover, end: Vec | Mover) -> float:
    """Return the direction, in degrees, in which `end` lies, seen from `start`."""
    return math.degrees(math.atan2(end.y - start.y, end.x - start.x))


@formula
def polar(radius: float, angle: float) -> Vec:
    """Return the vector of that length, whose direction is `angle` degrees."""
    radians = math.radians(angle)
    return Vec(radius * math.cos(radians), radius * math.sin(radians))


@formula
def dot(a: Vec, b: Vec) -> float:
    """Return the dot product: the two lengths, times the cosine of the angle between them."""
    return a.x * b.x + a.y * b.y


@formula
def cross(a: Vec, b: Vec) -> float:
    """Return the cross product, which is positive when `b` lies clockwise of `a` on the screen."""
    return a.x * b.y - a.y * b.x


@formula
def rotate(vector: Vec, angle: float) -> Vec:
    """Return the vector turned by `angle` degrees, clockwise on the screen."""
    turn = polar(1.0, angle)
    return Vec(vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x)


@formula
def resize(vector: Vec, size: float) -> Vec:
    """Return a vector of length `size` along `vector`; along +x if that has no direction."""
    old_size = length(vector)
    if old_size == 0:
        return Vec(size, 0.0)
    return Vec(vector.x * size / old_size, vector.y * size / old_size)


@formula
def cap(vector: Vec, limit: float) -> Vec:
    """Return `vector`, shortened to `limit` if it is longer."""
    return resize(vector, limit) if length(vector) > limit else vector


@formula
def wrap(angle: float) -> float:
    """Return the same direction, as an angle from -180 up to 180.

    >>> wrap(270.0)
    -90.0
    """
    return angle - 360.0 * math.floor((angle + 180.0) / 360.0)


@formula
def clamp(value: float, low: float, high: float) -> float:
    """Return the number from `low` to `high` that is nearest to `value`."""
    return low if value < low else high if value > high else value


@formula
def nearest_on_segment(point: Vec, start: Vec, end: Vec) -> Vec:
    """Return the place between `start` and `end` that is nearest to the point."""
    line = end - start
    squared = dot(line, line)
    return start + line * clamp(dot(point - start, line) / squared, 0.0, 1.0) if squared else start


@formula
def distance_to_segment(point: Vec, start: Vec, end: Vec) -> float:
    """Return the metres from the point to the nearest place between `start` and `end`."""
    return distance(point, nearest_on_segment(point, start, end))


def _teach_numba() -> None:
    """Let kernels write `ball.position + ball.velocity * 2.0` as Python does."""

    def add_operator(symbol: Any, method: Any) -> None:
        def choose(self, other):  # type: ignore[no-untyped-def]
            is_vec = isinstance(self, types.BaseNamedTuple) and self.instance_class is Vec
            return method if is_vec else None

        overload(symbol, strict=False)(choose)

    add_operator(operator.add, Vec.__add__)
    add_operator(operator.sub, Vec.__sub__)
    add_operator(operator.mul, Vec.__mul__)
    add_operator(operator.truediv, Vec.__truediv__)
    overload_attribute(types.Record, "position")(lambda row: lambda row: Vec(row.x, row.y))
    overload_attribute(types.Record, "velocity")(lambda row: lambda row: Vec(row.vx, row.vy))


_teach_numba()
