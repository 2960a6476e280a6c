"""Plays a team on a server over UDP, in real time or in synch mode."""

import contextlib
import logging
import select
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from soccer2d import Soccer2dError
from soccer2d.model.calls import OURS, Mode, Side
from soccer2d.model.checked_team import CheckedTeam
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.model.team import Team
from soccer2d.protocol.coach import Coach
from soccer2d.protocol.commands import format_command
from soccer2d.protocol.inbox import Inbox
from soccer2d.protocol.link import Link, check_team_name, join
from soccer2d.protocol.params import parse_rules

SEE_WAIT = 0.025  # Seconds. In real time, a `see` that has not come by then is not coming.
THINK_WAIT = 0.005  # Seconds for the rest of a cycle's messages, in synch mode.
SILENCE_LIMIT = 5.0  # Seconds. A live server speaks at least every 1.25 s.

log = logging.getLogger(__name__)


@dataclass
class Outcome:
    """How a match is going, as the players hear it."""

    side: Side
    cycle: int = 0
    goals_for: int = 0
    goals_against: int = 0
    over: bool = False
    errors: list[str] = field(default_factory=list)  # The server's `(error …)` replies.


@dataclass
class Seat:
    """One player's connection."""

    link: Link
    inbox: Inbox
    deadline: float | None = None  # When to stop waiting for this cycle's `see`.

    def fileno(self) -> int:
        return self.link.fileno()


def play(
    team: Team,
    host: str = "localhost",
    port: int = 6000,
    name: str | None = None,
    watch: Callable[[Outcome], None] = lambda outcome: None,
    only: int | None = None,
) -> Outcome:
    """Join the server, keeper first, and play until time is over. `watch` is told each cycle.

    With `only`, just that one player joins. The server hands out the shirts in order of arrival.
    """
    name = team.name if name is None else name
    check_team_name(name)
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(team.close)
        team.prepare()
        seats = []
        for number in [only] if only else range(1, TEAM_SIZE + 1):
            link, greeting = join(host, port, name, goalie=number == 1)
            cleanup.callback(link.close)
            cleanup.callback(link.send, "(bye)")
            seats.append(Seat(link, Inbox(name, greeting)))
            if (number == 1) != (seats[-1].inbox.number == 1):
                raise Soccer2dError(f"The keeper, number 1, must be the first of {name} to join.")
        coach = cleanup.enter_context(contextlib.closing(Coach(seats[0].link, name)))
        return _Client(CheckedTeam(team), seats, coach, f"{host}:{port}").run(watch)


class _Client:
    def __init__(self, team: Team, seats: list[Seat], coach: Coach, address: str) -> None:
        self.coach = coach
        self.team = team
        self.seats = seats
        self.address = address
        self.rules: Rules | None = None
        self.outcome = Outcome(seats[0].inbox.side)
        self.last_heard = time.monotonic()
        self.unreadable: set[str] = set()
        self.last_to_think: Seat | None = None  # A server in synch mode asks in a fixed order.

    def run(self, watch: Callable[[Outcome], None]) -> Outcome:
        while not self.outcome.over:
            self._listen()
            due = [self._is_due(seat) for seat in self.seats]
            if any(due):
                self._act(due)
                self.coach.tend()
                watch(self.outcome)
        self.outcome.errors = [error for seat in self.seats for error in seat.inbox.errors]
        return self.outcome

    def _listen(self) -> None:
        """Wait for messages or for a deadline, then drain the sockets so as never to lag."""
        deadlines = [seat.deadline for seat in self.seats if seat.deadline]
        wait = min(deadlines, default=self.last_heard + SILENCE_LIMIT) - time.monotonic()
        ready = select.select(self.seats, [], [], max(0.0, wait))[0]
        if ready and (last := self.last_to_think):
            # The whole team decides at once, which costs far less than one player at a time.
            until = time.monotonic() + THINK_WAIT
            while not last.inbox.thinking and (wait := until - time.monotonic()) > 0:
                self._drain(select.select([last], [], [], wait)[0])
            ready = self.seats
        self._drain(ready)
        if time.monotonic() >= self.last_heard + SILENCE_LIMIT:
            raise Soccer2dError(
                f"The server at {self.address} went silent at cycle {self.outcome.cycle}."
            )

    def _drain(self, seats: list[Seat]) -> None:
        for seat in seats:
            for message, _ in seat.link.receive():
                self.last_heard = time.monotonic()
                self._read(seat, message.rstrip("\0"))

    def _read(self, seat: Seat, message: str) -> None:
        try:
            seat.inbox.read(message)
        except (ValueError, LookupError, TypeError):
            if message[:8] not in self.unreadable:  # Once for each kind of message.
                self.unreadable.add(message[:8])
                log.warning("Ignoring a message that cannot be read: %r", message[:100])
        if seat.inbox.body is None:
            return
        if self.rules is None:  # The parameters all come before the first `sense_body`.
            self.rules = parse_rules(seat.inbox.rule_messages)
            types = self.team.start(self.rules)
            # The coach needs all eleven there. After the kick-off a change would cost a substitute.
            if self.seats[-1].inbox.number == TEAM_SIZE and seat.inbox.cycle == 0:
                self.coach.ask_for(types, self.rules.server.olcoach_port)
        if seat.deadline is None and not self.rules.server.synch_mode:
            seat.deadline = self.last_heard + SEE_WAIT

    def _is_due(self, seat: Seat) -> bool:
        if seat.deadline is None:
            return seat.inbox.thinking
        return seat.inbox.sight is not None or time.monotonic() >= seat.deadline

    def _act(self, due: list[bool]) -> None:
        seats = [seat for seat, now in zip(self.seats, due, strict=True) if now]
        self.last_to_think = seats[-1] if seats[-1].inbox.thinking else None
        percepts: list[Percept | None] = [None] * TEAM_SIZE
        for seat in seats:
            percepts[seat.inbox.number - 1] = seat.inbox.take()
        commands = self.team.step(percepts) if any(percepts) else [None] * TEAM_SIZE
        for seat in seats:
            self._answer(seat, commands[seat.inbox.number - 1])
        for percept in filter(None, percepts):
            self._follow(percept)

    def _answer(self, seat: Seat, command: Command | None) -> None:
        text = format_command(command) if command else ""
        if seat.inbox.thinking:
            text += "(done)"
        if text:
            seat.link.send(text)
        seat.inbox.thinking, seat.deadline = False, None

    def _follow(self, percept: Percept) -> None:
        self.outcome.cycle = percept.cycle
        for call in percept.calls:
            if call.what is Mode.TIME_OVER:
                self.outcome.over = True
            elif call.what is Mode.GOAL and call.number and call.side is OURS:
                self.outcome.goals_for = call.number
            elif call.what is Mode.GOAL and call.number:
                self.outcome.goals_against = call.number
