"""A confidence interval that stays right although we look at it after every batch of matches.

An ordinary 95 % interval is wrong one time in twenty at each look. Whoever looks thirty times, and
stops when it excludes zero, is fooled far more often than that. So the 5 % is treated as a budget,
and each look spends a part of it. This is known as alpha spending, with repeated confidence
intervals. The chance that any interval of a run misses the true difference is then 5 % in all,
so we may stop at any look, for any reason.

One value goes in for each pair of matches, since the two matches of a pair share their seed.
"""

import functools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from soccer2d import Soccer2dError
from soccer2d.model.rules import MATCH_CYCLES

ERROR_RATE = 0.045  # We promise 5 %. The rest is a reserve, since goals are not quite normal.
BATCH = 3  # Pairs between two looks.
USUAL_BUDGET = 160  # Matches.
LARGEST_BUDGET = 6000  # Matches.
USUAL_WITHIN = 0.25  # Goals a match.
SURPRISE = 4.0  # Goals a full match, by which a pair that we have not played yet may differ.

# Each point is a share of the matches, and the share of the error rate that is spent by then.
Spending = tuple[tuple[float, float], ...]
# Most goes where it finds the most: on a first good look after 30 %, and on the last one.
TWO_GOOD_LOOKS = ((0.0, 0.0), (0.25, 0.08), (0.3, 0.42), (0.95, 0.52), (1.0, 1.0))

GRID = 0.02  # The step of the numerical integration, in standard deviations of one batch.
REACH = 300  # Steps of the grid. A batch never moves the sum further: 6 standard deviations.

Verdict = Literal["better", "worse", "unclear"]


class Look(NamedTuple):
    """What is known after some matches. The numbers are in goals a match."""

    matches: int
    difference: float
    low: float
    high: float

    @property
    def verdict(self) -> Verdict:
        """`better` or `worse` if the interval excludes zero, and `unclear` if it does not."""
        return "better" if self.low > 0 else "worse" if self.high < 0 else "unclear"

    @property
    def largest_effect(self) -> float:
        """The largest difference, either way, that the interval still allows."""
        return max(-self.low, self.high)

    def __str__(self) -> str:
        return (
            f"After {self.matches} matches: {self.difference:+z.2f} goals a match"
            f" ({self.low:+.2f} to {self.high:+.2f}), {self.verdict}"
        )


@dataclass(frozen=True)
class Design:
    """Stop at a verdict, at an interval `within` so many goals of zero, or at `budget` matches."""

    budget: int = USUAL_BUDGET
    within: float = USUAL_WITHIN
    cycles: int = MATCH_CYCLES  # Of each match.
    spending: Spending = TWO_GOOD_LOOKS

    def __post_init__(self) -> None:
        if self.budget not in range(4, LARGEST_BUDGET + 1, 2) or isinstance(self.budget, float):
            raise Soccer2dError(
                f"The budget must be an even number of matches from 4 to {LARGEST_BUDGET}."
            )
        if not self.within >= 0:
            raise Soccer2dError("`within` must be a number of goals, 0 or more.")

    @functools.cached_property
    def schedule(self) -> tuple[int, ...]:
        """The numbers of pairs after which we look."""
        return (*range(BATCH, self.budget // 2, BATCH), self.budget // 2)

    def look(self, index: int, values: Sequence[float]) -> Look:
        """Return the look with that index in the schedule, from two or more pairs' values."""
        count, mean = len(values), statistics.fmean(values)
        # Teams that differ little play many identical pairs. The spread then looks smaller than it
        # is until a pair differs, so we never assume less spread than one surprise would give.
        least = SURPRISE**2 * self.cycles / MATCH_CYCLES
        squares = max(math.dist(values, [mean] * count) ** 2, least)
        standard_error = math.sqrt(squares / (count - 1) / count)
        limit = normal_limits(self.schedule, self.spending)[index]
        margin = student_limit(limit, count) * standard_error
        return Look(2 * count, mean, mean - margin, mean + margin)

    def is_settled(self, look: Look) -> bool:
        """Return whether there is no need to play on after this look."""
        return look.verdict != "unclear" or look.largest_effect <= self.within


@functools.cache
def student_limit(normal_limit: float, count: int) -> float:
    """Return the wider limit that is needed when the spread is estimated from `count` values."""
    return float(-stdtrit(count - 1, ndtr(-normal_limit)))


@functools.cache
def normal_limits(schedule: tuple[int, ...], spending: Spending = TWO_GOOD_LOOKS) -> list[float]:
    """Return for each look how many standard errors the mean may stray by luck alone.

    With no true difference, the sum of the values is a random walk. We follow the chance of each
    place of the walks that have not been stopped. At each look we cut off the two tails, as far
    as that look's part of the error rate allows.

    >>> [round(limit, 2) for limit in normal_limits((BATCH,))]
    [2.0]
    """
    times = np.array(schedule) / BATCH
    allowed = ERROR_RATE * np.interp(times / times[-1], *np.transpose(spending))
    chances, limits = np.ones(1), []
    for time, step, spent in zip(times, np.diff(times, prepend=0), allowed, strict=True):
        offsets = np.arange(-REACH, REACH + 1) * GRID
        bell = np.exp(-(offsets**2) / (2 * step))
        chances = np.convolve(chances, bell / bell.sum())
        distances = np.abs(np.arange(len(chances)) - len(chances) // 2)  # In steps of the grid.
        inside = np.cumsum(np.bincount(distances, chances))
        limit = np.interp(1 - spent, inside, np.arange(len(inside)) + 0.5)
        kept = np.clip(limit + 0.5 - distances, 0, 1)  # The limit cuts through a step of the grid.
        chances = (chances * kept)[kept > 0]
        limits.append(float(limit * GRID / math.sqrt(time)))
    return limits
