"""A match as the server logs it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from soccer2d.model.calls import Call, Side
from soccer2d.model.commands import Command
from soccer2d.model.geometry import Mover
from soccer2d.model.rules import Rules
from soccer2d.model.state import PlayerState
from soccer2d.model.table import Table
from soccer2d.model.thought import Thought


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


Trace = dict[int, list[Thought]]  # By the player's row.


@dataclass
class Recording:
    """The frames of an .rcg file and the entries of an .rcl file."""

    rules: Rules
    teams: dict[Side, str]
    frames: list[Frame] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    trace: Trace = field(default_factory=dict)
    closing_score: Score | None = None  # A log may give it after its last frame.
    cut: bool = False  # The log stops in mid-record.

    @property
    def names(self) -> tuple[str, str]:
        """The left team's and the right's. As on the server, an absent team is `null`."""
        return self.teams.get(Side.LEFT, "null"), self.teams.get(Side.RIGHT, "null")

    @property
    def score(self) -> Score:
        return self.closing_score or (self.frames[-1].score if self.frames else Score())

    @property
    def last_cycle(self) -> int:
        last = self.frames[-1:] or self.entries[-1:]
        return last[0].moment.cycle if last else 0
