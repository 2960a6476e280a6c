"""One UDP socket, over which a client and a server talk."""

import re
import socket
from collections.abc import Iterator

from soccer2d import Soccer2dError

PROTOCOL_VERSION = 18
MAX_DATAGRAM = 8192  # Bytes, with the closing NUL.
TEAM_NAME = re.compile(r"[A-Za-z0-9_+.-]{1,15}")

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
