"""Turns a seen ball or player into readings for a filter.

Sight is sharp across the line of sight and blunt along it, so the two have their own variances.
"""

import math
from typing import NamedTuple

from soccer2d.model.compiled import formula
from soccer2d.model.geometry import Vec, direction, dot, length, polar, wrap
from soccer2d.model.percepts import Seen
from soccer2d.world.beliefs import Me
from soccer2d.world.tracking.kalman import Filter, mean, update, variance_along

OWN_PLACE_VARIANCE = 0.02**2  # Square metres.
OWN_SPEED_VARIANCE = 0.005**2  # (Metres a cycle)².


class Reading(NamedTuple):
    """A measured place or step, and how unsure it is."""

    value: Vec
    along: Vec  # The unit vector of the line of sight.
    along_variance: float
    across_variance: float


class Surprise(NamedTuple):
    """How badly a reading fits a filter."""

    squares: float  # The error, in squared standard deviations.
    variances: float  # The product of its variances along and across the line of sight.


@formula
def read_place(seen: Seen, me: Me, rounding: float) -> Reading:
    """Return the place on the pitch. The server rounds a distance's logarithm to `rounding`."""
    along, metres = polar(1.0, me.body + me.neck + seen.direction), seen.distance
    # Rounding to a multiple of q has the variance q²/12.
    along_variance = ((rounding * metres) ** 2 + 0.1**2) / 12
    # Directions come in whole degrees. 10 in place of 12 allows for the error in our own one.
    across_variance = math.radians(metres) ** 2 / 10
    return Reading(
        me.position + along * metres,
        along,
        along_variance + OWN_PLACE_VARIANCE,
        across_variance + OWN_PLACE_VARIANCE,
    )


@formula
def read_step(seen: Seen, me: Me, along: Vec, decay: float, rounding: float = 0.02) -> Reading:
    """Return the last step, in metres, from the rates of change of distance and direction.

    The first rate is rounded to `rounding` times the distance. After `gaussian_see`, that is 0.
    """
    metres = seen.distance
    sideways = math.radians(seen.direction_change) * metres
    relative = along * seen.distance_change + Vec(-along.y, along.x) * sideways
    # Both rates are scaled by a distance that is some 3 % off, and 0.1 m when it is small.
    scale_variance = dot(relative, relative) * (0.03**2 + (0.03 / max(metres, 0.3)) ** 2)
    shared = scale_variance + OWN_SPEED_VARIANCE
    return Reading(
        (me.velocity + relative) * (1 / decay),
        along,
        ((rounding * metres) ** 2 / 12 + shared) / decay**2,
        (math.radians(0.1 * metres) ** 2 / 12 + shared) / decay**2,
    )


@formula
def take_in(state: Filter, pair: int, reading: Reading) -> None:
    """Update the filter twice: along the line of sight, and across it."""
    across = Vec(-reading.along.y, reading.along.x)
    update(state, pair, reading.along, reading.value, reading.along_variance)
    update(state, pair, across, reading.value, reading.across_variance)


@formula
def surprise(state: Filter, pair: int, reading: Reading) -> Surprise:
    """Return how far the reading is from what the filter expects."""
    error, along = reading.value - mean(state, pair), reading.along
    across = Vec(-along.y, along.x)
    along_variance = variance_along(state, pair, along) + reading.along_variance
    across_variance = variance_along(state, pair, across) + reading.across_variance
    squares = dot(error, along) ** 2 / along_variance + dot(error, across) ** 2 / across_variance
    return Surprise(squares, along_variance * across_variance)


@formula
def out_of_sight(place: Vec, me: Me, felt_radius: float) -> Vec:
    """Return the nearest point at which something that is neither seen nor felt could be."""
    offset, face = place - me.position, me.body + me.neck
    metres, angle = length(offset), wrap(direction(offset) - face)
    hidden = me.view_width / 2 + 3.0  # Degrees.
    if metres >= felt_radius and abs(angle) >= me.view_width / 2:
        return place
    angle = math.copysign(max(abs(angle), hidden), angle)
    return me.position + polar(max(metres, felt_radius), face + angle)
