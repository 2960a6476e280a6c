"""The process in which a student's team plays."""

import contextlib
import dataclasses
import functools
import importlib
from collections.abc import Callable
from typing import Any

import numpy as np

from soccer2d.answers.worker import Worker, WorkerError
from soccer2d.model.team import Team
from soccer2d.skills.dribbling import possible_dribbles
from soccer2d.skills.passing import possible_passes
from soccer2d.teaching.assembly import assemble
from soccer2d.teaching.medals.faults import Watchdog
from soccer2d.teaching.medals.slots import Troubles
from soccer2d.teaching.medals.warm_up import warm_up_tools
from soccer2d.teaching.missions import MISSION_OF, MISSIONS
from soccer2d.teaching.steps import IN_TEAM
from soccer2d.team.named import PLAYBOOKS
from soccer2d.team.remote import NONSENSE, STEP_LIMIT, RemoteTeam, TeamService
from soccer2d.team.warm_up import warm_up

MOST_TEXT = 400  # characters about one function


def preload() -> None:
    """For a ForkServer: all that is needed to try a folder's answers, and to play with them."""
    importlib.import_module("soccer2d.teaching.student_team")
    _load_kernels()


@functools.cache
def _load_kernels() -> None:
    veteran = PLAYBOOKS["veteran"]
    finders: Any = {"find_passes": possible_passes, "find_dribbles": possible_dribbles}
    for book in (assemble(IN_TEAM), veteran, dataclasses.replace(veteran, **finders)):
        warm_up(book)
    for mission in MISSIONS.values():
        warm_up_tools(mission)


class WarmService(TeamService):
    """Loads every kernel while its process may still read the cache."""

    def __init__(self) -> None:
        _load_kernels()
        np.random.seed()  # Or every copy of a fork server would draw the same numbers.


class MarkedService(WarmService):
    """Stops a mission that hangs, and keeps what has gone wrong."""

    def prepare(self, make_team: Callable[..., Team]) -> None:
        """Make the team. `make_team` takes the Troubles in which to note what goes wrong."""
        self._troubles, self._watchdog = Troubles(), Watchdog()
        super().prepare(lambda: make_team(self._troubles))
        # The scenes of the warm-up are made up, so a mere error in one of them means nothing.
        for name in self._troubles.first.keys() - self._troubles.withdrawn:
            del self._troubles.first[name]

    def troubles(self) -> dict[str, str]:
        """Return each function's first error."""
        return self._troubles.first


class MarkedTeam(RemoteTeam):
    """A team with missions, in a marked match. Afterwards `notes` lists those that gave way."""

    def __init__(self, name: str, make_team: Callable[..., Team], confined: bool) -> None:
        super().__init__(name, make_team)
        self._is_confined, self.notes = confined, list[str]()

    def close(self) -> None:
        """Ask what has gone wrong, and end the process."""
        try:
            if self._worker and self._worker.alive and not self._thinking:
                with contextlib.suppress(WorkerError, AttributeError, *NONSENSE):
                    self.notes = [
                        f"`{name}` gave way to its step slot. {str(why)[:MOST_TEXT]}"
                        for name, why in self._worker.call("troubles", seconds=STEP_LIMIT).items()
                        if name in MISSION_OF
                    ]
        finally:
            super().close()

    def _new_worker(self) -> Worker:
        return Worker(MarkedService, self._is_confined, quiet=self._is_confined, wait=False)
