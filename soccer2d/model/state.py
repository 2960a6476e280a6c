"""The true state of a player, as the server logs it."""

import math
from enum import IntEnum

from soccer2d.model.calls import Side
from soccer2d.model.geometry import Mover
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.table import record

NOBODY = -1  # In place of a player's index.


class Status(IntEnum):
    """The bits of a player's status, with the values that they have in an .rcg file."""

    PRESENT = 0x1
    KICK = 0x2
    KICK_FAILED = 0x4
    GOALIE = 0x8
    CATCH = 0x10
    CATCH_FAILED = 0x20
    DISMISSED = 0x100
    HIT_BALL = 0x400
    HIT_PLAYER = 0x800
    TACKLE = 0x1000
    TACKLE_FAILED = 0x2000
    BACK_PASS = 0x4000
    FREE_KICK_FAULT = 0x8000
    HIT_POST = 0x10000
    FOULED = 0x20000
    YELLOW_CARD = 0x40000
    RED_CARD = 0x80000


FAILURES = {
    Status.KICK: Status.KICK_FAILED,
    Status.CATCH: Status.CATCH_FAILED,
    Status.TACKLE: Status.TACKLE_FAILED,
}


def has_done(status: int, action: Status) -> bool:
    """Return whether a kick, a catch or a tackle reached the ball. A miss sets its bit too.

    >>> has_done(Status.KICK | Status.KICK_FAILED, Status.KICK)
    False
    """
    return bool(status & action) and not status & FAILURES[action]


@record
class PlayerState(Mover):
    """One of the 22 rows of a match: the left team's 1 to 11, then the right team's."""

    status: int = 0
    type_id: int = 0
    body: float = 0.0
    neck: float = 0.0  # From the body.
    view_width: int = 120
    focus_distance: float = 0.0
    focus_direction: float = 0.0  # From the face.
    stamina: float = 8000.0
    effort: float = 1.0
    recovery: float = 1.0
    capacity: float = 130600.0
    point_x: float = math.nan  # Where the arm points, if it does.
    point_y: float = math.nan
    attention: int = NOBODY  # The index of the player who is listened to.
    # How many commands of each kind have been carried out.
    kicks: int = 0
    dashes: int = 0
    turns: int = 0
    catches: int = 0
    moves: int = 0
    neck_turns: int = 0
    view_changes: int = 0
    says: int = 0
    tackles: int = 0
    points: int = 0
    attentions: int = 0
    focus_changes: int = 0


def index_of(side: Side, number: int) -> int:
    """The row of the player with that shirt number."""
    return number - 1 if side is Side.LEFT else TEAM_SIZE + number - 1


def side_of(index: int) -> Side:
    """Return the team of the player in that row."""
    return Side.LEFT if index < TEAM_SIZE else Side.RIGHT


def number_of(index: int) -> int:
    """Return the shirt number of the player in that row."""
    return index % TEAM_SIZE + 1


def rows_of(side: Side) -> range:
    """Return the rows of a team's players."""
    return range(TEAM_SIZE) if side > 0 else range(TEAM_SIZE, 2 * TEAM_SIZE)
