"""The exercises of lab 01, "Your first goal"."""

import math
from collections.abc import Callable

import numpy as np

from soccer2d.model.commands import Dash, Kick, Turn
from soccer2d.model.geometry import Vec, bearing, polar, wrap
from soccer2d.skills.aim import opening
from soccer2d.skills.kick import kick_at
from soccer2d.skills.run import STRAIGHT_ENOUGH, run_to, turn_needed
from soccer2d.teaching.exercise import Case, Exercise, Mistake
from soccer2d.world.beliefs import Ball, Me

RANDOM_CASES = 40


def _place(rng: np.random.Generator) -> Vec:
    return Vec(round(rng.uniform(-50, 50), 1), round(rng.uniform(-32, 32), 1))


def _angle(rng: np.random.Generator) -> float:
    return float(rng.integers(-179, 180))


def _near(place: Vec, metres: float, angle: float) -> Vec:
    x, y = place + polar(metres, angle)
    return Vec(round(x, 2), round(y, 2))


def _turn_cases(rng: np.random.Generator) -> list[Case]:
    origin = Vec(0.0, 0.0)
    return [
        (origin, 0.0, Vec(10.0, 10.0)),
        (origin, 90.0, Vec(10.0, 0.0)),
        (Vec(10.0, 5.0), 0.0, Vec(10.0, 20.0)),
        (origin, 0.0, Vec(-10.0, -10.0)),
        (origin, 170.0, Vec(-10.0, -10.0)),
        (origin, -170.0, Vec(-10.0, 10.0)),
        *((_place(rng), _angle(rng), _place(rng)) for _ in range(RANDOM_CASES)),
    ]


def _run_cases(rng: np.random.Generator) -> list[Case]:
    cases: list[Case] = [(Me(), Vec(10.0, y)) for y in (0.0, 10.0, -10.0, 1.0)]
    # No case lies right on the limit, so `>` and `>=` are both right.
    near_limit = [sign * (STRAIGHT_ENOUGH + margin) for sign in (1, -1) for margin in (-0.6, 0.6)]
    others = rng.integers(-179, 179, RANDOM_CASES) + 0.5
    for angle in [*near_limit, *others.tolist()]:
        me = Me(*_place(rng), body=_angle(rng))
        cases.append((me, _near(me.position, rng.uniform(5, 15), me.body + angle)))
    return cases


def _kick_cases(rng: np.random.Generator) -> list[Case]:
    goal = Vec(52.5, 0.0)
    cases: list[Case] = [
        (Me(40.0, 0.0), Ball(40.5, 0.0), goal),
        (Me(40.0, 0.0, body=90.0), Ball(40.5, 0.0), goal),
        (Me(48.0, 0.0), Ball(48.0, 1.0), goal),
    ]
    for _ in range(RANDOM_CASES):
        me = Me(*_place(rng), body=_angle(rng))
        ball = Ball(*_near(me.position, rng.uniform(0.4, 1.0), _angle(rng)))
        cases.append((me, ball, _near(me.position, rng.uniform(4, 25), _angle(rng))))
    return cases


def _opening_cases(rng: np.random.Generator) -> list[Case]:
    cases: list[Case] = [
        (Vec(42.5, 0.0), Vec(52.5, -5.0), Vec(50.0, 0.0)),
        (Vec(42.5, 0.0), Vec(52.5, 5.0), Vec(50.0, 0.0)),
        (Vec(50.0, 0.0), Vec(40.0, 3.0), Vec(45.0, -2.0)),
    ]
    return cases + [(_place(rng), _place(rng), _place(rng)) for _ in range(RANDOM_CASES)]


def _run_with(limit: float, signed: bool = False, turn: float = 1.0) -> Callable[..., Turn | Dash]:
    def wrong(me: Me, target: Vec) -> Turn | Dash:
        angle = turn_needed(me.position, me.body, target)
        return Turn(turn * angle) if (angle if signed else abs(angle)) > limit else Dash(100.0)

    return wrong


EXERCISES = (
    Exercise(
        lab=1,
        taught=turn_needed,
        naive=lambda position, body, target: 0.0,
        cases=_turn_cases,
        mistakes=(
            Mistake(
                lambda p, body, t: bearing(p, t) - body,
                "That turn gets there, but the long way round. Bring it into -180 to 180.",
            ),
            Mistake(
                lambda p, body, t: (bearing(p, t) - body) % 360,
                "That is from 0 to 360. A turn of 270 should be -90.",
            ),
            Mistake(
                lambda p, body, t: wrap(math.radians(bearing(p, t)) - body),
                "`math.atan2` gives radians. Convert them with `math.degrees`.",
            ),
            Mistake(
                lambda p, body, t: bearing(p, t),
                "That is the target's direction on the pitch. Subtract where the body faces.",
            ),
            Mistake(
                lambda p, body, t: wrap(bearing(p, t) + body),
                "Subtract the body's direction; do not add it.",
            ),
            Mistake(
                lambda p, body, t: wrap((bearing(p, t) + 90) % 180 - 90 - body),
                "`math.atan` cannot tell ahead from behind. Use `math.atan2(dy, dx)`.",
            ),
            Mistake(
                lambda p, body, t: wrap(90 - bearing(p, t) - body),
                "`math.atan2` takes y first and x second.",
            ),
            Mistake(
                lambda p, body, t: wrap(bearing(t, p) - body),
                "That faces away from the target. Take target minus position.",
            ),
            Mistake(
                lambda p, body, t: wrap(body - bearing(p, t)),
                "The sign is the wrong way round. Take the direction minus the body.",
            ),
            Mistake(
                lambda p, body, t: wrap(bearing(Vec(0.0, 0.0), t) - body),
                "That is as seen from the centre spot. Subtract the player's position first.",
            ),
        ),
    ),
    Exercise(
        lab=1,
        taught=run_to,
        naive=lambda me, target: Dash(100.0),
        cases=_run_cases,
        uses=(turn_needed,),
        mistakes=(
            Mistake(
                _run_with(STRAIGHT_ENOUGH, signed=True),
                "A turn to the left is negative. Compare its size, `abs(angle)`, with the limit.",
            ),
            Mistake(
                _run_with(0.0),
                "Turns are noisy, so he will never face it exactly. Dash when within 15 degrees.",
            ),
            Mistake(lambda me, target: Dash(100.0), "He never turns. Do you `return` the Turn?"),
            Mistake(_run_with(STRAIGHT_ENOUGH, turn=-1.0), "He turns the wrong way."),
        ),
    ),
    Exercise(
        lab=1,
        taught=kick_at,
        naive=lambda me, ball, target: Kick(100.0, 0.0),
        cases=_kick_cases,
        uses=(turn_needed,),
        mistakes=(
            Mistake(
                lambda me, ball, t: Kick(100.0, turn_needed(me.position, me.body, t)),
                "That is the line from the player. The ball starts from its own position.",
            ),
            Mistake(
                lambda me, ball, t: Kick(100.0, bearing(ball, t)),
                "A kick's direction is measured from the body, not from the x axis.",
            ),
            Mistake(
                lambda me, ball, t: Kick(turn_needed(ball.position, me.body, t), 100.0),
                "`Kick` takes the power first and the direction second.",
            ),
        ),
    ),
    Exercise(
        lab=1,
        taught=opening,
        naive=lambda ball, target, keeper: 0.0,
        cases=_opening_cases,
        uses=(turn_needed,),
        mistakes=(
            Mistake(
                lambda b, t, k: turn_needed(b, bearing(b, t), k),
                "An opening is never negative: take its size with `abs`.",
            ),
            Mistake(
                lambda b, t, k: turn_needed(b, bearing(b, k), t),
                "An opening is never negative: take its size with `abs`.",
            ),
            Mistake(
                lambda b, t, k: abs(bearing(b, t) - bearing(b, k)),
                "170 and -170 degrees are 20 apart, not 340. `turn_needed` takes care of that.",
            ),
            Mistake(
                lambda b, t, k: math.dist(t, k),
                "That is a distance in metres. The opening is an angle, measured at the ball.",
            ),
        ),
    ),
)
