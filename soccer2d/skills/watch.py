"""Watching the play: a narrow look in every cycle, at what this player's next decision needs.

`look` treats all players alike. Here the ball is urgent only if it may do something that nobody
will tell me of. A player who is about to have the ball looks at the opponents in front, and a
teammate looks at those between us, so as to tell that player of them (see `scouting`).

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((0, 0), (0.5, 0), opponents=[(50, 0), (3, 8)])
>>> scene.me.view_width, scene.opponents[1].age = 60, 4
>>> 45 <= watch(scene, None).turn_neck <= 90
True
"""

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.commands import Action, ViewWidth
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, bearing, distance, distance_to_segment, new_tuple, wrap
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.table import Table
from soccer2d.skills.look import (
    NARROW,
    NO_CHANGE,
    NORMAL,
    WIDE,
    Look,
    body_after,
    next_view,
    richest_view,
    sector_of,
    sector_urgency,
)
from soccer2d.world.beliefs import NEVER, Track
from soccer2d.world.scene import Scene

NARROW_RANGE = 32.0  # m from the ball, within which a player looks in every cycle
NORMAL_RANGE = 45.0  # m from the ball, within which a player looks in every second cycle
NECK_REACH = 112.0  # degrees from the body, beyond which a narrow view misses the ball
SEEN_OVER_THE_SHOULDER = 97.0  # degrees from the body, at which it still sees the ball well
LOST = 6  # cycles without news of the ball

# How urgent the ball is, if it was seen in this cycle:
THEIR_KICK = 12.0  # An opponent may kick it now.
MY_CHASE = 1.0  # I am running for it.
LAST_STEPS = 4.0  # I will have it in two or three cycles.
AT_MY_FEET = 0.08  # I have it, or will in the next cycle. So near, it is felt without a look.
ROLLING = 0.2  # Anything else.

# How urgent a player is:
NEAR = 10.0  # m, at which the urgency has fallen to a quarter
STALE = 10  # cycles, after which nothing gets any staler
STALENESS = np.array([age**1.3 for age in range(STALE + 1)])  # for each age
TEAMMATE = 0.2  # share of an opponent's urgency
RECEIVER = 0.7  # the same, if I may pass to that teammate
BEHIND = 0.5  # share of the urgency, for a player behind me when I have the ball
KEEPER = 3.0  # times the urgency, for their keeper when I have the ball
SECTOR_URGENCY = 0.03  # for each cycle since I looked that way, for players who are not known yet


def watch(scene: Scene, action: Action | None) -> Look:
    """Return the change of view width and the neck turn to send with the action."""
    me, ball, race = scene.me, scene.ball, scene.race
    body, urgency = body_after(scene, action), ball_urgency(scene)
    change, width = next_view(me, choose_width(scene, body, urgency))
    if not width:
        return NO_CHANGE if change is None else Look(change)
    is_mine = race.mine <= race.teammate_cycles and race.mine <= race.opponent_cycles
    limit, next_ball = scene.rules.server.maxneckang, (ball.x + ball.vx, ball.y + ball.vy, urgency)
    neck = neediest_neck(
        scene.players, me.number - 1, scene.sector_ages, body, width, limit, next_ball, is_mine
    )
    return new_tuple(Look, (change, neck - me.neck))


def choose_width(scene: Scene, body: float, urgency: float) -> ViewWidth:
    """Return the narrow view near the ball, unless the ball is urgent and behind the player."""
    me, ball = scene.me, scene.ball
    metres = distance(me, ball)
    if ball.doubted or ball.age > LOST or metres > NORMAL_RANGE:
        return WIDE
    if metres > NARROW_RANGE:
        return NORMAL
    is_behind = urgency > LAST_STEPS and abs(wrap(bearing(me, ball) - body)) > NECK_REACH
    return NORMAL if is_behind and ball.age else NARROW


def ball_urgency(scene: Scene) -> float:
    """Return what seeing the ball in the next cycle is worth."""
    ball, (mine, ours, _, theirs, _) = scene.ball, scene.race
    if ball.doubted or ball.age >= NEVER:
        return 0.0  # It has to be searched for, and the stalest directions are the likeliest.
    if theirs <= 1 and theirs <= mine:
        urgency = THEIR_KICK
    elif mine <= 1:
        urgency = AT_MY_FEET
    elif mine <= ours or scene.me.goalie:
        urgency = LAST_STEPS if mine <= 3 else MY_CHASE
    else:
        urgency = ROLLING
    return urgency * (1 + ball.age) ** 2


@kernel
def neediest_neck(
    players: Table[Track],
    row: int,
    sector_ages: NDArray[np.int64],
    body: float,
    width: int,
    max_neck: float,
    next_ball: tuple[float, float, float],
    is_mine: bool,
) -> float:
    """Return the neck angle, in degrees, whose view cone holds the most urgency.

    It is given what `best_neck` is, and whether I will be the next to play the ball.
    """
    ball, eye = Vec(next_ball[0], next_ball[1]), players[row].position + players[row].velocity
    urgency = sector_urgency(sector_ages, SECTOR_URGENCY, 2 * STALE)
    for i in range(len(players)):
        player = players[i]
        if i != row and player.age < NEVER and not player.doubted:
            if is_mine:
                need = need_on_the_ball(player, eye, i >= TEAM_SIZE)
            else:
                need = nearness(distance_to_segment(player.position, eye, ball))
                need *= 1.0 if i >= TEAM_SIZE else TEAMMATE
            urgency[sector_of(player.position - eye)] += need * staleness(player)
    return richest_view(urgency, eye, body, width, max_neck, next_ball)


@formula
def need_on_the_ball(player: Track, me: Vec, is_opponent: bool) -> float:
    """Return how much a player with the ball at `me` needs to know where this player is."""
    need = nearness(distance(me, player.position)) * (BEHIND if player.x < me.x - 3 else 1.0)
    if not is_opponent:
        return RECEIVER * need
    return KEEPER * need if player.goalie else need


@formula
def nearness(metres: float) -> float:
    """Return 1 at no distance, and less for more."""
    return 1 / (1 + metres / NEAR) ** 2


@formula
def staleness(player: Track) -> float:
    """Return how unsure the player's place will be in the next cycle, as a number from 1."""
    return float(STALENESS[min(player.age + 1, STALE)])
