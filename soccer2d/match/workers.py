"""Local worker processes. One that is killed is replaced, and none outlives the main process."""

import contextlib
import functools
import logging
import os
import queue
import shutil
import signal
import tempfile
import threading
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from typing import Any, TypeVar

import loky
import psutil
from loky.process_executor import TerminatedWorkerError

from soccer2d import Soccer2dError
from soccer2d.match.programs import end_tagged

Value = TypeVar("Value")

TAG = "SOCCER2D_WORKER"
TRIES = 3  # For one job, each in a new process.
WATCH_INTERVAL = 0.5  # Seconds between a worker's checks that the main process is alive.

log = logging.getLogger(__name__)


class WorkerLostError(Soccer2dError):
    """Every process that was given a job has died over it."""


class LocalExecutor(Executor):
    """Runs `jobs` calls at a time. A call whose process dies is made again in a new one.

    A process pool fails as a whole when one of its processes dies, so each worker is a pool of one.
    The pools are loky's: they can be sent a notebook's functions, and do not run the script again.
    """

    def __init__(self, jobs: int) -> None:
        self._threads = ThreadPoolExecutor(jobs)
        self._workers = [_Worker() for _ in range(jobs)]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(self, call: Callable[..., Value], /, *args: Any, **kwargs: Any) -> Future[Value]:
        """Queue the call, and return its future."""
        return self._threads.submit(self._run, functools.partial(call, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the workers now. Calls that are waiting or under way are given up."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(wait)

    def _run(self, job: Callable[[], Value]) -> Value:
        worker = self._idle.get()
        try:
            return worker.run(job)
        finally:
            self._idle.put(worker)


class _Worker:
    """One process, which is started when it is first needed."""

    def __init__(self) -> None:
        self._pool: Any = None
        self._tag, self._scratch = uuid.uuid4().hex, ""
        self._lock, self._closed = threading.Lock(), False

    def run(self, job: Callable[[], Value]) -> Value:
        for attempt in range(TRIES):
            if attempt:
                log.warning("A worker process died. A new one takes over its work.")
            try:
                return self._submit(job).result()
            except TerminatedWorkerError:
                self._end()
        raise WorkerLostError(
            f"A worker process died {TRIES} times over the same work:"
            " its code crashes Python, or the computer is short of memory."
        )

    def close(self) -> None:
        self._closed = True
        self._end()

    def _submit(self, job: Callable[[], Value]) -> Future[Value]:
        with self._lock:
            if self._closed:
                raise CancelledError
            if not self._pool:
                self._scratch = tempfile.mkdtemp(prefix="soccer2d-")
                setup = (os.getpid(), self._tag, self._scratch)
                self._pool = loky.ProcessPoolExecutor(1, initializer=_start, initargs=setup)
            future: Future[Value] = self._pool.submit(job)
            return future

    def _end(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(kill_workers=True)
                self._pool = None
                _clean_up(self._tag, self._scratch)


def in_worker() -> bool:
    """Return whether this is a local worker, whose processes are all ended when it is."""
    return TAG in os.environ


def _start(parent: int, tag: str, scratch: str) -> None:
    """Set up a worker. The tag will find the programs it starts, and `scratch` holds its files."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to handle.
    os.environ[TAG], tempfile.tempdir = tag, scratch
    threading.Thread(target=_end_with, args=(parent, tag, scratch), daemon=True).start()


def _end_with(parent: int, tag: str, scratch: str) -> None:
    """After `kill -9` the main process cannot clean up, so each worker does that for itself."""
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(WATCH_INTERVAL)
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            child.kill()
    _clean_up(tag, scratch)
    os._exit(1)


def _clean_up(tag: str, scratch: str) -> None:
    end_tagged(TAG, tag)
    shutil.rmtree(scratch, ignore_errors=True)
