"""A match as the server logs it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from soccer2d.model.calls import Call, Side
from soccer2d.model.commands import Command
from soccer2d.model.geometry import Mover
from soccer2d.model.rules import Rules
from soccer2d.model.state import PlayerState
from soccer2d.model.table import Table


class Moment(NamedTuple):
    """A time in a match. While the clock is stopped, `stopped` counts the steps."""

    cycle: int
    stopped: int


class Score(NamedTuple):
    """Each pair is left, right."""

    goals: tuple[int, int] = (0, 0)
    penalties_scored: tuple[int, int] = (0, 0)
    penalties_missed: tuple[int, int] = (0, 0)


class Frame(NamedTuple):
    """The whole pitch after one step."""

    moment: Moment
    mode: Call
    score: Score
    ball: Mover
    players: Table[PlayerState]


class Sender(NamedTuple):
    """A client of the server."""

    side: Side
    number: int | None  # None for the coach.


class Entry(NamedTuple):
    """One line of the command log: what a client sent, or what the referee said."""

    moment: Moment
    sender: Sender | None  # None for the server itself.
    message: Command | str


@dataclass
class Recording:
    """The frames of an .rcg file and the entries of an .rcl file."""

    rules: Rules
    teams: dict[Side, str]
    frames: list[Frame] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
