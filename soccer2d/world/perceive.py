"""One cycle of perception: predict from what was done, then correct by what was sensed."""

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import ORIGIN, Vec, polar, wrap
from soccer2d.model.percepts import BodySense, Seen
from soccer2d.model.rules import ServerParams
from soccer2d.model.state import Status
from soccer2d.model.table import Table
from soccer2d.world.beliefs import Ball, Me, Reckoning, Track
from soccer2d.world.localise import feel_step, feel_turns, read_landmarks, read_line
from soccer2d.world.track_ball import bounce_ball, publish_ball, roll_ball, see_ball
from soccer2d.world.track_players import publish_players, run_players, see_players

BALL = 22  # The ball's filter comes after the players'.
SECTORS = 24  # The directions round the player, for each of which he knows when he last looked.
SECTOR_WIDTH = 360 / SECTORS
TOUCHING = 0.385  # Metres between the centres of a player and a ball that he touches.


@kernel
def perceive(
    mes: Table[Me],
    balls: Table[Ball],
    players: Table[Track],
    states: NDArray[np.float64],
    pasts: Table[Reckoning],
    sector_ages: NDArray[np.int64],
    servers: Table[ServerParams],
    body: BodySense,
    sight: Table[Seen],
    saw: bool,
    ordered: tuple[float, float, float, float],
) -> None:
    """`ordered` is what he sent: a turn, a neck turn, and a kick's power and direction."""
    me, ball, past, server = mes[0], balls[0], pasts[0], servers[0]
    turn, neck_turn, kick_power, kick_direction = ordered
    own_kick: Vec = ORIGIN
    if body.kicks > past.kicks:
        own_kick = polar(kick_power * me.kick_rate, me.body + kick_direction)
    roll_ball(ball, states[BALL], players, me, own_kick, server)
    run_players(players, states, past)

    feel_turns(me, past, body, turn, neck_turn, server)
    read_line(me, past, sight)
    feel_step(me, past, body)
    read_landmarks(me, past, sight, server.quantize_step_l)
    past.kicks, past.turns, past.neck_turns = body.kicks, body.turns, body.neck_turns
    me.stamina, me.effort, me.capacity = body.stamina, body.effort, body.capacity
    me.view_width, me.down = body.view_width, max(body.tackle_cycles, body.foul_cycles)
    me.since_see = 0 if saw else me.since_see + 1

    if body.status & Status.HIT_BALL:
        bounce_ball(ball, states[BALL], me, TOUCHING)
    if saw:
        see_ball(ball, states[BALL], sight, me, server)
        see_players(players, states, past, sight, me, server)
    publish_ball(ball, states[BALL], server)
    publish_players(players, states, me)
    for k in range(SECTORS):
        looked = saw and abs(wrap(k * SECTOR_WIDTH - me.body - me.neck)) < me.view_width / 2
        sector_ages[k] = 0 if looked else sector_ages[k] + 1
