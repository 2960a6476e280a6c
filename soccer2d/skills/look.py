"""Where to look: at what is stalest and matters most. And how wide."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.commands import Action, LegDash, Turn, ViewWidth
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, bearing, clamp, distance, new_tuple, wrap
from soccer2d.model.motion import leg_twist, turn_efficiency
from soccer2d.model.table import Table
from soccer2d.world.beliefs import NEVER, SECTOR_WIDTH, SECTORS, Ball, Me, Track
from soccer2d.world.scene import Scene

FAR_BALL = 30.0  # Metres. From farther away, a look every third cycle is enough.
STALE = 12  # Cycles, after which nothing gets any staler.
EDGE = 8.0  # Degrees kept between the ball and the edge of the view.
NEAR_EDGE = 30.0  # Degrees more for a ball at my feet, since its direction changes quickly.
BALL_URGENCY = 12.0  # Against 1 for a player at arm's length who was seen a cycle ago.
SECTOR_URGENCY = 0.06  # For players who are not known yet.
# The slopes of the lines between two sectors, from 0 to 90 degrees.
BORDERS = tuple(math.tan(math.radians((k + 0.5) * SECTOR_WIDTH)) for k in range(SECTORS // 4))


class Look(NamedTuple):
    """What to send with the body's action. None leaves that part as it is."""

    view: ViewWidth | None = None
    turn_neck: float | None = None  # Degrees.


NO_CHANGE = Look()
NARROW, NORMAL, WIDE = ViewWidth


def look(scene: Scene, action: Action | None) -> Look:
    """Return the change of view width and the neck turn to send with the action."""
    me = scene.me
    change, width = next_view(me, choose_width(scene))
    if not width:
        return NO_CHANGE if change is None else Look(change)
    body, server, ball = body_after(scene, action), scene.rules.server, scene.ball
    next_ball = ball.x + ball.vx, ball.y + ball.vy, ball_urgency(me, ball, scene.race.first)
    neck = best_neck(
        scene.players, me.number - 1, scene.sector_ages, body, width, server.maxneckang, next_ball
    )
    return new_tuple(Look, (change, neck - me.neck))


def next_view(me: Me, wanted: ViewWidth) -> tuple[ViewWidth | None, int]:
    """Return the change of width to send, and the degrees of the next cycle's look, or else 0."""
    change, width = None, me.view_width
    # Widening between two looks would put off the next one.
    if wanted != width and (wanted < width or me.since_see == 0):
        change, width = wanted, int(wanted)
    return change, 0 if (me.since_see + 1) * 60 < width else width


def body_after(scene: Scene, action: Action | None) -> float:
    """Return the direction of the body, in degrees, once the action has been carried out."""
    me = scene.me
    if type(action) is Turn:
        speed = (me.vx * me.vx + me.vy * me.vy) ** 0.5
        moment = clamp(action.moment, -180.0, 180.0)
        return me.body + moment * turn_efficiency(speed, me.inertia_moment)
    if type(action) is LegDash:
        return me.body + leg_twist(action, me.effort, scene.kind, scene.rules.server)
    return me.body


def choose_width(scene: Scene) -> ViewWidth:
    """Return the view width. A narrow view comes in every cycle, which suits the last steps."""
    me, ball = scene.me, scene.ball
    metres = distance(me, ball)
    if ball.doubted or ball.age > 6 or metres > FAR_BALL:
        return WIDE
    if not me.can_kick and (scene.race.mine <= 2 or (me.goalie and metres < 18)):
        return NARROW
    return NORMAL


def ball_urgency(me: Me, ball: Ball, next_touch: int) -> float:
    """Return what seeing the ball is worth: little as it rolls free, much just before a kick."""
    if ball.doubted or ball.age >= NEVER:
        return 0.0  # It has to be searched for, and the stalest directions are the likeliest.
    if me.can_kick:
        return 0.1 * BALL_URGENCY
    return BALL_URGENCY * (1 + ball.age) ** 2 * (1.0 if next_touch <= 2 else 0.15)


@kernel
def best_neck(
    players: Table[Track],
    row: int,
    sector_ages: NDArray[np.int64],
    body: float,
    width: int,
    max_neck: float,
    next_ball: tuple[float, float, float],
) -> float:
    """Return the neck angle, in degrees, whose view cone holds the most urgency.

    The body's angle, the view's width, and the ball's x, y and urgency are those at the next look.
    """
    eye = players[row].position + players[row].velocity
    urgency = sector_urgency(sector_ages, SECTOR_URGENCY, 2 * STALE)
    for i in range(len(players)):
        player = players[i]
        if i != row and player.age < NEVER and not player.doubted:
            k = sector_of(player.position - eye)
            nearness = 1 / (1 + distance(eye, player.position) / 10)
            urgency[k] += min(player.age + 1, STALE) * nearness * nearness
    return richest_view(urgency, eye, body, width, max_neck, next_ball)


@formula
def sector_urgency(ages: NDArray[np.int64], per_cycle: float, oldest: int) -> NDArray[np.float64]:
    """Return what a look at each sector is worth for its age alone."""
    urgency = np.empty(SECTORS)
    for k in range(SECTORS):
        urgency[k] = per_cycle * min(ages[k], oldest)
    return urgency


@formula
def sector_of(way: Vec) -> int:
    """Return the index of the sector that a vector points into, without a slow arc tangent."""
    k = 0
    for slope in BORDERS:  # Count the borders that it is beyond, as if x and y were positive.
        k += abs(way.y) > slope * abs(way.x)
    if way.x < 0:  # Mirror it back into its own quarter of the circle.
        k = SECTORS // 2 - k
    return SECTORS - k if way.y < 0 and k > 0 else k


@formula
def richest_view(
    urgency: NDArray[np.float64],
    eye: Vec,
    body: float,
    width: int,
    max_neck: float,
    next_ball: tuple[float, float, float],
) -> float:
    """Return the neck angle whose view holds the most of the sectors' and the ball's urgency."""
    ball, urgency_of_ball = Vec(next_ball[0], next_ball[1]), next_ball[2]
    to_ball, half = wrap(bearing(eye, ball) - body), int(width / 2 / SECTOR_WIDTH)
    edge = EDGE + NEAR_EDGE / (1 + distance(eye, ball))
    best, best_total = 0.0, -1.0
    for k in range(SECTORS):
        neck = wrap(k * SECTOR_WIDTH - body)
        if abs(neck) >= max_neck + SECTOR_WIDTH:
            continue
        neck = clamp(neck, -max_neck, max_neck)
        ball_in_view = clamp((width / 2 - abs(wrap(to_ball - neck))) / edge, 0.0, 1.0)
        total = urgency_in_view(urgency, k, half) + urgency_of_ball * ball_in_view
        if total > best_total:
            best, best_total = neck, total
    return best


@formula
def urgency_in_view(urgency: NDArray[np.float64], middle: int, half: int) -> float:
    """Return the sum over the middle sector and `half` to each side. The outer two count half."""
    last = middle + half - SECTORS if middle + half >= SECTORS else middle + half
    total: float = 0.5 * (urgency[middle - half] + urgency[last])
    for k in range(last - 2 * half + 1, last):  # A negative index goes round the circle.
        total += urgency[k]
    return total
