"""What an exercise consists of."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from soccer2d.model.commands import Dash, Kick, Turn
from soccer2d.model.geometry import wrap

Case = tuple[Any, ...]  # The arguments of one call.
TOLERANCE = 0.01  # Degrees, or units of power.


class Mistake(NamedTuple):
    """A known wrong answer. A student whose results match it gets the hint."""

    function: Callable[..., Any]
    hint: str


@dataclass(frozen=True)
class Exercise:
    """A library function that the student writes again, under the same name."""

    lab: int
    taught: Callable[..., Any]
    naive: Callable[..., Any]  # What the team plays with until the student has written it.
    cases: Callable[[np.random.Generator], list[Case]]  # The easiest to think about first.
    mistakes: Sequence[Mistake]
    uses: Sequence[Callable[..., Any]] = ()  # The earlier exercises that it may call.
    points: int = 1

    @property
    def name(self) -> str:
        return self.taught.__name__


def agrees(expected: Any, got: Any) -> bool:
    """Is `got` as good as `expected`? Numbers are angles, so -180 is as good as 180."""
    match expected, got:
        case Turn(a), Turn(b):
            return agrees(a, b)
        case (Dash(p, a), Dash(q, b)) | (Kick(p, a), Kick(q, b)):
            return _is_number(q) and abs(p - q) <= TOLERANCE and agrees(a, b)
    if not (_is_number(expected) and _is_number(got)):
        return False
    about_face = abs(abs(got) - 180) <= TOLERANCE and abs(wrap(got - expected)) <= TOLERANCE
    return bool(abs(got - expected) <= TOLERANCE or about_face)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
