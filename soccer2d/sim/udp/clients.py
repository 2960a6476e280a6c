"""The server's end of each connection: what it sends, and what it makes of each datagram."""

from typing import Any

from soccer2d.logs.recording import Entry, Sender
from soccer2d.model.calls import Call, Event, Side
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.state import NOBODY, Status, number_of, side_of
from soccer2d.model.table import snapshot
from soccer2d.protocol.commands import parse_commands
from soccer2d.protocol.full_state import format_full_state
from soccer2d.protocol.hear import format_speech, format_substitution
from soccer2d.protocol.link import MAX_DATAGRAM, Link
from soccer2d.protocol.see import format_see
from soccer2d.protocol.sense_body import format_sense_body
from soccer2d.protocol.sexp import ProtocolError
from soccer2d.sim.senses import as_told_to
from soccer2d.sim.simulator import Simulator

ILLEGAL = "(error illegal_command_form)"


class Client:
    """A player or a coach. Each has a separate port."""

    def __init__(self, link: Link, simulator: Simulator, teams: dict[Side, str], who: Sender):
        self.link = link
        self.simulator = simulator
        self.game = simulator.game
        self.teams = teams
        self.who = who
        self.side = who.side
        self.thinking = False  # The server is waiting for this client's `(done)`.
        self.has_answered = False  # It has sent a `(done)` before, so it knows synch mode.
        self.gone = False

    def fileno(self) -> int:
        return self.link.fileno()

    def receive(self) -> None:
        for datagram, _ in self.link.receive():
            if len(datagram) > MAX_DATAGRAM:
                self.link.send(ILLEGAL)
                continue
            text, terminated, _ = datagram.partition("\0")
            if not terminated:
                self.link.send("(warning message_not_null_terminated)")
            if recording := self.simulator.recording:
                recording.entries.append(Entry(self.game.moment, self.who, text))
            try:
                self.obey(text)
            except ProtocolError:
                self.link.send(ILLEGAL)
        self.gone = self.gone or self.link.peer_gone

    def obey(self, text: str) -> None:
        """Carry out one datagram. Raises ProtocolError where it stops making sense."""
        raise NotImplementedError

    def tell_news(self) -> None:
        """The referee's calls and the substitutions of the last step."""
        for change in self.simulator.changes:
            self.link.send(format_substitution(as_told_to(self.side, change)))
        for moment, call in self.simulator.calls:
            self.link.send(f"(hear {moment.cycle} referee {call})")


class PlayerClient(Client):
    def __init__(self, link: Link, simulator: Simulator, teams: dict[Side, str], index: int):
        super().__init__(link, simulator, teams, Sender(side_of(index), number_of(index)))
        self.index = index
        self.reads_coach_language = False
        self._last_body = ""
        self._said: str | None = None

    def obey(self, text: str) -> None:
        if not text.strip():
            raise ProtocolError("the datagram is empty")
        for command in parse_commands(text, self.side, self.teams):
            if not self.game.players[self.index].status & Status.PRESENT:
                return
            if not isinstance(command, Command):
                self._serve(command)
                continue
            if command.say and len(command.say) <= self.game.server.say_msg_size:
                self._said = self._said or command.say
            if complaint := self.simulator.command(self.index, command):
                self.link.send(complaint)

    def tell(self, percept: Percept) -> None:
        """One cycle's senses, in the server's order."""
        cycle, body, send = percept.cycle, snapshot(percept.body), self.link.send
        self._last_body = format_sense_body(cycle, body, self.side)
        send(self._last_body)
        if percept.full_state:
            truth, mode = self.simulator.senses.true_state(), self.game.mode
            if self.game.holder != NOBODY:
                mode = Call(Event.GOALIE_CATCH_BALL, side_of(self.game.holder))
            send(format_full_state(cycle, truth, mode, self._score(), body))
        if self._said:
            send(f'(hear {cycle} self "{self._said}")')
            self._said = None
        for speech in percept.speech:
            send(format_speech(cycle, speech))
        if percept.sight is not None:
            send(format_see(cycle, percept.sight, self.side, self.teams))

    def _serve(self, request: list[Any]) -> None:
        send, player = self.link.send, self.game.players[self.index]
        match request:
            case ["done"]:
                self.thinking, self.has_answered = False, True
            case ["bye"]:
                self.gone = True
            case ["score"]:
                send("(score {} {} {})".format(self.game.moment.cycle, *self._score()))
            case ["sense_body"] if self._last_body:
                send(self._last_body)
            case ["synch_see"]:
                send("(ok synch_see)")
            case ["gaussian_see"]:
                player.gaussian_see = self.simulator.senses.needs_normal_luck = True
                send("(ok gaussian_see)")
            case ["compression", _]:
                send("(warning compression_unsupported)")
            case ["clang", [_, oldest, newest]]:
                self.reads_coach_language = True
                send(f"(ok clang (ver {oldest[:4]} {newest[:4]}))")
            case ["ear", on, teammates, opponents]:
                player.hears_teammates = on if teammates else player.hears_teammates
                player.hears_opponents = on if opponents else player.hears_opponents
            case _:
                raise ProtocolError("not a request")

    def _score(self) -> tuple[int, int]:
        left, right = self.game.score.goals
        return (left, right) if self.side is Side.LEFT else (right, left)
