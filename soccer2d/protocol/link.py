"""One UDP socket, and how a player joins a server through it."""

import re
import select
import socket
import time
from collections.abc import Iterator

from soccer2d import Soccer2dError

PROTOCOL_VERSION = 18
MAX_DATAGRAM = 8192  # Bytes, with the closing NUL.
TEAM_NAME = re.compile(r"[A-Za-z0-9_+.-]{1,15}")
JOIN_TRIES = 6
JOIN_WAIT = 0.5  # Seconds for each try.

Address = tuple[str, int]


def check_team_name(name: str) -> None:
    if not TEAM_NAME.fullmatch(name):
        raise Soccer2dError(
            f"{name!r} is not a legal team name: use 1 to 15 letters, digits or signs of '-_+.'."
        )


class Link:
    """A socket that sends and receives NUL-terminated text, and never blocks."""

    def __init__(self, local: Address = ("", 0)) -> None:
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self.socket.bind(local)
        except OSError:
            self.socket.close()
            raise
        self.socket.setblocking(False)
        self.peer_gone = False

    def fileno(self) -> int:
        return self.socket.fileno()

    def send(self, message: str, to: Address | None = None) -> None:
        datagram = message.encode("ascii") + b"\0"
        try:
            if to:
                self.socket.sendto(datagram, to)
            else:
                self.socket.send(datagram)
        except BlockingIOError:  # UDP may drop.
            pass
        except ConnectionError:  # How the system reports that the other port is closed.
            self.peer_gone = True

    def receive(self, limit: int = 200) -> Iterator[tuple[str, Address]]:
        """The datagrams that have arrived, each with its NUL and its sender."""
        try:
            for _ in range(limit):  # A flood on one socket must not starve the others.
                datagram, sender = self.socket.recvfrom(1 << 16)
                yield datagram.decode("ascii", "replace"), sender
        except BlockingIOError:
            pass
        except ConnectionError:
            self.peer_gone = True

    def close(self) -> None:
        self.socket.close()


def join(host: str, port: int, team_name: str, goalie: bool) -> tuple[Link, str]:
    """Ask for a place in a team. Gives a link to the player's own port, and the greeting."""
    try:
        server = (socket.gethostbyname(host), port)
    except (OSError, UnicodeError):
        raise Soccer2dError(f"There is no host called {host!r}.") from None
    link = Link(("127.0.0.1" if server[0].startswith("127.") else "", 0))
    role = " (goalie)" if goalie else ""
    try:
        answer = _ask(link, server, f"(init {team_name} (version {PROTOCOL_VERSION}){role})")
        if answer is None:
            raise Soccer2dError(
                f"No server answers at {host}:{port}: start one there with"
                f" `soccer2d serve --port {port}` or `rcssserver server::port={port}`."
            )
        greeting, own_port = answer
        if not greeting.startswith("(init "):
            reason = _explain(greeting, team_name, goalie)
            raise Soccer2dError(f"The server at {host}:{port} refused us: {reason}.")
    except BaseException:
        link.close()
        raise
    link.socket.connect(own_port)
    link.peer_gone = False
    return link, greeting


def _ask(link: Link, server: Address, request: str) -> tuple[str, Address] | None:
    for _ in range(JOIN_TRIES):
        link.send(request, server)
        deadline = time.monotonic() + JOIN_WAIT
        while select.select([link], [], [], max(0.0, deadline - time.monotonic()))[0]:
            for message, sender in link.receive(limit=1):
                # "only_init…" answers a repeated request: the greeting is still on its way.
                if message.startswith(("(init ", "(error ")) and "only_init" not in message:
                    return message.rstrip("\0"), sender
            if time.monotonic() > deadline:
                break
    return None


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
