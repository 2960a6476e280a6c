"""A team in a process of its own, so that it can be killed and shares nothing with the other."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from soccer2d import Soccer2dError
from soccer2d.answers.fork_server import ForkServer
from soccer2d.answers.worker import MEMORY, Worker, WorkerError
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.rules import Rules
from soccer2d.model.team import Team, TeamError
from soccer2d.team.packed_percepts import Packed, pack, unpack
from soccer2d.team.plain_commands import command_from_plain, command_to_plain

PREPARE_LIMIT = 300.0  # Seconds, for compiling on a slow machine.
STEP_LIMIT = 10.0  # Seconds for eleven decisions.
NONSENSE = (ValueError, LookupError, TypeError, OverflowError)


class RemoteTeam:
    """Runs `make_team()`, which must be picklable, in the other process."""

    lingers = True  # Both processes stay awake between two cycles, which makes a match faster.

    def __init__(
        self,
        name: str,
        make_team: Callable[[], Team],
        confined: "type[TeamService] | None" = None,
        folder: Path | None = None,
        fork_server: ForkServer | None = None,
    ) -> None:
        """`confined` is a service that loads the kernels, before its process is shut in.

        With the student's own `folder`, confined code still has its files and its prints.
        """
        self.name, self._confined, self._folder = name, confined, folder
        self._make_team, self._fork_server = make_team, fork_server
        self._worker: Worker | None = None
        self._thinking = self._is_loading = False

    def launch(self) -> None:
        """Start the process, but do not wait for it. `prepare` does that."""
        if self._worker is None:
            self._worker = self._new_worker()
            self._thinking = self._is_loading = True
            if self._fork_server:  # Its copies have nothing to load, so there is no wait.
                self._ask_to_prepare()

    def prepare(self) -> None:
        self.launch()
        if self._is_loading:
            self._is_loading = False
            if not self._fork_server:
                self._ask_to_prepare()
            self._reply()

    def start(self, rules: Rules) -> dict[int, int]:
        self.prepare()
        self._ask("start", rules, STEP_LIMIT)
        try:
            return {int(number): int(type_id) for number, type_id in self._reply()}
        except NONSENSE as error:
            raise self._fault(f"sent nonsense: {error}") from None

    def think_ahead(self, percepts: Sequence[Percept | None]) -> None:
        """Start on the percepts that `step` is about to be given, while the other team decides."""
        self._ask("step", pack(percepts), STEP_LIMIT, self.lingers)

    def step(self, percepts: Sequence[Percept | None]) -> list[Command | None]:
        if not self._thinking:
            self.think_ahead(percepts)
        if self.lingers:
            self._open_worker().linger()
        try:
            pairs = zip(percepts, self._reply(), strict=True)
            return [command_from_plain(reply) if reply else None for _, reply in pairs]
        except NONSENSE as error:
            raise self._fault(f"sent nonsense: {error}") from None

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.close()

    def _new_worker(self) -> Worker:
        service, confined = self._confined or TeamService, bool(self._confined)
        quiet = confined and self._folder is None
        return Worker(service, confined, quiet, MEMORY, self._fork_server, self._folder, wait=False)

    def _ask_to_prepare(self) -> None:
        self._open_worker().wait_until_ready()
        self._ask("prepare", self._make_team, PREPARE_LIMIT)

    def _ask(self, method: str, argument: Any, seconds: float, lingering: bool = False) -> None:
        self._open_worker().ask(method, argument, seconds=seconds, lingering=lingering)
        self._thinking = True

    def _reply(self) -> Any:
        self._thinking = False
        try:
            return self._open_worker().reply()
        except WorkerError as error:
            raise self._fault(str(error), error.where) from None

    def _open_worker(self) -> Worker:
        if (worker := self._worker) is None:
            raise Soccer2dError(f"Team {self.name} has been closed.")
        return worker

    def _fault(self, what: str, where: str = "") -> TeamError:
        return TeamError(f"The code of team {self.name} {what}.{where}", self)


class TeamService:
    """The other end."""

    def prepare(self, make_team: Callable[[], Team]) -> None:
        self.team = make_team()
        self.team.prepare()

    def start(self, rules: Rules) -> list[tuple[int, int]]:
        return list(self.team.start(rules).items())

    def step(self, percepts: Packed) -> list[Any]:
        commands = self.team.step(unpack(percepts))
        return [command and command_to_plain(command) for command in commands]
