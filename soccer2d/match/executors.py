"""Where fixtures are played: in local processes, or on a Dask cluster."""

import contextlib
import multiprocessing
import os
import signal
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from typing import TypeVar

from soccer2d import Soccer2dError
from soccer2d.match.fixture import Fixture, Played, play_fixture
from soccer2d.match.programs import end_tagged

Key = TypeVar("Key")

POOL_TAG = "SOCCER2D_POOL"
CONNECT_LIMIT = 10  # Seconds.


@contextlib.contextmanager
def open_executor(jobs: int = 1, scheduler: str | None = None) -> Iterator[Executor]:
    """`jobs` local processes, or the workers of the Dask scheduler at that address."""
    with _dask_executor(scheduler) if scheduler else _local_executor(jobs) as executor:
        yield executor


def play_all(executor: Executor, fixtures: Mapping[Key, Fixture]) -> Iterator[tuple[Key, Played]]:
    """Each match as it ends. A fixture carries its seed, so the order changes no result."""
    keys = {executor.submit(play_fixture, fixture): key for key, fixture in fixtures.items()}
    for future in as_completed(keys):
        yield keys.pop(future), future.result()


@contextlib.contextmanager
def _local_executor(jobs: int) -> Iterator[Executor]:
    tag, context = uuid.uuid4().hex, multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with (
        tempfile.TemporaryDirectory(prefix="soccer2d-", ignore_cleanup_errors=True) as scratch,
        ProcessPoolExecutor(jobs, context, _start_worker, (tag, scratch)) as pool,
    ):
        try:
            yield pool
        except BaseException:  # Do not wait for the matches that are under way.
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            end_tagged(POOL_TAG, tag)
            raise


def _start_worker(tag: str, scratch: str) -> None:
    """If the worker is killed, the tag finds its programs, and the scratch folder its files."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ[POOL_TAG], tempfile.tempdir = tag, scratch


@contextlib.contextmanager
def _dask_executor(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise Soccer2dError(
            '--scheduler needs Dask: run pip install ".[dask]" in the clone.'
        ) from None
    try:
        client = Client(scheduler, timeout=CONNECT_LIMIT)
    except (OSError, ValueError):
        raise Soccer2dError(f"No Dask scheduler answers at {scheduler}.") from None
    with client:
        yield client.get_executor(pure=False)
