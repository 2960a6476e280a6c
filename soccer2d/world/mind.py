"""The working memory of one player's world model, which no other player can see.

It is one block of memory, because Numba charges for every argument that a kernel is handed.
Decisions never read it. They read the `Scene` that is made from it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.percepts import BodySense
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import ServerParams
from soccer2d.model.state import NOBODY
from soccer2d.model.table import Table, part, record
from soccer2d.world.beliefs import SECTORS, Ball, Me, Track
from soccer2d.world.tracking.kalman import Filter

LOST = 1e4  # A variance that says nothing.


@record
class Orders:
    """What the last command does, if it arrives. Angles are in degrees."""

    neck_turn: float = 0.0
    turn: float = 0.0
    twist: float = 0.0  # Of the body, by a dash with two legs.
    kick_power: float = 0.0
    kick_direction: float = 0.0
    jump_x: float = math.nan  # Where a `move` puts the player.
    jump_y: float = math.nan


@record
class Hearsay:
    """The `Report` that a teammate has just made, field by field, or their `Tip`."""

    speaker: int = NOBODY  # A row.
    ball_x: float = 0.0
    ball_y: float = 0.0
    ball_vx: float = 0.0
    ball_vy: float = 0.0
    ball_age: int = 0
    receiver: int = 0
    row: int = NOBODY
    player_x: float = 0.0
    player_y: float = 0.0
    tip: int = 0  # The number of a `Tip`. If it is not 0, only the speaker counts beside it.


@record
class Reckoning:
    """What dead reckoning carries from one cycle to the next."""

    position_variance: float = LOST  # Square metres, along each axis.
    body_variance: float = LOST  # Square degrees.
    heading: float = math.nan  # Of the velocity: it is felt even when the speed rounds to 0.
    kicks: int = 0  # The body's counts of commands, as they were in the last cycle.
    dashes: int = 0
    turns: int = 0
    neck_turns: int = 0
    moves: int = 0
    kick_x: float = 0.0  # The acceleration that the player has just given the ball.
    kick_y: float = 0.0


@record
class Mind:
    """This cycle's news, the beliefs, and the filters behind the beliefs."""

    server: ServerParams = part(ServerParams)
    orders: Orders = part(Orders)
    body: BodySense = part(BodySense)
    heard: Hearsay = part(Hearsay)

    me: Me = part(Me)
    ball: Ball = part(Ball)
    players: Table[Track] = part(Track, 2 * TEAM_SIZE)
    sector_ages: NDArray[np.int64] = part(int, SECTORS)

    past: Reckoning = part(Reckoning)
    ball_filter: Filter = part(Filter)
    filters: Table[Filter] = part(Filter, 2 * TEAM_SIZE)  # One for each of the players.
    flow_x: float = 0.0  # How the players as a whole are moving, in metres a cycle.
    flow_y: float = 0.0
    missing_rows: int = 0  # One bit for each teammate who has left the pitch.
    rate_rounding: float = 0.02  # Of the speed at which a distance changes, for each metre of it.
    ball_is_dead: bool = True  # It comes last, since a part must start at a multiple of 8 bytes.
