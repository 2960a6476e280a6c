"""The seam between a team and any server: percepts in, commands out."""

from collections.abc import Sequence
from typing import Protocol

from soccer2d import Soccer2dError
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.rules import Rules


class TeamError(Soccer2dError):
    """A team has crashed, hung or not turned up. The culprit is the team, or its Side."""

    def __init__(self, message: str, culprit: object = None) -> None:
        super().__init__(message)
        self.culprit = culprit


class Team(Protocol):
    """Up to eleven players. Number 1 keeps goal."""

    @property
    def name(self) -> str: ...

    def prepare(self) -> None:
        """Do all slow set-up now, before a server starts to count the milliseconds."""

    def start(self, rules: Rules) -> dict[int, int]:
        """Forget any earlier match, and get ready for one under these rules.

        Gives the player type that the coach wants for each shirt, if there is a wish.
        """

    def step(self, percepts: Sequence[Percept | None]) -> Sequence[Command | None]:
        """Answer each percept. Both lists go by shirt number, with None for who is not due."""

    def close(self) -> None:
        """Release whatever `prepare` took."""


def think_ahead(team: Team, percepts: Sequence[Percept | None]) -> None:
    """Let a team that has a process of its own start on the percepts for its next `step`."""
    if start := getattr(team, "think_ahead", None):
        start(percepts)
