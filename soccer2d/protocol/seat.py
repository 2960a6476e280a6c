"""One player's connection: when it is time to act, and what to do about lost datagrams.

Until a loss has shown itself, a player sends nothing but one datagram a cycle. From then on, the
player asks again for a `sense_body` that does not come, and sends each command twice. The server
carries out only the first copy.
"""

import dataclasses
import math

from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.rules import ServerParams
from soccer2d.protocol.commands import format_command
from soccer2d.protocol.inbox import Inbox, cycle_of
from soccer2d.protocol.joining import Admission
from soccer2d.protocol.lost_calls import LostCalls
from soccer2d.protocol.team_sheet import UNDERSTAND_COACH

SEE_WAIT = 0.025  # Seconds. A `see` or a `(think)` that has not come by then is not coming.
BODY_WAIT = 0.015  # Seconds by which a `sense_body` may be late, in real time.
ASKING_INTERVAL = 0.025  # Seconds.
MOST_ASKS = 3  # For one `sense_body`.
RAISE_ARM = "(pointto 50 0)"  # It tells the coach that the player's program is alive.
ARM_RENEWAL = 12  # Cycles left, of the 20 after which the server lowers an arm.
NEVER = math.inf


@dataclasses.dataclass
class Network:
    """What the players of one process know about the way to the server."""

    is_lossy: bool = False
    is_shared: bool = True  # By the whole team, so that no player can stop without the others.


class Seat:
    """Give it each message with `read`. When it `is_due`, `take` the percept and `answer` it."""

    def __init__(
        self, admission: Admission, team_name: str, server: ServerParams, network: Network
    ) -> None:
        self.link, self.inbox = admission.link, Inbox(team_name, admission.greeting)
        self._network, self._is_synch = network, server.synch_mode
        self._step = server.simulator_step / 1000  # Seconds.
        self._lost_calls = LostCalls(server, self.inbox.side)
        self._cycle_start = 0.0
        self._act_at = NEVER  # When to stop waiting for the rest of this cycle's messages.
        self._ask_at = NEVER  # When to ask for the next `sense_body`.
        self._asks = 0  # In this cycle.
        self._replies_due = 0  # To such requests. They may repeat a cycle that we have had.
        self._arm_is_sinking = False
        self.link.send(UNDERSTAND_COACH)

    def fileno(self) -> int:
        """Return the socket's descriptor, for `select`."""
        return self.link.fileno()

    @property
    def wakes_at(self) -> float:
        """When there is something to do even if no message comes, by `time.monotonic`."""
        return self._act_at if self._act_at < self._ask_at else self._ask_at

    def read(self, message: str, now: float) -> None:
        """Take in one message. Raises ValueError or LookupError if it is malformed."""
        inbox = self.inbox
        if message.startswith("(sense_body"):
            self._read_body(message, now)
        elif message == "(think)" and inbox.body is None and self._network.is_lossy:
            self._ask_at = now
        elif message.endswith("(unsupported_clang))"):
            self.link.send(UNDERSTAND_COACH)
        else:
            inbox.read(message)

    def is_due(self, now: float) -> bool:
        """Return whether it is time to act. If a `sense_body` is overdue, ask for it."""
        if now >= self._ask_at:
            self._ask_for_body(now)
        if self.inbox.thinking:
            self._is_synch = True  # Even if the message that says so was lost.
            return True
        if self._is_synch:
            return now >= self._act_at
        return now >= self._act_at or (self._act_at < NEVER and self.inbox.sight is not None)

    def take(self) -> Percept | None:
        """Return this cycle's percept, with any call that was lost, or None if there is none."""
        if percept := self.inbox.take():
            self._lost_calls.complete(percept, self.inbox.score)
            if self._lost_calls.needs_score:
                self.link.send("(score)")
            if not self._network.is_shared:
                self._arm_is_sinking = percept.body.arm_expires <= ARM_RENEWAL
        return percept

    def answer(self, command: Command | None, now: float) -> None:
        """Send the command. On a lossy network in synch mode, `finish` must follow."""
        text = format_command(command) if command else ""
        if self._arm_is_sinking:
            text, self._arm_is_sinking = text + RAISE_ARM, False
        self.inbox.thinking, self._act_at = False, NEVER
        if not self._network.is_lossy:
            if text or self._is_synch:
                self.link.send(f"{text}(done)" if self._is_synch else text)
            return
        if text:
            self.link.send(text)
            if not (command and command.change_focus):  # That would be carried out twice.
                self.link.send(text)
        next_cycle = self._cycle_start + self._step + BODY_WAIT
        self._ask_at, self._asks = now + ASKING_INTERVAL if self._is_synch else next_cycle, 0

    def finish(self) -> None:
        """Send `(done)` on its own. A copy of a command after it could count for the next cycle."""
        if self._is_synch and self._network.is_lossy:
            self.link.send("(done)")
            self.link.send("(done)")

    def _read_body(self, message: str, now: float) -> None:
        inbox, last_cycle = self.inbox, self.inbox.cycle
        if self._replies_due and cycle_of(message) == last_cycle:
            self._replies_due -= 1
            if self._is_synch and inbox.body is None:  # The server may still wait for us.
                self.link.send("(done)")
            return
        inbox.read(message)
        if inbox.cycle > last_cycle + 1 > 1:
            self._network.is_lossy = True
        was_asked_for = self._asks and not self._is_synch
        self._cycle_start = min(now, self._cycle_start + self._step) if was_asked_for else now
        if self._asks >= MOST_ASKS:  # The server has been slow, so its beat has changed.
            self._cycle_start = now
        self._ask_at, self._asks, self._replies_due = NEVER, 0, min(1, self._replies_due)
        if self._network.is_lossy or not self._is_synch:
            self._act_at = min(self._act_at, self._cycle_start + SEE_WAIT)

    def _ask_for_body(self, now: float) -> None:
        self.link.send("(sense_body)")
        self._asks, self._replies_due = self._asks + 1, self._replies_due + 1
        self._ask_at = now + ASKING_INTERVAL if self._asks < MOST_ASKS else NEVER
