"""A team in a process of its own, so that it can be killed and shares nothing with the other."""

from collections.abc import Callable, Sequence
from typing import Any

from soccer2d import Soccer2dError
from soccer2d.answers.worker import Worker, WorkerError
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.rules import Rules
from soccer2d.model.team import Team
from soccer2d.team.plain_commands import command_from_plain, command_to_plain

PREPARE_LIMIT = 300.0  # Seconds, for compiling on a slow machine.
STEP_LIMIT = 10.0  # Seconds for eleven decisions.


class RemoteTeam:
    """Runs `make_team()`, which must be picklable, in the other process."""

    def __init__(self, name: str, make_team: Callable[[], Team]) -> None:
        self.name = name
        self._make_team = make_team
        self._worker: Worker | None = None

    def prepare(self) -> None:
        if self._worker is None:
            self._worker = Worker(TeamService)
            self._call("prepare", self._make_team, seconds=PREPARE_LIMIT)

    def start(self, rules: Rules) -> None:
        self.prepare()
        self._call("start", rules, seconds=STEP_LIMIT)

    def step(self, percepts: Sequence[Percept | None]) -> list[Command | None]:
        replies = self._call("step", percepts, seconds=STEP_LIMIT)
        try:
            return [
                reply and command_from_plain(reply)
                for _, reply in zip(percepts, replies, strict=True)
            ]
        except (ValueError, LookupError, TypeError) as error:
            raise Soccer2dError(f"The code of team {self.name} sent nonsense: {error}.") from None

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def _call(self, method: str, argument: Any, seconds: float) -> Any:
        if (worker := self._worker) is None:
            raise Soccer2dError(f"Team {self.name} has been closed.")
        try:
            return worker.call(method, argument, seconds=seconds)
        except WorkerError as error:
            raise Soccer2dError(f"The code of team {self.name} {error}.") from None


class TeamService:
    """The other end."""

    def prepare(self, make_team: Callable[[], Team]) -> None:
        self.team = make_team()
        self.team.prepare()

    def start(self, rules: Rules) -> None:
        self.team.start(rules)

    def step(self, percepts: Sequence[Percept | None]) -> list[Any]:
        return [command and command_to_plain(command) for command in self.team.step(percepts)]
