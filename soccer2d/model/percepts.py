"""What a player senses. All of it is in the team's frame, in which the attack goes toward +x."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from soccer2d.model.calls import Call, Side
from soccer2d.model.geometry import Mover
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import PlayerState
from soccer2d.model.table import Table, record

UNKNOWN = -1  # In place of a number that cannot be read.


class Thing(IntEnum):
    """The kinds of object in a `see` message."""

    LANDMARK = 0
    LINE = 1
    BALL = 2
    TEAMMATE = 3
    OPPONENT = 4
    PLAYER = 5  # Of either team: felt behind the back, not seen.


@record
class Seen:
    """One object in a `see` message. Angles are from the face; what was not given is NaN."""

    thing: Thing = Thing.LANDMARK
    number: int = UNKNOWN  # A shirt number, or an index into pitch.LANDMARKS or pitch.LINES.
    distance: float = 0.0
    direction: float = 0.0
    distance_change: float = math.nan  # Metres a cycle.
    direction_change: float = math.nan  # Degrees a cycle.
    body: float = math.nan
    face: float = math.nan
    arm: float = math.nan
    in_view: bool = True  # False for what is merely close by.
    goal: bool = False  # A player who keeps goal, or a close-by landmark that is a goal.
    kicked: bool = False
    tackling: bool = False


@record
class BodySense:
    """A `sense_body` message."""

    view_width: int = 120
    stamina: float = 8000.0
    effort: float = 1.0
    capacity: float = 130600.0
    speed: float = 0.0
    speed_direction: float = 0.0  # From the face, cut to whole degrees.
    neck: float = 0.0  # Cut to whole degrees.
    # Counts of the commands carried out, which show whether the last one arrived.
    kicks: int = 0
    dashes: int = 0
    turns: int = 0
    says: int = 0
    neck_turns: int = 0
    catches: int = 0
    moves: int = 0
    view_changes: int = 0
    focus_changes: int = 0
    arm_locked: int = 0  # Cycles.
    arm_expires: int = 0
    arm_distance: float = 0.0
    arm_direction: float = 0.0
    points: int = 0
    attention: int = 0  # As in Command.
    attentions: int = 0
    tackle_cycles: int = 0  # Until the player is up again.
    tackles: int = 0
    status: int = 0  # Status bits: collisions and cards.
    foul_cycles: int = 0
    focus_distance: float = 0.0
    focus_direction: float = 0.0


class Speech(NamedTuple):
    """Words said in the last cycle. An opponent's number is UNKNOWN."""

    side: Side
    number: int
    direction: float  # From the listener's body.
    text: str


class Substitution(NamedTuple):
    """A player has a new type. An opponent's is UNKNOWN."""

    side: Side
    number: int
    type_id: int


class TeamSheet(NamedTuple):
    """What our coach, who sees the whole pitch, tells the players about their own team."""

    types: dict[int, int]  # By shirt, for those who are on the pitch. A type may be UNKNOWN.
    keeper: int  # The shirt that may catch the ball, or 0 if none may.
    lifeless: tuple[int, ...] = ()  # The shirts on the pitch whose programs have stopped.


class FullState(NamedTuple):
    """The truth, for a team that the server grants it to. Teammates are the first 11 rows."""

    ball: Mover
    players: Table[PlayerState]

    def seen_by(self, side: Side) -> "FullState":
        """A copy of the server's state in that team's frame."""
        if side is Side.LEFT:
            return FullState(Mover(*self.ball.position, *self.ball.velocity), self.players.copy())
        ours_first = np.roll(np.arange(2 * TEAM_SIZE), TEAM_SIZE)
        return FullState(self.ball, self.players[ours_first]).turned_round()

    def turned_round(self) -> "FullState":
        """A copy in which the pitch is turned by 180 degrees."""
        players = self.players.copy()
        for column in ("x", "y", "vx", "vy", "point_x", "point_y"):
            players[column] = -players[column]
        players["body"] = players["body"] % 360.0 - 180.0
        return FullState(Mover(*-self.ball.position, *-self.ball.velocity), players)


@dataclass(slots=True)
class Percept:
    """All that reached one player since the last action. It comes once a cycle."""

    cycle: int  # The match clock, which stands still during stoppages.
    body: BodySense  # A table's row, so that a kernel can take it.
    sight: Table[Seen] | None = None  # None between two looks.
    calls: tuple[Call, ...] = ()
    speech: tuple[Speech, ...] = ()
    substitutions: tuple[Substitution, ...] = ()
    full_state: FullState | None = None
    explain: bool = False  # No server sends this: it asks for a Thought with the command.
    team_sheet: TeamSheet | None = None
