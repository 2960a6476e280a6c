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
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psutil

from soccer2d import Soccer2dError

START_LIMIT = 120.0  # Seconds, which a slow disk can need for the imports.
MAX_REPLY_BYTES = 1_000_000
KEPT_VARIABLES = ("PYTHONPATH", "PYTHONUSERBASE", "HOME", "LD_LIBRARY_PATH", "NUMBA_DISABLE_JIT")


class WorkerError(Exception):
    """The process hung or died, and is gone. Its text says which."""


class Worker:
    def __init__(self, service: type, confined: bool = False, quiet: bool = False) -> None:
        """Start a process with a `service()` in it. What it prints is dropped if `quiet`."""
        self._scratch = tempfile.TemporaryDirectory(prefix="soccer2d-", ignore_cleanup_errors=True)
        environment = dict(os.environ)
        if confined:
            environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
            environment |= dict.fromkeys(("TMPDIR", "NUMBA_CACHE_DIR"), self._scratch.name)
        environment |= {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0", "MPLBACKEND": "agg"}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "soccer2d.answers.service"],
            cwd=self._scratch.name,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
        )
        self._courier = ThreadPoolExecutor(1)  # Only a thread can time a pipe on every system.
        self._closed = False
        try:
            self._request((service, confined), START_LIMIT)
        except WorkerError:  # No student's code has run yet, so it must not cost anyone a mark.
            raise Soccer2dError(
                f"`{sys.executable} -m soccer2d.answers.service` does not start."
            ) from None

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, method: str, *arguments: Any, seconds: float) -> Any:
        """What the service's method returns, as JSON decodes it."""
        return self._request((method, arguments), seconds)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                child.kill()
        self._process.kill()
        self._process.wait()
        self._courier.submit(self._close_pipes)  # After any exchange that is still blocked on them.
        self._courier.shutdown(wait=False)
        self._scratch.cleanup()

    def _close_pipes(self) -> None:
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()

    def _request(self, request: tuple[Any, ...], seconds: float) -> Any:
        try:
            return self._courier.submit(self._exchange, pickle.dumps(request)).result(seconds)
        except TimeoutError:
            self.close()
            raise WorkerError(
                f"was stopped after {seconds:g} s, as if in an endless loop"
            ) from None
        except (OSError, ValueError, RecursionError):
            self.close()
            raise WorkerError("crashed Python, or made it exit") from None
        except BaseException:
            self.close()
            raise

    def _exchange(self, request: bytes) -> Any:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(request)
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline(MAX_REPLY_BYTES))
