"""Eleven players in this process, behind the Team seam."""

import functools
import logging
import pickle
import traceback
from collections.abc import Callable, Sequence
from typing import Any

from soccer2d.answers.faults import explain, is_quit
from soccer2d.model.checked_team import whole_numbers
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.team.pickling import pickle_with_code
from soccer2d.team.playbook import Playbook
from soccer2d.team.player import Player
from soccer2d.team.warm_up import warm_up

log = logging.getLogger(__name__)


class Squad:
    """A team that plays by a playbook, or by one from `make_book` for each player.

    The second form gives each player a separate copy of a student's code, so that they cannot
    share what they know through its globals.
    """

    def __init__(
        self,
        book: Playbook | Callable[[], Playbook],
        on_error: Callable[[BaseException], None] | None = None,
    ) -> None:
        """A player's error goes to `on_error`, or else the first of its kind is logged."""
        self._book, self._on_error = book, on_error
        self._books = functools.cache(lambda number: self._make_book())
        self.name = self._books(1).name
        self.players: dict[int, Player] = {}  # By shirt. A drill needs only a few of them.
        self._rules = Rules()
        self.faults: dict[tuple[str, int | None, str], int] = {}  # How often, by where and what.

    def prepare(self) -> None:
        warm_up(self._make_book())
        for number in range(1, TEAM_SIZE + 1):
            self._books(number)

    def start(self, rules: Rules) -> dict[int, int]:
        self.players, self._rules = {}, rules
        coach = self._books(1).choose_types
        try:
            return whole_numbers(coach(rules)) if coach else {}
        except (Exception, SystemExit) as error:  # The server then chooses the types.
            self._report(error, f"The coach of {self.name} chose no player types")
            return {}

    def step(self, percepts: Sequence[Percept | None]) -> list[Command | None]:
        """All perceive, then all choose, then all respond. Code runs faster 11 times in a row."""
        commands: list[Command | None] = [None] * len(percepts)
        perceived, chosen = [], []
        for number, percept in enumerate(percepts, start=1):
            try:
                if percept:
                    player = self.players.get(number) or self._new_player(number)
                    perceived.append((number, player, percept, player.perceive(percept)))
            except (Exception, SystemExit) as error:
                commands[number - 1] = self._lose_cycle(number, percept, error)
        for number, player, percept, repeating in perceived:
            try:
                chosen.append((number, player, percept, player.choose(percept, repeating)))
            except (Exception, SystemExit) as error:
                commands[number - 1] = self._lose_cycle(number, percept, error)
        for number, player, percept, action in chosen:
            try:
                commands[number - 1] = player.respond(percept, action)
            except (Exception, SystemExit) as error:
                commands[number - 1] = self._lose_cycle(number, percept, error)
        return commands

    def close(self) -> None:
        self.players = {}

    def playbook(self, number: int) -> Playbook:
        """Return the playbook of the player with that shirt number."""
        return self._books(number)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy that is made during a match has players with the same beliefs and memories."""
        if not self.players:
            return Squad, (self._book,)
        return Squad, (self._book,), pickle_with_code((self.players, self._rules))

    def __setstate__(self, state: bytes) -> None:
        self.players, self._rules = pickle.loads(state)

    def _make_book(self) -> Playbook:
        return self._book if isinstance(self._book, Playbook) else self._book()

    def _new_player(self, number: int) -> Player:
        self.players[number] = Player(self._books(number), number, self._rules)
        return self.players[number]

    def _lose_cycle(
        self, number: int, percept: Percept | None, error: BaseException
    ) -> Command | None:
        """An error costs that player this cycle, and no more."""
        self._report(error, f"Player {number} of {self.name} lost a cycle")
        player = self.players.get(number)
        return player.explain(error) if player and percept and percept.explain else None

    def _report(self, error: BaseException, loss: str) -> None:
        if is_quit(error):
            raise error
        *_, (frame, line) = traceback.walk_tb(error.__traceback__)
        fault = (frame.f_code.co_filename, line, type(error).__name__)
        self.faults[fault] = self.faults.get(fault, 0) + 1
        if self._on_error:
            self._on_error(error)
        elif self.faults[fault] == 1:
            log.error("%s\n%s, because of this error. Repeats are not shown.", explain(error), loss)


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
