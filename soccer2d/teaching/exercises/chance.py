"""Random parts of cases, in short numbers that a student can type back in."""

import numpy as np

from soccer2d.model.geometry import Vec, polar

Rng = np.random.Generator


def number(rng: Rng, low: float, high: float, decimals: int = 1) -> float:
    return round(float(rng.uniform(low, high)), decimals)


def whole(rng: Rng, low: int, high: int) -> int:
    """Both ends included."""
    return int(rng.integers(low, high + 1))


def coin(rng: Rng, chance: float = 0.5) -> bool:
    return bool(rng.random() < chance)


def angle(rng: Rng) -> float:
    return float(whole(rng, -179, 179))


def place(rng: Rng, low_x: float = -50, high_x: float = 50, width: float = 30) -> Vec:
    return Vec(number(rng, low_x, high_x), number(rng, -width, width))


def near(rng: Rng, centre: Vec, least: float, most: float, decimals: int = 1) -> Vec:
    x, y = centre + polar(rng.uniform(least, most), rng.uniform(0, 360))
    return Vec(round(x, decimals), round(y, decimals))


def crowd(rng: Rng, centre: Vec, radius: float, fewest: int, most: int) -> list[Vec]:
    return [near(rng, centre, 1, radius) for _ in range(whole(rng, fewest, most))]


def velocity(rng: Rng, fastest: float) -> Vec:
    return near(rng, Vec(0.0, 0.0), 0, fastest, 2)


def at(x: float, y: float) -> Vec:
    """A place for a hand-made case."""
    return Vec(float(x), float(y))
