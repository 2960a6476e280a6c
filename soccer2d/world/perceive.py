"""The compiled stages of one cycle of perception: my own place first, and then all the rest.

Each takes the player's `Mind` as a table of one row, which Numba accepts far faster than a row.
"""

import math

from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import ORIGIN, wrap
from soccer2d.model.percepts import Seen
from soccer2d.model.state import NOBODY, Status
from soccer2d.model.table import Table
from soccer2d.world.beliefs import SECTOR_WIDTH, SECTORS
from soccer2d.world.localisation.dead_reckoning import feel_step, follow_orders, read_line
from soccer2d.world.localisation.least_squares import fit_landmarks
from soccer2d.world.mind import Mind
from soccer2d.world.tracking.ball import bounce_ball, publish_ball, roll_ball, see_ball
from soccer2d.world.tracking.hearsay import hear_of_ball, hear_of_player, hear_tip
from soccer2d.world.tracking.kalman import STEP, reset
from soccer2d.world.tracking.players import publish_players, run_players, see_players


@kernel
def perceive(minds: Table[Mind], sight: Table[Seen], saw: bool) -> None:
    """Run all the stages in one call, for a playbook that replaces none of them."""
    reckon(minds, sight, saw)
    if saw:
        localise(minds, sight)
    track(minds, sight)


@kernel
def reckon(minds: Table[Mind], sight: Table[Seen], saw: bool) -> None:
    """Bring `me` up to date, as far as that needs no landmark."""
    mind = minds[0]
    me, body, orders = mind.me, mind.body, mind.orders
    follow_orders(mind)
    read_line(mind, sight)
    feel_step(mind)
    me.stamina, me.effort, me.capacity = body.stamina, body.effort, body.capacity
    me.view_width, me.down = body.view_width, max(body.tackle_cycles, body.foul_cycles)
    me.since_see = 0 if saw else me.since_see + 1
    orders.neck_turn = orders.turn = orders.twist = orders.kick_power = 0.0
    orders.jump_x = math.nan


@kernel
def localise(minds: Table[Mind], sight: Table[Seen]) -> None:
    """Correct `me` by the landmarks. A playbook's `localiser` takes the place of this stage."""
    fit_landmarks(minds[0], sight)


@kernel
def track(minds: Table[Mind], sight: Table[Seen]) -> None:
    """Follow the ball and the others. A playbook's `track` takes the place of this stage."""
    mind = minds[0]
    if mind.heard.speaker != NOBODY:  # A report is about the last cycle, so it comes first.
        if mind.heard.tip:
            hear_tip(mind)
        else:
            hear_of_ball(mind)
            hear_of_player(mind)
        mind.heard.speaker = NOBODY
    if mind.ball_is_dead:
        reset(mind.ball_filter, STEP, ORIGIN, 0.0)
    roll_ball(mind)
    run_players(mind)
    if mind.body.status & Status.HIT_BALL:
        bounce_ball(mind)
    if mind.me.since_see == 0:
        see_ball(mind, sight)
        see_players(mind, sight)
    publish_ball(mind)
    publish_players(mind)
    take_stock(minds)


@kernel
def take_stock(minds: Table[Mind]) -> None:
    """Copy `me` into my row of the players, and note in which directions I have just looked."""
    mind = minds[0]
    me, ages = mind.me, mind.sector_ages
    mine = mind.players[me.number - 1]
    mine.x, mine.y, mine.vx, mine.vy = me.x, me.y, me.vx, me.vy
    mine.body, mine.down, mine.age, mine.body_age = me.body, me.down, 0, 0
    saw, half_width = me.since_see == 0, me.view_width / 2
    for k in range(SECTORS):
        looked = saw and abs(wrap(k * SECTOR_WIDTH - me.body - me.neck)) < half_width
        ages[k] = 0 if looked else ages[k] + 1
