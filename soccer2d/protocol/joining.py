"""How a player gets a place on a server, although any datagram may be lost on the way.

This module loads quickly, so that a player can join first and load the team afterwards.
"""

import contextlib
import math
import re
import select
import socket
import time
from collections.abc import Iterator
from typing import NamedTuple

from soccer2d import Soccer2dError
from soccer2d.protocol.link import PROTOCOL_VERSION, Address, Link

JOIN_TRIES = 6
JOIN_WAIT = 0.5  # Seconds for each try.
WELCOME_WAIT = 5.0  # Seconds for the next message, once the server has let the player in.
WELCOME_ENDS = ("(ok synch_see", "(sense_body ")  # The rules all come before either of these.
REJOIN_TRIES = 4
FAREWELLS = 8
FAREWELL_PAUSE = 0.05  # Seconds. The server must have dropped a player who is to come back.
NO_PLACE = "no_more_player"
TYPE_COUNT = re.compile(r"\(player_types (\d+)\)")


class Admission(NamedTuple):
    """A place in a team."""

    link: Link  # To the player's own port.
    greeting: str  # The answer to `init`, which gives the side, the shirt and the play mode.
    welcome: list[str]  # What came after it: the rules, and perhaps the first senses.

    def leave(self) -> None:
        """Tell the server that the player goes, and close the link."""
        self.link.send("(bye)")
        self.link.close()


class RefusedError(Soccer2dError):
    """The server has answered with an error, which is the `reply`."""

    def __init__(self, message: str, reply: str = "") -> None:
        super().__init__(message)
        self.reply = reply


def join(host: str, port: int, team_name: str, goalie: bool) -> Admission:
    """Return the next place in that team. The server hands out the shirts in order of arrival."""
    request = f"(init {team_name} (version {PROTOCOL_VERSION}){' (goalie)' if goalie else ''})"
    link, first = knock(host, port, request, team_name)
    with _closing_on_error(link):
        if first.startswith("(init "):
            return Admission(link, first, _read_until(link, WELCOME_ENDS))
        welcome = [first] if first.startswith("(see ") else [first, *_read_until(link, ("(see ",))]
        return Admission(link, _greeting_from(welcome[-1], team_name), welcome)


def join_alone(host: str, port: int, team_name: str) -> Admission:
    """Return a place for a player who has a process of their own.

    Each asks to keep goal, and joins as an outfield player only if the team has a keeper. So the
    keeper is number 1 in whatever order the processes start.
    """
    try:
        admission = join(host, port, team_name, goalie=True)
    except RefusedError as refusal:
        if NO_PLACE not in refusal.reply:
            raise
        admission = join(host, port, team_name, goalie=False)
    for _ in range(REJOIN_TRIES):
        if has_all_rules(admission.welcome) or "before_kick_off" not in admission.greeting:
            break
        admission = _rejoin(admission, host, port, team_name)
    return admission


def has_all_rules(messages: list[str]) -> bool:
    """Return whether the messages hold both sets of parameters, and every player type."""
    counts = [int(count) for one in messages for count in TYPE_COUNT.findall(one)]
    types = {one for one in messages if one.startswith("(player_type ")}
    has_server = any(one.startswith("(server_param ") for one in messages)
    return has_server and bool(counts) and len(types) >= counts[0]


def knock(host: str, port: int, request: str, team_name: str) -> tuple[Link, str]:
    """Repeat a request until the server lets us in. Return a link to it, and its first message."""
    server = (address_of(host), port)
    link = link_to(server[0])
    with _closing_on_error(link):
        if (answer := _ask(link, server, request)) is None:
            raise Soccer2dError(
                f"No server answers at {host}:{port}: start one there with"
                f" `soccer2d serve --port {port}` or `rcssserver server::port={port}`."
            )
        message, own_port = answer
        if message.startswith("(error "):
            reason = _explain(message, team_name, goalie="(goalie)" in request)
            raise RefusedError(f"The server at {host}:{port} refused us: {reason}.", message)
    link.socket.connect(own_port)
    link.peer_gone = False
    return link, message


def address_of(host: str) -> str:
    """Return the host's IP address."""
    try:
        return socket.gethostbyname(host)
    except (OSError, UnicodeError):
        raise Soccer2dError(f"There is no host called {host!r}.") from None


def link_to(address: str) -> Link:
    """Return a new link that can reach that address. For loopback, it listens nowhere else."""
    return Link(("127.0.0.1" if address.startswith("127.") else "", 0))


def _ask(link: Link, server: Address, request: str) -> tuple[str, Address] | None:
    for _ in range(JOIN_TRIES):
        link.send(request, server)
        for message, sender in _arrivals(link, JOIN_WAIT):
            if "only_init" not in message:  # That answers a repeated request: we are in already.
                return message, sender
    return None


def _read_until(link: Link, ends: tuple[str, ...]) -> list[str]:
    messages = []
    for message, _ in _arrivals(link, WELCOME_WAIT):
        if message == "(think)":  # Or a server in synch mode would take seconds for each cycle.
            link.send("(done)")
        elif "only_init" not in message:
            messages.append(message)
        if message.startswith(ends):
            break
    return messages


def _arrivals(link: Link, seconds: float) -> Iterator[tuple[str, Address]]:
    deadline = time.monotonic() + seconds
    while (wait := deadline - time.monotonic()) > 0 and select.select([link], [], [], wait)[0]:
        for message, sender in link.receive(limit=1):
            yield message.rstrip("\0"), sender


def _greeting_from(see: str, team_name: str) -> str:
    """Return the greeting that was lost. Each shirt of each side waits on a spot of its own."""
    from soccer2d.model.calls import Side  # These are slow to load, and seldom needed.
    from soccer2d.model.percepts import Thing
    from soccer2d.model.pitch import HALF_WIDTH, LANDMARKS, TEAM_SIZE
    from soccer2d.protocol.see import parse_see

    if not see.startswith("(see "):
        raise Soccer2dError("The server let a player in, and then went silent.")
    places, sight = [*LANDMARKS.values()], parse_see(see, Side.LEFT, team_name)
    flags = [one for one in sight if one.thing == Thing.LANDMARK and one.in_view]

    def misfit(seat: tuple[Side, int]) -> float:
        spot = (-3.0 * seat[0] * seat[1], -HALF_WIDTH - 3.0)
        return sum(abs(math.dist(spot, places[flag.number]) - flag.distance) for flag in flags)

    side, number = min(((one, n) for one in Side for n in range(1, TEAM_SIZE + 1)), key=misfit)
    mode = "before_kick_off" if see.startswith("(see 0 ") else "play_on"
    return f"(init {side.letter} {number} {mode})"


def _rejoin(admission: Admission, host: str, port: int, team_name: str) -> Admission:
    """Leave and come back, since only then does the server send the rules again."""
    for _ in range(FAREWELLS):
        admission.link.send("(bye)")
        time.sleep(FAREWELL_PAUSE)
    admission.link.close()
    request = f"(reconnect {team_name} {admission.greeting.split()[2]})"
    while True:
        try:
            link, first = knock(host, port, request, team_name)
            break
        except RefusedError as refusal:
            if "while_playon" not in refusal.reply:
                raise
            time.sleep(JOIN_WAIT)  # The match has just begun. The next stoppage will do.
    rules = [] if first.startswith("(reconnect ") else [first]
    welcome = [*admission.welcome, *rules, *_read_until(link, WELCOME_ENDS)]
    return Admission(link, admission.greeting, welcome)


@contextlib.contextmanager
def _closing_on_error(link: Link) -> Iterator[None]:
    try:
        yield
    except BaseException:
        link.close()
        raise


def _explain(refusal: str, team_name: str, goalie: bool) -> str:
    too_old = f"it is too old for protocol {PROTOCOL_VERSION} (use rcssserver 18 or later)"
    if refusal == "(error no_more_team)":
        return "it is full, with two other teams on the pitch"
    if "no_more" in refusal:
        full = f"team {team_name} is already full there (choose another --name)"
        # The server has one answer for both, but only our first player can find it too old.
        return f"either {full}, or {too_old}" if goalie else full
    if "version" in refusal:
        return too_old
    return f"it answered {refusal!r}"
