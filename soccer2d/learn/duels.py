"""The rules of the duel: where it starts, when it ends, and what it is worth to the defender.

Winning the ball earns 1. Each metre that the ball comes nearer to our goal costs something, so a
defender who only holds the dribbler up does better than one who tackles and misses.
"""

from dataclasses import replace

import numpy as np

from soccer2d.logs.recording import Frame
from soccer2d.match.drill import Point, Start, have_played_ball, play_stops
from soccer2d.model.calls import OURS, Mode
from soccer2d.model.geometry import Vec, bearing, clamp, distance, polar
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.model.state import Status
from soccer2d.skills.run.curved import curve_to
from soccer2d.team.basics import BASICS
from soccer2d.team.playbook import Playbook
from soccer2d.team.practice import no_passes

BACK = 2  # shirt number
FORWARD = 9  # shirt number
LIMIT = 30  # cycles
BEATEN = 10.0  # m of ground, whose loss ends the duel and costs 1
FOUL_COST = 0.1  # They keep the ball, and may kick it undisturbed.
CARD_COST = 1.0

DEFENDER = replace(BASICS, name="defender", run=curve_to)
DRIBBLER = replace(BASICS, name="dribbler", find_passes=no_passes)
DRIBBLERS = (DRIBBLER, replace(DRIBBLER, run=curve_to))


def dribbler(seed: int) -> Playbook:
    """Return the opponent for that seed. Half of them can run in curves."""
    return DRIBBLERS[seed % len(DRIBBLERS)]


def start(seed: int) -> Start:
    """Return a start with the defender a few metres from the ball, in front of it or beside it."""
    rng = np.random.default_rng(seed)
    ball = Vec(rng.uniform(-18, -8), rng.uniform(-18, 18))
    way = bearing(ball, OUR_GOAL)
    back = ball + polar(rng.uniform(2.5, 4.5), way + rng.uniform(-70, 70))
    body = bearing(back, ball) + rng.uniform(-30, 30)
    return Start({BACK: (*back, body)}, ball, {FORWARD: (*(ball - polar(0.6, way)), way)})


def is_decided(origin: Point, frame: Frame) -> bool:
    """Return whether the defender has won the ball or is beaten, or play has stopped."""
    return play_stops(frame) or is_won(frame) or ground_lost(origin, frame) >= BEATEN


def is_won(frame: Frame) -> bool:
    """Return whether the defender has just played the ball fairly. A miss does not count."""
    return have_played_ball(frame.players[BACK - 1 : BACK]) and not play_stops(frame)


def ground_lost(origin: Point, frame: Frame) -> float:
    """Return the metres by which the ball is nearer to our goal than its origin was."""
    return distance(Vec(*origin), OUR_GOAL) - distance(frame.ball, OUR_GOAL)


def score(origin: Point, frame: Frame) -> float:
    """Return 1 if the ball is won, less the ground that was lost, and less the cost of a foul."""
    fouled = frame.mode[:2] == (Mode.FOUL_CHARGE, OURS)
    booked = bool(frame.players["status"][BACK - 1] & Status.YELLOW_CARD)
    costs = FOUL_COST * fouled + CARD_COST * booked
    return is_won(frame) - costs - clamp(ground_lost(origin, frame) / BEATEN, 0.0, 1.0)
