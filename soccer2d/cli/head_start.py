"""Fork servers that have loaded all that a folder's team needs, before it is asked to play."""

import contextlib
import functools
import os
from collections.abc import Iterable, Iterator

from soccer2d.answers.confinement import by_default
from soccer2d.answers.fork_server import ForkServer

PRELOAD = "soccer2d.teaching.team_process:preload"


@contextlib.contextmanager
def head_start(teams: Iterable[str]) -> Iterator[ForkServer | None]:
    """Yield a fork server for testing and playing those teams, or None if none would use it.

    Enter it before the slow imports, so that the server loads while the command does.
    """
    if any(map(os.path.isdir, teams)) and by_default():
        with contextlib.closing(ForkServer(PRELOAD)) as server:
            yield server
    else:
        yield None


def lasting_server() -> ForkServer:
    """Return the one from which a worker of a series starts its teams. It ends with the worker."""
    if not _first_server().alive:
        _first_server.cache_clear()
    return _first_server()


@functools.cache
def _first_server() -> ForkServer:
    return ForkServer(PRELOAD)
