"""Loads the process for a folder's code while the command is still loading itself."""

import contextlib
import os
from collections.abc import Iterable, Iterator

from soccer2d.answers.confinement import by_default
from soccer2d.answers.fork_server import ForkServer

PRELOAD = "soccer2d.teaching.team_process:preload"


@contextlib.contextmanager
def head_start(teams: Iterable[str]) -> Iterator[ForkServer | None]:
    """Yield a fork server for testing and playing those teams, or None if none would use it."""
    if any(map(os.path.isdir, teams)) and by_default():
        with contextlib.closing(ForkServer(PRELOAD)) as server:
            yield server
    else:
        yield None
