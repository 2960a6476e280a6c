"""Where to look: at what is stalest and matters most. And how wide."""

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.commands import Action, LegDash, Turn, ViewWidth
from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import Vec, bearing, clamp, distance, wrap
from soccer2d.model.motion import leg_twist, turn_efficiency
from soccer2d.model.table import Table
from soccer2d.world.beliefs import NEVER, Ball, Me, Track
from soccer2d.world.perceive import SECTOR_WIDTH, SECTORS
from soccer2d.world.scene import Scene

FAR_BALL = 30.0  # Metres. From farther away, a look every third cycle is enough.
STALE = 12  # Cycles, after which nothing gets any staler.
EDGE = 8.0  # Degrees kept between the ball and the edge of the view.
BALL_URGENCY = 12.0  # Against 1 for a player at arm's length who was seen a cycle ago.
SECTOR_URGENCY = 0.06  # For players whom he does not know of.


def look(scene: Scene, action: Action | None) -> tuple[ViewWidth | None, float | None]:
    """The change of view width and the neck turn to send with the action."""
    me, width = scene.me, choose_width(scene)
    if me.since_see > 0 and width >= me.view_width:  # Widening now would put off the next look.
        width = ViewWidth(me.view_width)
    change = width if width != me.view_width else None
    if (me.since_see + 1) * 60 < width:
        return change, None  # He will not see in the next cycle anyway.
    body = me.body
    if isinstance(action, Turn):
        speed = (me.vx * me.vx + me.vy * me.vy) ** 0.5
        body += clamp(action.moment, -180.0, 180.0) * turn_efficiency(speed, me.inertia_moment)
    elif isinstance(action, LegDash):
        body += leg_twist(action, me.effort, scene.kind, scene.server)
    neck = best_neck(
        *(scene.players, me.number - 1, scene.sector_ages, scene.ball_after(1)),
        *(
            ball_urgency(me, scene.ball, scene.race.first),
            body,
            int(width),
            scene.server.maxneckang,
        ),
    )
    return change, neck - me.neck


def choose_width(scene: Scene) -> ViewWidth:
    """Narrow views come every cycle, which is what the last steps to the ball need."""
    me, ball = scene.me, scene.ball
    metres = distance(me, ball)
    if ball.doubted or ball.age > 6 or metres > FAR_BALL:
        return ViewWidth.WIDE
    if not me.can_kick and (scene.race.mine <= 2 or (me.goalie and metres < 18)):
        return ViewWidth.NARROW
    return ViewWidth.NORMAL


def ball_urgency(me: Me, ball: Ball, next_touch: int) -> float:
    """A ball that rolls free needs little watching. One that is about to be kicked needs much."""
    if ball.doubted or ball.age >= NEVER:
        return 0.0  # He has to search for it, and the stalest directions are the likeliest.
    if me.can_kick:
        return 0.1 * BALL_URGENCY
    return BALL_URGENCY * (1 + ball.age) ** 2 * (1.0 if next_touch <= 2 else 0.15)


@kernel
def best_neck(
    players: Table[Track],
    row: int,
    sector_ages: NDArray[np.int64],
    ball: Vec,
    ball_urgency: float,
    body: float,
    width: int,
    max_neck: float,
) -> float:
    """The neck angle whose view cone holds the most urgency."""
    eye = players[row].position + players[row].velocity
    urgency = np.empty(SECTORS)
    for k in range(SECTORS):
        urgency[k] = SECTOR_URGENCY * min(sector_ages[k], 2 * STALE)
    for i in range(len(players)):
        player = players[i]
        if i != row and player.age < NEVER and not player.doubted:
            k = int(bearing(eye, player.position) / SECTOR_WIDTH + SECTORS + 0.5) % SECTORS
            nearness = 1 / (1 + distance(eye, player.position) / 10)
            urgency[k] += min(player.age + 1, STALE) * nearness * nearness
    to_ball, half = wrap(bearing(eye, ball) - body), int(width / 2 / SECTOR_WIDTH)
    best, best_total = 0.0, -1.0
    for k in range(SECTORS):
        neck = wrap(k * SECTOR_WIDTH - body)
        if abs(neck) >= max_neck + SECTOR_WIDTH:
            continue
        neck = clamp(neck, -max_neck, max_neck)
        total = 0.5 * (urgency[(k - half) % SECTORS] + urgency[(k + half) % SECTORS])
        for j in range(k - half + 1, k + half):
            total += urgency[j % SECTORS]
        # A ball at the very edge of the view may slip out of it.
        inside = (width / 2 - abs(wrap(to_ball - neck))) / (EDGE + 30 / (1 + distance(eye, ball)))
        total += ball_urgency * clamp(inside, 0.0, 1.0)
        if total > best_total:
            best, best_total = neck, total
    return best
