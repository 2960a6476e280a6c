"""What the referee can say."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple


class Side(IntEnum):
    """A team, whose value is the sign of the x that it attacks."""

    LEFT = 1
    RIGHT = -1

    @property
    def other(self) -> "Side":
        """The opposing team."""
        return Side(-self)

    @property
    def letter(self) -> str:
        """The server's name for the side."""
        return "l" if self is Side.LEFT else "r"


# Players see every match as if they played on the left.
OURS, THEIRS = Side.LEFT, Side.RIGHT


class Mode(StrEnum):
    """A play mode: it lasts until the next one."""

    BEFORE_KICK_OFF = auto()
    PLAY_ON = auto()
    DROP_BALL = auto()
    TIME_OVER = auto()
    GOAL = auto()  # The side is the scorer's.
    # Restarts: the side is the taker's.
    KICK_OFF = auto()
    KICK_IN = auto()
    CORNER_KICK = auto()
    GOAL_KICK = auto()
    FREE_KICK = auto()
    INDIRECT_FREE_KICK = auto()
    # Offences: the side is the offender's.
    OFFSIDE = auto()
    FOUL_CHARGE = auto()
    FOUL_PUSH = auto()
    BACK_PASS = auto()
    FREE_KICK_FAULT = auto()
    CATCH_FAULT = auto()
    ILLEGAL_DEFENSE = auto()
    # The shoot-out: the side is the taker's.
    PENALTY_SETUP = auto()
    PENALTY_READY = auto()
    PENALTY_TAKEN = auto()
    PENALTY_SCORE = auto()
    PENALTY_MISS = auto()


class Event(StrEnum):
    """Something that the referee announces without changing the play mode."""

    GOALIE_CATCH_BALL = auto()
    HALF_TIME = auto()
    TIME_EXTENDED = auto()
    TIME_UP = auto()
    TIME_UP_WITHOUT_A_TEAM = auto()
    YELLOW_CARD = auto()
    RED_CARD = auto()
    FOUL = auto()
    PENALTY_ONFIELD = auto()  # The side is that of the goal which the shoot-out uses.
    PENALTY_FOUL = auto()
    PENALTY_WINNER = auto()
    PENALTY_DRAW = auto()
    # Only a trainer or a human referee calls these, and a log then has them as play modes.
    PAUSE = auto()
    HUMAN_JUDGE = auto()
    FIRST_HALF_OVER = auto()
    PENALTY_KICK = auto()
    FOUL_MULTIPLE_ATTACK = auto()
    FOUL_BALLOUT = auto()


PLAY_ON = Mode.PLAY_ON  # For the tests of every cycle: Python finds a member of an Enum slowly.
RESTARTS = frozenset(
    {
        Mode.KICK_OFF,
        Mode.KICK_IN,
        Mode.CORNER_KICK,
        Mode.GOAL_KICK,
        Mode.FREE_KICK,
        Mode.INDIRECT_FREE_KICK,
    }
)
OFFENCES = frozenset(
    {
        Mode.OFFSIDE,
        Mode.FOUL_CHARGE,
        Mode.FOUL_PUSH,
        Mode.BACK_PASS,
        Mode.FREE_KICK_FAULT,
        Mode.CATCH_FAULT,
        Mode.ILLEGAL_DEFENSE,
    }
)
SHOOT_OUT = frozenset(mode for mode in Mode if mode.startswith("penalty_"))
LINE_UPS = frozenset({Mode.BEFORE_KICK_OFF, Mode.GOAL})  # When a player may `move`.
CLOCK_STOPPED = OFFENCES | LINE_UPS | {Mode.TIME_OVER}


class Call(NamedTuple):
    """One announcement. `number` is a goal's new total, or the shirt that gets a card.

    >>> str(Call(Mode.GOAL, Side.RIGHT, 2))
    'goal_r_2'
    """

    what: Mode | Event
    side: Side | None = None
    number: int | None = None

    def __str__(self) -> str:
        parts = (self.what, self.side and self.side.letter, self.number)
        return "_".join(str(part) for part in parts if part is not None)

    def seen_by(self, side: Side) -> "Call":
        """The call in a team's own frame, where it is OURS; or back again."""
        return self._replace(side=Side(self.side * side)) if self.side else self
