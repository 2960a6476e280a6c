"""A match as the server logs it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from soccer2d.model.calls import Call, Side
from soccer2d.model.commands import Command
from soccer2d.model.geometry import Mover
from soccer2d.model.rules import Rules
from soccer2d.model.state import PlayerState
from soccer2d.model.table import Table
from soccer2d.model.thought import Thought

COMMAND_PARTS = [part.name for part in fields(Command)]
ENTRY_SIZE = 2 + len(COMMAND_PARTS)  # Values, with the moment and the sender.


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


@dataclass(repr=False)
class CommandLog:
    """The entries of a match, which can be read like a list.

    Their values are kept in one flat list. A match has 130,000 entries, and if each were an
    object, Python would search them all for garbage again and again.
    """

    _values: list[Any] = field(default_factory=list)

    def append(self, entry: tuple[Moment, Sender | None, Command | str]) -> None:
        """Add an entry at the end."""
        moment, sender, message = entry
        if isinstance(message, str):
            self._values += moment, sender, *[message] * len(COMMAND_PARTS)
        else:
            self.add_commands(moment, [(sender, message)])

    def add_commands(self, moment: Moment, sent: Iterable[tuple[Sender | None, Command]]) -> None:
        """Add an entry for each of a cycle's commands, which is quicker than one at a time."""
        values = self._values
        for sender, one in sent:  # These are COMMAND_PARTS. `attrgetter` would be slower.
            values += moment, sender, one.body, one.turn_neck, one.view, one.say, one.attention
            values += one.change_focus, one.point, one.thought, one.gaussian_see

    def __len__(self) -> int:
        return len(self._values) // ENTRY_SIZE

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Entry:
        start = range(0, len(self._values), ENTRY_SIZE)[index]
        moment, sender, *parts = self._values[start : start + ENTRY_SIZE]
        return Entry(moment, sender, parts[0] if isinstance(parts[0], str) else Command(*parts))


Trace = dict[int, list[Thought]]  # By the player's row.


@dataclass
class Recording:
    """The frames of an .rcg file and the entries of an .rcl file."""

    rules: Rules
    teams: dict[Side, str]
    frames: list[Frame] = field(default_factory=list)
    entries: CommandLog = field(default_factory=CommandLog)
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
        records = self.frames or self.entries
        return records[-1].moment.cycle if records else 0
