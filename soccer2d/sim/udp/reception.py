"""The well-known ports, at which players and coaches ask to join."""

import logging
import re

from soccer2d import Soccer2dError
from soccer2d.logs.recording import Entry
from soccer2d.model.calls import Mode, Side
from soccer2d.model.percepts import Substitution
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import Status, index_of, number_of, side_of
from soccer2d.protocol.hear import format_substitution
from soccer2d.protocol.link import MAX_DATAGRAM, TEAM_NAME, Address, Link
from soccer2d.protocol.params import format_rules
from soccer2d.protocol.sexp import ProtocolError, parse
from soccer2d.sim.senses import as_told_to
from soccer2d.sim.simulator import Simulator
from soccer2d.sim.udp.clients import ILLEGAL, Client, PlayerClient
from soccer2d.sim.udp.coach import CoachClient

VERSION = re.compile(r"1[89](\.\d*)?")  # They differ only in parameters that we do not send.
NO_PLACE = "no_more_player_or_goalie_or_illegal_client_version"

log = logging.getLogger(__name__)


class RefusalError(Exception):
    """Its text is the word in the server's `(error …)`."""


class Reception:
    def __init__(
        self, simulator: Simulator, teams: dict[Side, str], host: str, port: int, coach_port: int
    ) -> None:
        self.simulator = simulator
        self.teams = teams
        self.host = host
        self.players: dict[int, PlayerClient] = {}  # By index; those who are connected now.
        self.coaches: dict[Side, CoachClient] = {}
        self.goalies: dict[int, bool] = {}  # By index; all who ever joined.
        self._addresses: set[Address] = set()
        self.player_door = _listen(host, port)
        try:
            self.coach_door = _listen(host, coach_port)
        except Soccer2dError:
            self.player_door.close()
            raise

    @property
    def clients(self) -> list[Client]:
        return [*self.players.values(), *self.coaches.values()]

    def answer(self, door: Link) -> None:
        """Deal with the requests that are waiting at one of the two doors."""
        admit = self._admit_player if door is self.player_door else self._admit_coach
        for datagram, address in door.receive():
            text = datagram.partition("\0")[0]
            try:
                if address in self._addresses:
                    raise RefusalError("only_init_allowed_on_init_port")
                if len(datagram) > MAX_DATAGRAM:
                    raise ProtocolError("too long")
                self._welcome(admit(parse(text), address), text)
            except RefusalError as refusal:
                door.send(f"(error {refusal})", address)
            except ProtocolError:
                door.send(ILLEGAL, address)

    def dismiss(self, client: Client) -> None:
        """Close a connection. A player's shirt is kept for `reconnect`."""
        self._addresses.discard(client.link.socket.getpeername())
        client.link.close()
        if isinstance(client, PlayerClient):
            self.simulator.game.send_to_bench(client.index)
            del self.players[client.index]
        else:
            del self.coaches[client.side]

    def close(self) -> None:
        for link in (self.player_door, self.coach_door, *(client.link for client in self.clients)):
            link.close()

    def _admit_player(self, request: list[object], address: Address) -> Client:
        match request:
            case ["init", str(name), *options]:
                index, goalie = self._find_place(name, options)
                greeting = f"init {side_of(index).letter} {number_of(index)}"
            case ["reconnect", str(name), str(number)]:
                index = self._find_old_place(name, number)
                goalie, greeting = self.goalies[index], f"reconnect {side_of(index).letter}"
            case ["init" | "reconnect", *_]:
                raise ProtocolError("wrong arguments")
            case ["dispinit", *_]:
                raise RefusalError("monitors_not_supported")
            case _:
                raise RefusalError("unknown_command")
        client = PlayerClient(self._connect(address), self.simulator, self.teams, index)
        self.teams[client.side], self.goalies[index], self.players[index] = name, goalie, client
        self.simulator.add_player(client.side, number_of(index), goalie)
        client.link.send(f"({greeting} {self.simulator.game.mode})")
        return client

    def _find_place(self, name: str, options: list[object]) -> tuple[int, bool]:
        if not TEAM_NAME.fullmatch(name):
            too_long = TEAM_NAME.match(name)
            raise RefusalError("illegal_teamname" + ("_or_too_long_teamname" if too_long else ""))
        _check_version([option for option in options if option != ["goalie"]], NO_PLACE)
        side = next((side for side in Side if self.teams.get(side, name) == name), None)
        if side is None:
            raise RefusalError("no_more_team")
        team = [goalie for index, goalie in self.goalies.items() if side_of(index) is side]
        goalie = ["goalie"] in options
        if len(team) == TEAM_SIZE or (goalie and any(team)):
            raise RefusalError(NO_PLACE)
        return index_of(side, len(team) + 1), goalie

    def _find_old_place(self, name: str, number: str) -> int:
        game = self.simulator.game
        if game.mode.what is Mode.PLAY_ON:
            raise RefusalError("cannot_reconnect_while_playon")
        for index in self.goalies.keys() - self.players.keys():
            if self.teams[side_of(index)] == name and str(number_of(index)) == number:
                if game.players[index].status & Status.RED_CARD:
                    raise RefusalError("red_carded_player")
                return index
        raise RefusalError("no_such_team_or_player")

    def _admit_coach(self, request: list[object], address: Address) -> Client:
        match request:
            case ["init", str(name), *options]:
                _check_version(
                    [o for o in options if isinstance(o, list)], "illegal_client_version"
                )
            case _:
                raise ProtocolError("not a coach's init")
        side = next((side for side in Side if self.teams.get(side) == name), None)
        if side is None or side in self.coaches:
            raise RefusalError("already_have_coach" if side else "no_such_team")
        self.coaches[side] = CoachClient(self._connect(address), self.simulator, self.teams, side)
        self.coaches[side].link.send(f"(init {side.letter} ok)")
        return self.coaches[side]

    def _connect(self, address: Address) -> Link:
        link = Link((self.host, 0))
        try:
            link.socket.connect(address)
        except OSError:
            link.close()
            raise RefusalError("connection_failed") from None
        self._addresses.add(address)
        return link

    def _welcome(self, client: Client, request: str) -> None:
        game = self.simulator.game
        if recording := self.simulator.recording:
            recording.entries.append(Entry(game.moment, client.who, request))
        for message in format_rules(game.rules):
            client.link.send(message)
        for index, player in enumerate(game.players):
            if player.type_id:
                change = Substitution(side_of(index), number_of(index), player.type_id)
                client.link.send(format_substitution(as_told_to(client.side, change)))
        if isinstance(client, PlayerClient):
            client.link.send("(ok synch_see)")


def _check_version(options: list[object], refusal: str) -> None:
    match options:
        case [["version", str(version)]] if VERSION.fullmatch(version):
            return
        case [] | [["version", str()]]:
            log.warning("Refused a client: only protocols 18 and 19 are spoken here.")
            raise RefusalError(refusal)
    raise ProtocolError("unknown options")


def _listen(host: str, port: int) -> Link:
    try:
        return Link((host, port))
    except (OSError, OverflowError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Soccer2dError(f"Cannot listen on {host}:{port} ({reason}).") from None
