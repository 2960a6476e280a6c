"""What an environment is about: where it starts, who learns, what is rewarded, and when it ends."""

import math
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from soccer2d import Soccer2dError
from soccer2d.learn.tasks import REACH, STRIKER
from soccer2d.logs.recording import Frame
from soccer2d.match.drill import Start, have_played_ball, play_stops
from soccer2d.match.logged_start import LoggedStart
from soccer2d.model.geometry import Vec, bearing, polar
from soccer2d.model.pitch import GOAL_Y, HALF_LENGTH, TEAM_SIZE, THEIR_GOAL
from soccer2d.model.rules import MATCH_CYCLES
from soccer2d.model.team import Team
from soccer2d.team.playbook import Playbook

AnyStart = Start | LoggedStart | None
AnyTeam = Playbook | Team | str | os.PathLike[str]

ATTACKERS = (11, 9, 10, 7, 8, 6, 4, 5, 2, 3)  # shirt numbers, in the order in which they are added
DEFENDERS = (2, 3, 6, 4, 5, 7, 8, 9, 10, 11)
METRE_REWARD = 0.1  # for each metre by which the runner comes nearer to the ball
GROUND_REWARD = 0.03  # for each metre by which the striker's way to the goal shrinks
SHOOTING_RANGE = 14.0  # m
KEEPER_DEPTH = 3.0  # m from the middle of the goal


def goals(before: Frame, after: Frame) -> float:
    """Return 1 for a goal by the left team in this step, -1 for one by the right, and else 0."""
    (left, right), (left_before, right_before) = after.score.goals, before.score.goals
    return float(left - left_before - right + right_before)


@dataclass(frozen=True)
class Scenario:
    """A drill for learners. `team` is on the left, and the frames hold the true state."""

    # A start, or a function that draws one with a generator. None is the kick-off of a match.
    start: AnyStart | Callable[[np.random.Generator], AnyStart]
    # (the frames before and after a step) -> the left team's reward. The right's is its negative.
    reward: Callable[[Frame, Frame], float] = goals
    # (a frame) -> whether the episode terminates.
    until: Callable[[Frame], bool] = play_stops
    cycles: int = 150  # After these, the episode is truncated.
    learners: Sequence[int] | None = None  # Shirts on the left. None is all who do not keep goal.
    opposing_learners: Sequence[int] = ()  # Shirts on the right.
    team: AnyTeam = "club"  # It plays the teammates, and looks and talks for the learners.
    against: AnyTeam = "club"
    actions: str = "skills"  # Or "commands".
    full_state: bool = False  # Whether all players are told the truth.


def rolling_ball(rng: np.random.Generator) -> Start:
    """Return a ball that rolls 5 to 15 m from a player on the centre spot, who faces anywhere."""
    ball = polar(rng.uniform(5, 15), rng.uniform(-180, 180))
    roll = polar(rng.uniform(0, 1), rng.uniform(-180, 180))
    return Start({STRIKER: (0.0, 0.0, rng.uniform(-180, 180))}, ball, {}, roll)


def has_reached_ball(frame: Frame) -> bool:
    """Return whether the striker can kick the ball."""
    return _gap(frame) <= REACH


def approach(before: Frame, after: Frame) -> float:
    """Return 0.1 for each metre that the striker has gained on the ball, and 1 for reaching it."""
    gap = _gap(after)
    return METRE_REWARD * (_gap(before) - gap) + (gap <= REACH)


def before_keeper(rng: np.random.Generator) -> Start:
    """Return a ball 22 to 32 m from the goal, a striker just behind it, and the keeper."""
    outward = 180 + rng.uniform(-45, 45)
    ball = THEIR_GOAL + polar(rng.uniform(22, 32), outward)
    striker = ball + polar(rng.uniform(1.5, 4), outward + rng.uniform(-60, 60))
    body = bearing(striker, ball) + rng.uniform(-30, 30)
    return Start({STRIKER: (*striker, body)}, ball, {1: _keeper(ball)})


def goal_or_ground(before: Frame, after: Frame) -> float:
    """Return 1 for a goal, and 0.03 for each metre by which the striker's way to it has shrunk.

    That way leads through the ball, so a dribble shortens it and a hopeful shot does not. Its last
    14 m earn nothing, or it would pay to dribble into the keeper's arms.
    """
    return goals(before, after) + GROUND_REWARD * (_way_to_goal(before) - _way_to_goal(after))


def half_field(attackers: int, defenders: int, rng: np.random.Generator) -> Start:
    """Return attackers 10 to 22 m into their half, and defenders of whom one is the keeper."""
    ball = Vec(rng.uniform(15, 22), rng.uniform(-15, 15))
    ours = {ATTACKERS[0]: (ball.x - 0.7, ball.y, 0.0)}
    for shirt in ATTACKERS[1:attackers]:
        ours[shirt] = _facing(Vec(rng.uniform(10, 22), rng.uniform(-25, 25)), ball)
    theirs = {1: _keeper(ball)} if defenders else {}
    for shirt in DEFENDERS[: max(0, defenders - 1)]:
        theirs[shirt] = _facing(Vec(rng.uniform(30, 38), rng.uniform(-15, 15)), ball)
    return Start(ours, ball, theirs)


def attack_is_over(frame: Frame) -> bool:
    """Return whether play has stopped, a defender has played the ball, or it has left the half."""
    return have_played_ball(frame.players[TEAM_SIZE:]) or frame.ball.x < 0 or play_stops(frame)


def never(frame: Frame) -> bool:
    """Return False, because only the clock ends a match."""
    return False


SCENARIOS = {
    "reach": Scenario(rolling_ball, approach, has_reached_ball, cycles=60, actions="commands"),
    "score": Scenario(before_keeper, goal_or_ground, cycles=100),
    "11v11": Scenario(None, until=never, cycles=MATCH_CYCLES),
}


def scenario_named(name: str) -> Scenario:
    """Return one of SCENARIOS, or half-field offence for a name such as "3v2"."""
    if name in SCENARIOS:
        return SCENARIOS[name]
    if sizes := re.fullmatch(r"([1-9]|10)v([0-9]|10|11)", name):
        start = partial(half_field, int(sizes[1]), int(sizes[2]))
        return Scenario(start, until=attack_is_over, cycles=200)
    raise Soccer2dError(
        f"There is no scenario {name!r}: give {', '.join(SCENARIOS)}, or 1 to 10 attackers and"
        " 0 to 11 defenders, as in 3v2."
    )


def _gap(frame: Frame) -> float:
    ball, players, row = frame.ball, frame.players, STRIKER - 1  # A column is faster than a row.
    return math.hypot(ball.x - players["x"].item(row), ball.y - players["y"].item(row))


def _way_to_goal(frame: Frame) -> float:
    ball = frame.ball
    from_ball = math.hypot(HALF_LENGTH - ball.x, max(0.0, abs(ball.y) - GOAL_Y))
    return max(SHOOTING_RANGE, _gap(frame) + from_ball)


def _keeper(ball: Vec) -> tuple[float, float, float]:
    return _facing(THEIR_GOAL + polar(KEEPER_DEPTH, bearing(THEIR_GOAL, ball)), ball)


def _facing(place: Vec, ball: Vec) -> tuple[float, float, float]:
    return *place, bearing(place, ball)
