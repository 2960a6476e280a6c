"""What an exercise consists of, and what counts as a right answer."""

import dataclasses
import functools
import inspect
import math
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from soccer2d.answers.plain import ACTIONS, from_plain, to_plain

Case = tuple[Any, ...]  # The arguments of one call.
Function = Callable[..., Any]

RANDOM_CASES = 30
NUDGE = 1e-7  # Far more than a rounding error, and far less than a tolerance.
RELATIVE_TOLERANCE = 1e-4


class Mistake(NamedTuple):
    """A known wrong answer. A student whose results match it gets the hint."""

    function: Function
    hint: str


class Slip(NamedTuple):
    """A mistake that is the taught function with one piece of its text changed."""

    right: str
    wrong: str
    hint: str


@dataclass(frozen=True, eq=False)
class Exercise:
    """A library function that the student writes again, under the same name."""

    taught: Function
    examples: Sequence[Case]  # Made by hand, the easiest to think about first.
    random_case: Callable[[np.random.Generator], Case]
    mistakes: Sequence[Mistake | Slip] = ()
    uses: Sequence[Function] = ()  # The earlier exercises that it may call.
    shortcuts: Sequence[str] = ()  # The names of ready-made functions that do the same.
    accepts: Callable[..., bool] | None = (
        None  # From the result and the case, if several are right.
    )
    tolerance: float = 0.001
    naive: Function | None = None  # For a helper that the team cannot play without.

    @property
    def name(self) -> str:
        return self.taught.__name__

    @functools.cached_property
    def wrong_answers(self) -> list[Mistake]:
        return [
            Mistake(_edited(self.taught, one), one.hint) if isinstance(one, Slip) else one
            for one in self.mistakes
        ]

    def cases(self, seed: int) -> list[Case]:
        """No random one lies on a threshold, where a right answer might round the other way."""
        rng, cases = np.random.default_rng([seed, *self.name.encode()]), [*self.examples]
        while len(cases) < len(self.examples) + RANDOM_CASES:
            case = self.random_case(rng)
            # Nudged both ways, a case that is on a threshold must fall off it in one of them.
            ways = (
                (int(way), size) for way in rng.integers(2**32, size=2) for size in (NUDGE, -NUDGE)
            )
            nearby = (_nudged(case, np.random.default_rng(way), size) for way, size in ways)
            if all(self.is_right(self.expected(other), case) for other in nearby):
                cases.append(case)
        return cases

    def expected(self, case: Case) -> Any:
        return plain(self.taught(*case))

    def is_right(self, got: Any, case: Case) -> bool:
        if self.accepts is None:
            return agrees(self.expected(case), got, self.tolerance)
        try:
            return bool(self.accepts(got, *case))
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
            return False  # It has not even the right form.


def plain(value: Any) -> Any:
    """As it would come back from a student's process."""
    return from_plain(to_plain(value))


def agrees(expected: Any, got: Any, tolerance: float = 0.001) -> bool:
    """Is `got` as good as `expected`? Both are plain. As angles, −180 and 180 are the same."""
    if type(expected) in ACTIONS.values():
        same_kind = type(got) is type(expected)
        return same_kind and agrees(
            dataclasses.astuple(expected), dataclasses.astuple(got), tolerance
        )
    if isinstance(expected, list | tuple):
        same_length = isinstance(got, list | tuple) and len(got) == len(expected)
        return same_length and all(
            agrees(a, b, tolerance) for a, b in zip(expected, got, strict=True)
        )
    if isinstance(expected, float) and isinstance(got, int | float) and abs(got) < 1e300:
        about_face = max(abs(abs(expected) - 180), abs(abs(got) - 180)) <= tolerance
        return about_face or math.isclose(
            expected, got, rel_tol=RELATIVE_TOLERANCE, abs_tol=tolerance
        )
    return bool(expected == got)


def in_any_order(taught: Function, depth: int = 1) -> Callable[..., bool]:
    """Accepts the taught function's items in any order; at depth 2, theirs too."""

    def alike(expected: Any, got: Any, levels: int) -> bool:
        if levels == 0 or not isinstance(got, list) or len(got) != len(expected):
            return levels == 0 and agrees(expected, got)
        left = list(got)
        for item in expected:
            twin = next((i for i, other in enumerate(left) if alike(item, other, levels - 1)), None)
            if twin is None:
                return False
            del left[twin]
        return True

    return lambda got, *case: alike(plain(taught(*case)), got, depth)


def _edited(function: Function, slip: Slip) -> Function:
    source = textwrap.dedent(inspect.getsource(function))
    if slip.right not in source:
        raise ValueError(f"{function.__name__} no longer has {slip.right!r} in it")
    scope, plain_def = dict(function.__globals__), source[source.index("def ") :]
    exec(plain_def.replace(slip.right, slip.wrong), scope)
    edited: Function = scope[function.__name__]
    return edited


def _nudged(value: Any, rng: np.random.Generator, size: float) -> Any:
    if isinstance(value, float):
        return value + size * rng.uniform(-1, 1)
    if isinstance(value, np.ndarray) and value.dtype == float:
        return value + size * rng.uniform(-1, 1, value.shape)
    if isinstance(value, list | tuple):
        items = [_nudged(item, rng, size) for item in value]
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
    if hasattr(value, "body") and dataclasses.is_dataclass(value):
        moved = {name: _nudged(getattr(value, name), rng, size) for name in ("x", "y", "body")}
        return dataclasses.replace(value, **moved)  # type: ignore[type-var]
    return value
