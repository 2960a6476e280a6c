"""A team's online coach, who chooses the player types and tells the team who is on the pitch.

rcssserver often leaves a player standing on the pitch after their program has ended. So a player
who has a process of their own keeps an arm raised, and the coach notices when the arm drops.
Every request is repeated until its effect shows, since any datagram may be lost.
"""

import contextlib
import logging
import math
import re
import select
import time
from collections import Counter
from collections.abc import Callable

from soccer2d import Soccer2dError
from soccer2d.model.calls import Mode
from soccer2d.model.percepts import UNKNOWN, TeamSheet
from soccer2d.model.rules import Rules
from soccer2d.protocol.hear import parse_call
from soccer2d.protocol.joining import link_to
from soccer2d.protocol.link import PROTOCOL_VERSION, Address
from soccer2d.protocol.params import RULE_MESSAGES, parse_rules
from soccer2d.protocol.sexp import ProtocolError
from soccer2d.protocol.team_sheet import format_team_sheet

LOOK_INTERVAL = 0.2  # Seconds.
REPEAT_INTERVAL = 1.0  # Seconds between two readings of the same sheet, while play is stopped.
LIFELESS_AFTER = 3  # Looks in a row, at a player whose arm is down.
NUMBERS_WITH_ARM = 7  # In a look: a place, a velocity, the body, the neck and the arm.
MOST_KNOCKS = 20
MOST_REQUESTS = 5  # For one player's type.
SILENCE_LIMIT = 5.0  # Seconds.
TYPE_CHANGE = re.compile(r"\((?:ok )?change_player_type (\d+) (\d+)\)")
CALL = re.compile(r"\(hear \d+ referee (\w+)\)")
HARMLESS = ("only_init", "said_too_many", "_while_")  # The request is repeated later.

log = logging.getLogger(__name__)


class Coach:
    """The coach never waits for the server, so that players in the same process miss no cycle."""

    def __init__(
        self,
        door: Address,
        team_name: str,
        choose_types: Callable[[Rules], dict[int, int]],
        expects_arms: bool,
    ) -> None:
        self._door, self._team_name, self._choose_types = door, team_name, choose_types
        self._link = link_to(door[0])
        self._our_player = re.compile(rf'\(p "{re.escape(team_name)}" (\d+)( goalie)?\)([-\d.e ]*)')
        self._expects_arms, self._looks_without_arm = expects_arms, Counter[int]()
        self._is_in, self._knocks, self._complaints = False, 0, set[str]()
        self._rule_messages: list[str] = []
        self._wishes: dict[int, int] | None = None
        self._types: dict[int, int] = {}  # As far as the server has confirmed them.
        self._requests = Counter[int]()
        self._mode = Mode.BEFORE_KICK_OFF
        self._said: TeamSheet | None = None
        self._accepted: TeamSheet | None = None
        self._next_look = self._last_said = -math.inf
        self._last_heard = time.monotonic()

    def tend(self) -> None:
        """Answer what has come, and look at the pitch if that is due. Call this every cycle."""
        now = time.monotonic()
        for message, sender in self._link.receive():
            if sender[0] == self._door[0]:
                self._read(message.rstrip("\0"), sender)
                self._last_heard = time.monotonic()  # To choose the types may have taken long.
        if now < self._next_look:
            return
        self._next_look = now + LOOK_INTERVAL
        if self._is_in:
            self._link.send("(look)")
        elif self._knocks < MOST_KNOCKS:
            self._knocks += 1
            self._link.send(f"(init {self._team_name} (version {PROTOCOL_VERSION}))", self._door)

    def work_alone(self) -> None:
        """Do nothing else until time is over, or until the server has gone."""
        while self._mode is not Mode.TIME_OVER:
            self.tend()
            if time.monotonic() > self._last_heard + SILENCE_LIMIT:
                break
            select.select([self._link], [], [], LOOK_INTERVAL)
        if not self._is_in:
            host, port = self._door
            raise Soccer2dError(f"The coach could not join the server at {host}:{port}.")

    def close(self) -> None:
        """Close the link."""
        self._link.close()

    def _read(self, message: str, sender: Address) -> None:
        if message.startswith(("(error ", "(warning ")):
            if message not in self._complaints and not any(word in message for word in HARMLESS):
                self._complaints.add(message)
                log.warning("The server answered the coach with %s", message)
            return
        if not self._is_in:  # The greeting may be lost, but all else comes from the same port.
            self._is_in, self._next_look = True, -math.inf
            self._link.socket.connect(sender)
        if message.startswith("(ok look "):
            self._review(message)
        elif message.startswith(RULE_MESSAGES):
            self._rule_messages.append(message)
        elif change := TYPE_CHANGE.match(message):
            self._types[int(change[1])] = int(change[2])
        elif message == "(ok say)":
            self._accepted = self._said
        elif call := CALL.match(message):
            with contextlib.suppress(ProtocolError):  # A later server may have other calls.
                what = parse_call(call[1]).what
                self._mode = what if isinstance(what, Mode) else self._mode

    def _review(self, look: str) -> None:
        keeper, shirts = 0, []
        for number, role, numbers in self._our_player.findall(look):
            shirts.append(shirt := int(number))
            keeper = keeper or (shirt if role else 0)
            is_down = self._expects_arms and len(numbers.split()) < NUMBERS_WITH_ARM
            self._looks_without_arm[shirt] = self._looks_without_arm[shirt] + 1 if is_down else 0
        alive = [shirt for shirt in shirts if self._looks_without_arm[shirt] < LIFELESS_AFTER]
        if look.startswith("(ok look 0 "):  # After the kick-off, a change would cost a substitute.
            self._ask_for_types(shirts)
        is_stopped = self._mode is not Mode.PLAY_ON
        if alive and not keeper and is_stopped:
            self._link.send(f"(change_player_type {min(alive)} goalie)")
        types = {shirt: self._types.get(shirt, UNKNOWN) for shirt in shirts}
        sheet = TeamSheet(types, keeper, tuple(shirt for shirt in shirts if shirt not in alive))
        # In open play the server passes on one message in 300 cycles, so that is kept for news.
        now = time.monotonic()
        if sheet != self._accepted or (is_stopped and now > self._last_said + REPEAT_INTERVAL):
            self._said, self._last_said = sheet, now
            self._link.send(f"(say {format_team_sheet(sheet)})")

    def _ask_for_types(self, shirts: list[int]) -> None:
        if self._wishes is None:
            self._wishes = self._choose_types(parse_rules(self._rule_messages))
        for shirt, type_id in self._wishes.items():
            is_wanting = shirt in shirts and self._types.get(shirt) != type_id
            if is_wanting and self._requests[shirt] < MOST_REQUESTS:
                self._requests[shirt] += 1
                self._link.send(f"(change_player_type {shirt} {type_id})")
