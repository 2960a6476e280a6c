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
from soccer2d.model.percepts import Percept
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.team import Team
from soccer2d.protocol.coach import Coach
from soccer2d.protocol.joining import Admission, has_all_rules, join, join_alone
from soccer2d.protocol.link import check_team_name
from soccer2d.protocol.params import RULE_MESSAGES, parse_rules
from soccer2d.protocol.seat import Network, Seat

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


def play(
    team: Team,
    host: str = "localhost",
    port: int = 6000,
    name: str | None = None,
    watch: Callable[[Outcome], None] = lambda outcome: None,
    only: int | None = None,
) -> Outcome:
    """Join the server, keeper first, and play until time is over. `watch` is told each cycle.

    With `only`, just one player joins, and gets the next free shirt. The coach comes with 11.
    """
    name = team.name if name is None else name
    check_team_name(name)
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(team.close)
        team.prepare()
        admissions = []
        for number in [only] if only else range(1, TEAM_SIZE + 1):
            admission = (
                join_alone(host, port, name) if only else join(host, port, name, number == 1)
            )
            cleanup.callback(admission.leave)
            admissions.append(admission)
        return play_admitted(team, admissions, name, watch, with_coach=True)


def play_admitted(
    team: Team,
    admissions: list[Admission],
    name: str,
    watch: Callable[[Outcome], None],
    with_coach: bool,
) -> Outcome:
    """Play from places that have been taken, with a team that is prepared, until time is over."""
    welcomes = (message for admission in admissions for message in admission.welcome)
    rules = parse_rules(dict.fromkeys(one for one in welcomes if one.startswith(RULE_MESSAGES)))
    is_lossy = not all(has_all_rules(admission.welcome) for admission in admissions)
    network = Network(is_lossy, is_shared=len(admissions) == TEAM_SIZE)
    seats = [Seat(admission, name, rules.server, network) for admission in admissions]
    client = _Client(CheckedTeam(team), seats)
    for seat, admission in zip(seats, admissions, strict=True):
        for message in admission.welcome:
            client.read(seat, message)
    types = client.team.start(rules)
    with contextlib.ExitStack() as cleanup:
        if with_coach and seats[-1].inbox.number == TEAM_SIZE:
            door = (client.host, rules.server.olcoach_port)
            client.coach = Coach(door, name, lambda _: types, expects_arms=not network.is_shared)
            cleanup.callback(client.coach.close)
        return client.run(watch)


class _Client:
    def __init__(self, team: Team, seats: list[Seat]) -> None:
        self.team, self.seats = team, seats
        self.coach: Coach | None = None
        self.host: str = seats[0].link.socket.getpeername()[0]
        self.outcome = Outcome(seats[0].inbox.side)
        self.last_heard = time.monotonic()
        self.unreadable: set[str] = set()
        self.last_to_think: Seat | None = None  # A server in synch mode asks in a fixed order.

    def run(self, watch: Callable[[Outcome], None]) -> Outcome:
        self.last_heard = time.monotonic()
        while not (self.outcome.over or all(seat.inbox.is_sent_off for seat in self.seats)):
            self._listen()
            now = time.monotonic()
            if due := [seat for seat in self.seats if seat.is_due(now)]:
                self._act(due)
                if self.coach:
                    self.coach.tend()
                watch(self.outcome)
        self.outcome.errors = [error for seat in self.seats for error in seat.inbox.errors]
        return self.outcome

    def read(self, seat: Seat, message: str) -> None:
        try:
            seat.read(message, self.last_heard)
        except (ValueError, LookupError, TypeError):
            if message[:8] not in self.unreadable:  # Once for each kind of message.
                self.unreadable.add(message[:8])
                log.warning("Ignoring a message that cannot be read: %r", message[:100])

    def _listen(self) -> None:
        """Wait for messages or for a deadline, then drain the sockets so as never to lag."""
        until = min(self.last_heard + SILENCE_LIMIT, *(seat.wakes_at for seat in self.seats))
        ready = select.select(self.seats, [], [], max(0.0, until - time.monotonic()))[0]
        if ready and (last := self.last_to_think):
            # The whole team decides at once, which costs far less than one player at a time.
            until = time.monotonic() + THINK_WAIT
            while not last.inbox.thinking and (wait := until - time.monotonic()) > 0:
                self._drain(select.select([last], [], [], wait)[0])
            ready = self.seats
        self._drain(ready)
        if time.monotonic() >= self.last_heard + SILENCE_LIMIT:
            raise Soccer2dError(
                f"The server at {self.host} went silent at cycle {self.outcome.cycle}."
            )

    def _drain(self, seats: list[Seat]) -> None:
        for seat in seats:
            for message, _ in seat.link.receive():
                self.last_heard = time.monotonic()
                self.read(seat, message.rstrip("\0"))

    def _act(self, seats: list[Seat]) -> None:
        self.last_to_think = seats[-1] if seats[-1].inbox.thinking else None
        percepts: list[Percept | None] = [None] * TEAM_SIZE
        for seat in seats:
            percepts[seat.inbox.number - 1] = seat.take()
        commands = self.team.step(percepts) if any(percepts) else [None] * TEAM_SIZE
        now = time.monotonic()
        for seat in seats:
            seat.answer(commands[seat.inbox.number - 1], now)
        for seat in seats:
            seat.finish()
        for percept in filter(None, percepts):
            self._follow(percept)

    def _follow(self, percept: Percept) -> None:
        self.outcome.cycle = percept.cycle
        for call in percept.calls:
            if call.what is Mode.TIME_OVER:
                self.outcome.over = True
            elif call.what is Mode.GOAL and call.number and call.side is OURS:
                self.outcome.goals_for = call.number
            elif call.what is Mode.GOAL and call.number:
                self.outcome.goals_against = call.number
