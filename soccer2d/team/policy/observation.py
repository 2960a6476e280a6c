"""A scene as numbers from -1 to 1. It holds only what the player believes.

`x` and `y` are on the pitch, where we attack toward +x. `ahead` and `right` are from the player's
body. Other players come nearest first, so a policy does not depend on any shirt number.
Stored policies rest on these numbers: a change to them needs a new `network.POLICY_VERSION`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, TEAM_SIZE
from soccer2d.model.table import snapshot
from soccer2d.world.beliefs import NEVER, Me, Track
from soccer2d.world.intercept_table import FORGOTTEN
from soccer2d.world.scene import Scene

Observation = NDArray[np.float32]

X_SCALE = HALF_LENGTH + MARGIN  # m
Y_SCALE = HALF_WIDTH + MARGIN  # m
PLAYER_SPEED = 1.05  # m a cycle
BALL_SPEED = 3.0  # m a cycle
HALF_NEAR = 5.0  # m at which `nearness` is 0.5
HALF_FRESH = 5.0  # cycles without news, after which `freshness` is 0.5

WAY = ("ahead", "right", "nearness")
PLACE = ("freshness", "x", "y", *WAY)
MY_BODY = ("x", "y", "body_x", "body_y", "speed_ahead", "speed_right")
ME = (*MY_BODY, "stamina", "is_down", "kick_strength", "is_first")
BALL = (*PLACE, "speed_ahead", "speed_right")
PLAYER = (*PLACE, "vx", "vy", "is_keeper")
UNKNOWN_BALL = (0.0,) * len(BALL)
UNKNOWN_PLAYER = (0.0,) * len(PLAYER)


def observe(scene: Scene, teammates: int, opponents: int) -> Observation:
    """Return the player, their goal, the ball, and that many of the nearest on each team."""
    me, ball, race = scene.me, scene.ball, scene.race
    angle = math.radians(me.body)
    cos, sin = math.cos(angle), math.sin(angle)
    values = [
        *(me.x / X_SCALE, me.y / Y_SCALE, cos, sin),
        (me.vx * cos + me.vy * sin) / PLAYER_SPEED,
        (me.vy * cos - me.vx * sin) / PLAYER_SPEED,
        me.stamina / scene.rules.server.stamina_max,
        1.0 if me.down else 0.0,
        me.max_kick / BALL_SPEED if me.can_kick else 0.0,
        1.0 if race.mine <= race.teammate_cycles else 0.0,
        *_way(me, cos, sin, HALF_LENGTH, 0.0),
    ]
    if ball.age < NEVER:
        values += _place(me, cos, sin, ball.x, ball.y, ball.age)
        values.append((ball.vx * cos + ball.vy * sin) / BALL_SPEED)
        values.append((ball.vy * cos - ball.vx * sin) / BALL_SPEED)
    else:
        values += UNKNOWN_BALL
    for first_row, count in ((0, teammates), (TEAM_SIZE, opponents)):
        if not count:
            continue
        players = nearest(scene, first_row)[:count]
        for one in players:
            values += _place(me, cos, sin, one.x, one.y, one.age)
            values += one.vx / PLAYER_SPEED, one.vy / PLAYER_SPEED, float(one.goalie)
        values += UNKNOWN_PLAYER * (count - len(players))
    observation: Observation = np.array(values, np.float32)
    if min(values) < -1.0 or max(values) > 1.0:  # It is rare, and `clip` is slow.
        return observation.clip(-1.0, 1.0)
    return observation


def observation_names(teammates: int, opponents: int) -> tuple[str, ...]:
    """Return the name of each number that `observe` gives.

    >>> observation_names(teammates=0, opponents=1)[-2:]
    ('opponent1_vy', 'opponent1_is_keeper')
    """
    parts: dict[str, tuple[str, ...]] = {"my": ME, "goal": WAY, "ball": BALL}
    parts |= {f"teammate{rank}": PLAYER for rank in range(1, teammates + 1)}
    parts |= {f"opponent{rank}": PLAYER for rank in range(1, opponents + 1)}
    return tuple(f"{part}_{name}" for part, names in parts.items() for name in names)


def nearest(scene: Scene, first_row: int) -> list[Track]:
    """Return the other known players of the team that starts in that row, the nearest first."""
    me, players = scene.me, scene.players
    ages = players["age"].tolist()
    rows = range(first_row, first_row + TEAM_SIZE)
    seen = [snapshot(players[i]) for i in rows if ages[i] < FORGOTTEN and i != me.number - 1]
    known = [one for one in seen if not one.doubted]
    return sorted(known, key=lambda one: math.hypot(one.x - me.x, one.y - me.y))


def _place(me: Me, cos: float, sin: float, x: float, y: float, age: int) -> tuple[float, ...]:
    freshness = HALF_FRESH / (HALF_FRESH + age)
    return freshness, x / X_SCALE, y / Y_SCALE, *_way(me, cos, sin, x, y)


def _way(me: Me, cos: float, sin: float, x: float, y: float) -> tuple[float, float, float]:
    """Return the cosine and the sine of a place's angle from the body, and its nearness."""
    dx, dy = x - me.x, y - me.y
    metres = math.hypot(dx, dy) or 1e-9
    nearness = HALF_NEAR / (HALF_NEAR + metres)
    return (dx * cos + dy * sin) / metres, (dy * cos - dx * sin) / metres, nearness
