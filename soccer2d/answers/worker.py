"""An object that lives in a process of its own, which can be confined, timed and killed.

Requests go down as pickles. Answers come back as JSON, so the code in there, which may be
anybody's, can hand us nothing but plain data.
"""

import contextlib
import json
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, cast

import psutil

from soccer2d.answers.faults import MOST_LINES
from soccer2d.answers.fork_server import Forked, ForkServer
from soccer2d.answers.pipes import CHUNK, Pipes, linger
from soccer2d.answers.service import NOTE, PROGRESS, SETTINGS, bare_environment
from soccer2d.answers.watch import GLANCE, MachineError, Watch, WorkerError
from soccer2d.answers.whereabouts import MOST_NOTES

__all__ = ["MEMORY", "MachineError", "Worker", "WorkerError"]

START_LIMIT = 300.0  # Seconds, which a slow machine can need for importing and compiling.
MEMORY = 1 << 30  # Bytes, on top of what it starts with.
MAX_REPLY_BYTES = 2_000_000
LONGEST_LINE = 300  # Characters of the user's code, in a message.

Progress = Callable[[int], None]


class Worker:
    def __init__(
        self,
        service: Callable[[], object],
        confined: bool = False,
        quiet: bool = False,
        memory: int = MEMORY,
        fork_server: ForkServer | None = None,
        folder: Path | None = None,
        wait: bool = True,
    ) -> None:
        """Start a process with a `service()` in it. What it prints is dropped if `quiet`.

        `folder` is the student's own, whose files the code finds in its working directory.
        If you do not `wait` for the process, call `wait_until_ready` before anything else.
        """
        self.alive, self._received = True, b""
        self._memory, self._is_ready = memory, False
        self._cleanup = contextlib.ExitStack()
        folder = folder.resolve() if folder and folder.is_dir() else None  # Not on a cluster.
        with self._starting():
            scratch = self._start(confined, quiet, fork_server)
            self._send((service, confined, memory, scratch, folder), START_LIMIT)
        if wait:
            self.wait_until_ready()

    def wait_until_ready(self) -> None:
        """Return once the process holds its service, or else raise MachineError."""
        if not self._is_ready:
            with self._starting():
                if trouble := self.reply():
                    raise WorkerError(trouble)
            self._watch.limit_memory(self._memory)
            self._is_ready = True

    def call(
        self, method: str, *arguments: Any, seconds: float, progress: Progress | None = None
    ) -> Any:
        """Return what the service's method returns, as JSON decodes it. The seconds are of CPU.

        Raises WorkerError if the code is at fault, and MachineError if the machine is.
        """
        self._send((method, arguments, bool(progress), False), seconds)
        return self.reply(progress)

    def ask(self, method: str, *arguments: Any, seconds: float, lingering: bool = False) -> None:
        """Start a call, so that it runs while we do other work. `reply` finishes it.

        With `lingering`, the process stays awake for the next call, which costs it CPU time.
        """
        self._send((method, arguments, False, lingering), seconds)

    def linger(self) -> None:
        """Stay awake for a moment, for a reply that is about to come."""
        with contextlib.suppress(ValueError):  # Another thread has closed it, as `reply` will say.
            linger(cast(IO[bytes], self._child.stdout))

    def reply(self, progress: Progress | None = None) -> Any:
        """Return the result of the call that is under way."""
        notes, lines, doing = 0, tuple[str, ...](), None
        try:
            while True:
                line = self._line()
                if progress and line.startswith(PROGRESS):
                    progress(int(line))
                elif line.startswith(NOTE) and (notes := notes + 1) <= MOST_NOTES:
                    lines, doing = _read_note(line)
                else:
                    return json.loads(line)
        except (ValueError, RecursionError):
            self.close()
            raise WorkerError("crashed Python, or made it exit") from None
        except WorkerError as error:
            self.close()
            error.lines, error.doing = lines, doing
            raise
        except BaseException:
            self.close()
            raise

    @property
    def seconds_used(self) -> float:
        """The CPU time of the process so far."""
        return self._watch.usage().seconds

    def close(self) -> None:
        """End the process, and delete its scratch folder."""
        self.alive = False
        with contextlib.suppress(RecursionError):  # From folders nested a thousand deep.
            self._cleanup.close()

    @contextlib.contextmanager
    def _starting(self) -> Iterator[None]:
        """No student's code has run yet, so any trouble is the machine's."""
        try:
            yield
        except (OSError, psutil.Error, WorkerError) as error:
            self.close()
            reason = f"No process starts for a student's code ({error})"
            raise MachineError.because(reason) from None
        except BaseException:
            self.close()
            raise

    def _start(self, confined: bool, quiet: bool, fork_server: ForkServer | None) -> Path:
        """Each step leaves its undoing in `_cleanup`. Returns the scratch folder."""
        made = tempfile.TemporaryDirectory(prefix="soccer2d-", ignore_cleanup_errors=True)
        scratch = Path(self._cleanup.enter_context(made))
        self._child = (
            Forked(fork_server, quiet) if fork_server else self._launch(scratch, confined, quiet)
        )
        if self._child.stderr:
            relay = threading.Thread(target=_pass_on, args=(self._child.stderr,), daemon=True)
            relay.start()
            self._cleanup.callback(relay.join)
        assert self._child.stdin and self._child.stdout
        self._pipes = Pipes(self._child.stdin, self._child.stdout)
        self._cleanup.callback(self._pipes.close)
        self._cleanup.callback(self._child.kill)
        self._watch = Watch(psutil.Process(self._child.pid), scratch, confined)
        self._cleanup.callback(self._kill_descendants)
        return scratch

    def _launch(self, scratch: Path, confined: bool, quiet: bool) -> subprocess.Popen[bytes]:
        # The process dies with the thread that starts it, so that is a thread of its own.
        thread = ThreadPoolExecutor(1)
        self._cleanup.callback(thread.shutdown, wait=False)
        child = thread.submit(
            subprocess.Popen,
            [sys.executable, "-P", "-m", "soccer2d.answers.service", str(os.getpid())],
            env=bare_environment() if confined else os.environ | SETTINGS,
            cwd=scratch,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else subprocess.PIPE if confined else None,
        ).result()
        self._cleanup.callback(child.wait)
        return child

    def _kill_descendants(self) -> None:
        for process in self._watch.family()[1:]:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _send(self, request: tuple[Any, ...], seconds: float) -> None:
        self._check_open()
        self._watch.begin(seconds)
        self._pipes.send(pickle.dumps(request, pickle.HIGHEST_PROTOCOL))

    def _check_open(self) -> None:
        if not self.alive:  # Perhaps by another thread, as the command ends.
            raise MachineError.because("The process of a student's code has been closed")

    def _line(self) -> bytes:
        while b"\n" not in self._received:
            self._check_open()
            if len(self._received) > MAX_REPLY_BYTES:
                raise ValueError
            if chunk := self._pipes.receive(GLANCE):
                self._received += chunk
            elif chunk is not None:  # It has closed its pipe, so it is probably about to end.
                if (exit_code := self._child.poll()) is not None:
                    raise self._watch.blame(exit_code)
                time.sleep(GLANCE / 10)
            self._watch.look(answered=self._received.endswith(b"\n"))
        line, _, self._received = self._received.partition(b"\n")
        return line


def _read_note(line: bytes) -> tuple[tuple[str, ...], Any]:
    match json.loads(line.removeprefix(NOTE)):
        case [[*lines], doing]:
            return tuple(str(one)[:LONGEST_LINE] for one in lines[:MOST_LINES]), doing
    raise ValueError


def _pass_on(prints: IO[bytes]) -> None:
    """Confined code gets no handle on our terminal or log, which it could read or cut short."""
    with prints:
        while chunk := os.read(prints.fileno(), CHUNK):
            with contextlib.suppress(OSError):
                os.write(2, chunk)
