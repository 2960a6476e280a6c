"""Starts Workers in milliseconds, on Linux: each is a copy of one process that has its imports.

That process never sees a request, so no student's copy can hold anything of another's.
"""

import contextlib
import gc
import importlib
import os
import signal
import socket
import subprocess
import sys
import threading

from soccer2d.answers import confinement
from soccer2d.answers.service import bare_environment, serve
from soccer2d.answers.watch import MachineError
from soccer2d.model.collector import collecting_seldom

LONGEST_ORDER = 100  # Bytes.
SPAWN, POLL, KILL = b"spawn", b"poll", b"kill"


class ForkServer:
    def __init__(self, preload: str) -> None:
        """`preload` names a function, as `module:name`, that loads whatever the copies need."""
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._lock = threading.Lock()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, preload],
                env=bare_environment(),
                cwd="/",
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
            )

    @property
    def alive(self) -> bool:
        """Whether its process is still there."""
        return self._process.poll() is None

    def order(self, what: bytes, pid: int = 0, pipes: tuple[int, ...] = ()) -> int | None:
        """Return the id of a new copy, or the exit code of an old one if it has ended."""
        try:
            with self._lock:
                socket.send_fds(self._socket, [b"%s %d" % (what, pid)], pipes)
                reply = self._socket.recv(LONGEST_ORDER)
            return None if reply == b"None" else int(reply)
        except (OSError, ValueError):
            raise MachineError.because("The process that starts students' code has ended") from None

    def close(self) -> None:
        """End the server, and with it every copy."""
        self._process.kill()
        self._process.wait()
        with self._lock:
            self._socket.close()


class Forked:
    """A copy of the fork server, with the part of `subprocess.Popen` that a Worker uses."""

    def __init__(self, server: ForkServer, quiet: bool) -> None:
        """What it prints is dropped if `quiet`, and otherwise comes out of `stderr`."""
        self._server = server
        self.returncode: int | None = None
        (its_input, requests), (replies, its_output) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        prints, its_errors = (None, os.open(os.devnull, os.O_WRONLY)) if quiet else os.pipe()
        self.stderr = None if prints is None else os.fdopen(prints, "rb")
        try:
            self.pid = server.order(SPAWN, pipes=(its_input, its_output, its_errors)) or 0
        finally:
            for pipe in (its_input, its_output, its_errors):
                os.close(pipe)

    def poll(self) -> int | None:
        """Return its exit code, or None while it runs."""
        if self.returncode is None:
            self.returncode = self._server.order(POLL, self.pid)
        return self.returncode

    def kill(self) -> None:
        """End it."""
        if self.returncode is None:
            self.returncode = -signal.SIGKILL
            with contextlib.suppress(MachineError):  # It has ended with the server.
                self._server.order(KILL, self.pid)


@collecting_seldom()
def _breed(preload: str) -> None:
    """It ends when its parent does, since the socket then closes."""
    if sys.platform == "linux":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        module, name = preload.split(":")
        getattr(importlib.import_module(module), name)()
        confinement.get_ready()
        gc.freeze()  # A search for garbage in a copy would make it copy all that is loaded.
        orders, killed = socket.socket(fileno=0), set[int]()
        with contextlib.suppress(ConnectionError):
            while (order := socket.recv_fds(orders, LONGEST_ORDER, 3))[0]:
                what, pid = order[0].split()
                reply = None
                if what == SPAWN:
                    reply = _fork(order[1])
                elif what == POLL:
                    reply = _exit_code(int(pid))
                else:
                    os.kill(int(pid), signal.SIGKILL)
                    killed.add(int(pid))
                orders.send(str(reply).encode())
                killed = {child for child in killed if _exit_code(child) is None}


def _exit_code(child: int) -> int | None:
    ended, status = os.waitpid(child, os.WNOHANG)
    return os.waitstatus_to_exitcode(status) if ended else None


def _fork(pipes: list[int]) -> int:
    server = os.getpid()
    if (child := os.fork()) == 0:
        try:
            for standard, pipe in enumerate(pipes):
                os.dup2(pipe, standard)  # The first of these closes its line to the fork server.
                os.close(pipe)
            serve(server)
        finally:
            os._exit(0)
    for pipe in pipes:
        os.close(pipe)
    return child


if __name__ == "__main__":
    _breed(sys.argv[1])
