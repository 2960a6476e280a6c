"""Gathers one player's messages into percepts."""

import logging
import re

from soccer2d.model.calls import OURS, Call, Event, Side
from soccer2d.model.percepts import (
    BodySense,
    FullState,
    Percept,
    Seen,
    Speech,
    Substitution,
    TeamSheet,
)
from soccer2d.model.table import Table, row_of
from soccer2d.protocol.full_state import parse_full_state
from soccer2d.protocol.hear import SIDES, parse_call, parse_hear, parse_substitution
from soccer2d.protocol.params import RULE_MESSAGES
from soccer2d.protocol.see import parse_see
from soccer2d.protocol.sense_body import parse_sense_body
from soccer2d.protocol.sexp import ProtocolError, parse
from soccer2d.protocol.team_sheet import parse_team_sheet

CYCLE = re.compile(r"\d+")  # The first number in a message.

log = logging.getLogger(__name__)


class Inbox:
    """Give it every message with `read`. When it is time to act, `take` the percept."""

    def __init__(self, team_name: str, greeting: str) -> None:
        """`greeting` is the server's answer to `init`."""
        _, side, number, mode = parse(greeting)
        self.team_name = team_name
        self.side: Side = SIDES[side]
        self.number = int(number)
        self.rule_messages: list[str] = []
        self.errors: list[str] = []
        self.thinking = False  # A server in synch mode is waiting for `(done)`.
        self.cycle = 0
        self.score: tuple[int, int] | None = None  # Ours first, as the server last gave it.
        self.is_sent_off = False
        self.body: BodySense | None = None
        self.sight: Table[Seen] | None = None
        self._full_state: FullState | None = None
        self._calls = [parse_call(mode).seen_by(self.side)]
        self._speech: list[Speech] = []
        self._substitutions: list[Substitution] = []
        self._team_sheet: TeamSheet | None = None
        self._early_sight = -1  # The cycle of a `see` that came before its `sense_body`.

    def read(self, message: str) -> None:
        """Take in one message. Raises ValueError or LookupError if it is malformed."""
        kind = message[1:20].partition(" ")[0]
        if kind == "sense_body":
            cycle, body = parse_sense_body(message, self.side)
            self.cycle, self.body = cycle, row_of(body)
            if self._early_sight != self.cycle:
                self.sight = self._full_state = None  # If we missed a cycle, its sight is stale.
            self._early_sight = -1
        elif kind == "see":
            self.sight = parse_see(message, self.side, self.team_name)
            if self.body is None and cycle_of(message) > self.cycle:
                self._early_sight = cycle_of(message)
        elif kind == "think)":
            self.thinking = True
        elif kind == "hear":
            heard = parse_hear(message, self.side)
            if isinstance(heard, Call):
                self._calls.append(heard)
                self.is_sent_off = self.is_sent_off or heard == (Event.RED_CARD, OURS, self.number)
            elif heard:
                self._speech.append(heard)
            elif "online_coach" in message:
                self._team_sheet = parse_team_sheet(message) or self._team_sheet
        elif kind == "fullstate":
            self._full_state = parse_full_state(message).seen_by(self.side)
        elif kind == "change_player_type":
            self._substitutions += filter(None, [parse_substitution(message)])
        elif message.startswith(RULE_MESSAGES):
            self.rule_messages.append(message)
        elif kind == "error":
            if message not in self.errors:
                log.warning("The server answered player %d with %s", self.number, message)
            self.errors.append(message)
        elif kind == "score":
            _, _, ours, theirs = parse(message)
            self.score = int(ours), int(theirs)
        elif kind not in ("ok", "warning"):
            raise ProtocolError("unknown message")

    def take(self) -> Percept | None:
        """All that came since the last percept, or None if no new cycle has begun."""
        if self.body is None:
            return None
        percept = Percept(
            self.cycle,
            self.body,
            self.sight,
            tuple(self._calls),
            tuple(self._speech),
            tuple(self._substitutions),
            self._full_state,
            team_sheet=self._team_sheet,
        )
        self.body = self.sight = self._full_state = self._team_sheet = None
        self._calls, self._speech, self._substitutions = [], [], []
        return percept


def cycle_of(message: str) -> int:
    """Return the cycle in which a `see` or a `sense_body` was sent."""
    if not (found := CYCLE.search(message)):
        raise ProtocolError("a cycle was expected")
    return int(found[0])
