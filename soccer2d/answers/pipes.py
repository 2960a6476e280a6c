"""The two pipes to a Worker's process, on which we never wait for longer than a glance."""

import contextlib
import os
import select
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO

CHUNK = 1 << 16  # Bytes: what a pipe holds.
LINGER = 0.005  # Seconds: longer than nearly every cycle of a team.


def linger(pipe: IO[bytes]) -> None:
    """Stay awake until there is something to read, or for LINGER seconds.

    In a match, two processes wait for each other in every cycle. To wake a sleeping core is slow,
    above all in a virtual machine. Any other process that has work is let go first.
    """
    if sys.platform != "win32":
        readable, end = select.poll(), time.monotonic() + LINGER
        readable.register(pipe, select.POLLIN)
        while not readable.poll(0) and time.monotonic() < end:
            os.sched_yield()


class PolledPipes:
    """For Linux and macOS. An exchange needs no other thread."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._files = requests, replies
        self._requests, self._replies = requests.fileno(), replies.fileno()
        os.set_blocking(self._requests, False)
        self._unsent = memoryview(b"")
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(self._replies, select.POLLIN)
        self._writable.register(self._requests, select.POLLOUT)

    def send(self, request: bytes) -> None:
        """Start to send a request. `receive` sends the rest."""
        self._unsent = memoryview(request)
        self._write()

    def receive(self, seconds: float) -> bytes | None:
        """Return what has come: None if nothing has yet, and b"" if the other end is closed."""
        if self._unsent:
            if self._writable.poll(1000 * seconds):
                self._write()
            if self._unsent:
                return None
        return os.read(self._replies, CHUNK) if self._readable.poll(1000 * seconds) else None

    def close(self) -> None:
        """Close both pipes."""
        for file in self._files:
            file.close()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._requests, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # Reading will show that the other end is closed.
            self._unsent = memoryview(b"")


class ThreadedPipes:
    """For Windows, where only a thread can wait on a pipe for a limited time."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        self._courier = ThreadPoolExecutor(1)
        self._reading: Future[bytes] | None = None

    def send(self, request: bytes) -> None:
        """Start to send a request."""
        self._reading = self._courier.submit(self._exchange, request)

    def receive(self, seconds: float) -> bytes | None:
        """Return what has come: None if nothing has yet, and b"" if the other end is closed."""
        self._reading = self._reading or self._courier.submit(self._exchange, b"")
        with contextlib.suppress(TimeoutError):
            chunk, self._reading = self._reading.result(seconds), None
            return chunk
        return None

    def close(self) -> None:
        """Close both pipes, after any exchange that is still blocked on them."""
        for file in (self._requests, self._replies):
            try:
                self._courier.submit(file.close)
            except RuntimeError:  # Python is closing down, and the courier has already ended.
                file.close()
        self._courier.shutdown(wait=False)

    def _exchange(self, request: bytes) -> bytes:
        try:
            self._requests.write(request)
            self._requests.flush()
            return os.read(self._replies.fileno(), CHUNK)
        except OSError:
            return b""


Pipes = PolledPipes if hasattr(select, "poll") else ThreadedPipes
