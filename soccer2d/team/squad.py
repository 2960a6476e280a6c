"""Eleven players in this process, behind the Team seam."""

import logging
import traceback
from collections.abc import Callable, Sequence

from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.team.playbook import Playbook
from soccer2d.team.player import Player
from soccer2d.team.warm_up import warm_up

log = logging.getLogger(__name__)


class Squad:
    """A team that plays by a playbook, or by one from `make_book` for each player.

    The second form gives each player his own copy of a student's code, so that they cannot
    share what they know through its globals.
    """

    def __init__(self, book: Playbook | Callable[[], Playbook]) -> None:
        self._make_book: Callable[[], Playbook] = (
            (lambda: book) if isinstance(book, Playbook) else book
        )
        self.name = self._make_book().name
        self.players: list[Player] = []
        self.faults: dict[tuple[str, int | None, str], int] = {}  # How often, by where and what.

    def prepare(self) -> None:
        warm_up(self._make_book())

    def start(self, rules: Rules) -> dict[int, int]:
        numbers = range(1, TEAM_SIZE + 1)
        self.players = [Player(self._make_book(), number, rules) for number in numbers]
        coach = self.players[0].book.choose_types
        return coach(rules) if coach else {}

    def step(self, percepts: Sequence[Percept | None]) -> list[Command | None]:
        commands: list[Command | None] = []
        for player, percept in zip(self.players, percepts, strict=True):
            try:
                commands.append(player.act(percept) if percept else None)
            except (Exception, SystemExit) as error:  # It costs that player this cycle, no more.
                commands.append(None)
                self._report(error, len(commands))
        return commands

    def close(self) -> None:
        self.players = []

    def _report(self, error: BaseException, number: int) -> None:
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        fault = (frame.f_code.co_filename, line, type(error).__name__)
        self.faults[fault] = self.faults.get(fault, 0) + 1
        if self.faults[fault] == 1:
            log.error(
                "Player %d of %s lost a cycle to this error. Repeats of it will not be shown.",
                *(number, self.name),
                exc_info=error,
            )


class Idle:
    """Eleven players who never move."""

    name = "idle"

    def prepare(self) -> None:
        pass

    def start(self, rules: Rules) -> dict[int, int]:
        return {}

    def step(self, percepts: Sequence[Percept | None]) -> list[Command | None]:
        return [None] * len(percepts)

    def close(self) -> None:
        pass
