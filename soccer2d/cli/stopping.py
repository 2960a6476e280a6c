"""However a command is told to stop, it unwinds as for Ctrl-C, and leaves no process behind."""

import math
import signal
import time

CLEANING_TIME = 10.0  # seconds


class Interrupter:
    """A signal handler that lets a second Ctrl-C wait, so that the cleaning is not cut short.

    A later signal counts again, because compiled code may have swallowed the first interrupt.
    """

    def __init__(self) -> None:
        self.raised_at = -math.inf

    def __call__(self, number: int, frame: object) -> None:
        if (now := time.monotonic()) > self.raised_at + CLEANING_TIME:
            self.raised_at = now
            raise KeyboardInterrupt


def interrupt_on_signals() -> None:
    """Handle the signals that end a program. Under `nohup`, SIGHUP stays ignored."""
    interrupter = Interrupter()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and (name != "SIGHUP" or not signal.getsignal(signal.SIGHUP)):
            signal.signal(getattr(signal, name), interrupter)
