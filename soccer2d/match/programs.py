"""Starts other people's programs, and makes sure that none of them outlives the match."""

import collections
import contextlib
import os
import subprocess
import threading
import uuid
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

TAG = "SOCCER2D_PROGRAM"
KEPT_LINES = 20
GRACE = 2.0  # Seconds between asking a process to end and making it.


class Program:
    """A running command: a line for the shell, or a list of arguments.

    A team's start script exits at once and leaves its players behind, parentless. So every
    descendant inherits a tag in its environment, by which `close` finds it.
    """

    def __init__(
        self,
        command: str | Sequence[str],
        folder: Path | None = None,
        environment: dict[str, str] | None = None,
        on_line: Callable[[str], None] = lambda line: None,
    ) -> None:
        self._tag = uuid.uuid4().hex
        self.output: collections.deque[str] = collections.deque(maxlen=KEPT_LINES)
        self.process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            cwd=folder,
            env={**os.environ, **(environment or {}), TAG: self._tag},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        self._reader = threading.Thread(target=self._read, args=(on_line,), daemon=True)
        self._reader.start()

    @property
    def ended(self) -> bool:
        """Has it ended, with all that it started? Until then, something holds its output open."""
        return self.process.poll() is not None and not self._reader.is_alive()

    def last_words(self) -> str:
        self._reader.join(0.2)
        return next((line for line in reversed(self.output) if line), "it printed nothing")

    def close(self) -> None:
        while family := self._family():  # A script may be starting more as we end the first.
            for process in family:
                with contextlib.suppress(psutil.Error):
                    process.terminate()
            self._wait_for(family)
        self.process.wait()

    def _wait_for(self, family: list[psutil.Process]) -> None:
        for _ in range(int(GRACE / 0.05)):
            if not self._family():
                return
            psutil.wait_procs(family, timeout=0.05)
        for process in family:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _family(self) -> list[psutil.Process]:
        family = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):  # Other users' processes, and dead ones.
                if process.environ().get(TAG) == self._tag:
                    family.append(process)
        return family

    def _read(self, on_line: Callable[[str], None]) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in iter(lambda: output.readline(1000), ""):
                self.output.append(line.strip())
                on_line(line)
