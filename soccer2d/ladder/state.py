"""All that a ladder remembers from week to week. It names the students, so it is private."""

import json
import math
import secrets
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from soccer2d import Soccer2dError
from soccer2d.files import write_atomically
from soccer2d.model.rules import MATCH_CYCLES

FORMAT_VERSION = 1
MARKS = ("idle", "rookie", "club", "medley", "veteran")  # Built-in teams, the weakest first.
MOST_FORFEITS = 3  # in a week, if they are also FORFEIT_SHARE of the team's matches
FORFEIT_SHARE = 0.25


class Rating(NamedTuple):
    """A team's strength, in goals a match above `club`."""

    mean: float
    deviation: float


class Game(NamedTuple):
    """A match that has been played. A team is given by its number, or by its name in MARKS."""

    teams: tuple[str, str]
    versions: tuple[str, str]  # Empty for a built-in team.
    seed: int
    goals: tuple[int, int] = (0, 0)
    forfeited_by: str = ""


class Replay(NamedTuple):
    """A published replay."""

    path: str  # From the published folder.
    names: dict[str, str]  # The name that it shows for each of the two teams.
    seed: int


class Kept(NamedTuple):
    """One of a student's files."""

    path: str
    digest: str  # Of its content, which is stored under this name.
    attempt: int
    answers: list[str]  # The functions that a notebook has answers to.


@dataclass
class Team:
    """A student, or a group, and what they have handed in so far."""

    given_name: str  # Drawn at random.
    name: str = ""  # The one that is shown.
    wish: str = ""  # The one that the student asks for.
    students: dict[str, str] = field(default_factory=dict)  # The name in each label, oldest first.
    canvas_id: str = ""
    uploads: list[str] = field(default_factory=list)  # A digest of each, oldest first.
    files: list[Kept] = field(default_factory=list)
    is_withdrawn: bool = False

    @property
    def label(self) -> str:
        """The student's name and id in the latest download."""
        return [*self.students][-1]


@dataclass
class Week:
    """The teams of one week, their matches and their ratings."""

    number: int
    budget: int = 0  # matches
    versions: dict[str, str] = field(default_factory=dict)  # A digest of each team's code.
    games: list[Game] = field(default_factory=list)
    ratings: dict[str, Rating] = field(default_factory=dict)
    is_rated: bool = False  # Whether the ratings are final for these games and versions.

    @property
    def spent(self) -> int:
        """The matches that count toward the budget. A forfeit takes nothing from other teams."""
        return sum(not game.forfeited_by for game in self.games)

    @property
    def results(self) -> list[Game]:
        """The finished matches, without those of code that late work has replaced."""
        return [
            game
            for game in self.games
            if not game.forfeited_by and game.versions == self.versions_of(game.teams)
        ]

    def versions_of(self, teams: tuple[str, str]) -> tuple[str, str]:
        """Return the version of each of the two teams."""
        return self.versions.get(teams[0], ""), self.versions.get(teams[1], "")

    def forfeits(self) -> Counter[str]:
        """Return how many matches each team has forfeited with its present code."""
        return Counter(
            team
            for game in self.games
            for team, version in zip(game.teams, game.versions, strict=True)
            if team == game.forfeited_by and version == self.versions.get(team)
        )

    def broken(self) -> set[str]:
        """Return the teams that have forfeited too often to go on."""
        finished = Counter(team for game in self.results for team in game.teams)
        return {
            team
            for team, count in self.forfeits().items()
            if count >= max(MOST_FORFEITS, FORFEIT_SHARE * (count + finished[team]))
        }


@dataclass
class Ladder:
    """A whole term."""

    id: str = field(default_factory=lambda: secrets.token_hex(8))
    cycles: int = MATCH_CYCLES
    next_seed: int = field(default_factory=lambda: secrets.randbelow(1_000_000))
    settings: dict[str, Any] = field(default_factory=dict)  # A copy of the instructor's file.
    teams: dict[str, Team] = field(default_factory=dict)  # By number.
    mark_games: list[Game] = field(default_factory=list)  # Among the built-in teams.
    weeks: list[Week] = field(default_factory=list)
    replays: list[Replay] = field(default_factory=list)

    def name_of(self, team: str) -> str:
        """Return what the class may see of a team's name."""
        if team in MARKS:
            return team
        return "a withdrawn team" if self.teams[team].is_withdrawn else self.teams[team].name

    def save(self, path: Path) -> None:
        """Write the ladder as JSON, whole or not at all."""
        write_atomically(path, json.dumps({"version": FORMAT_VERSION} | vars(self), default=vars))


def load_ladder(path: Path) -> Ladder:
    """Return the ladder that was saved there."""
    try:
        saved = json.loads(path.read_bytes())
        if saved.pop("version") > FORMAT_VERSION:
            raise Soccer2dError(f"{path} is from a newer soccer2d: please upgrade.")
        ladder = Ladder(
            str(saved["id"]),
            int(saved["cycles"]),
            int(saved["next_seed"]),
            dict(saved["settings"]),
            {number: _team(team) for number, team in saved["teams"].items()},
            [_game(*game) for game in saved["mark_games"]],
            [_week(**week) for week in saved["weeks"]],
            [Replay(*replay) for replay in saved["replays"]],
        )
        for week in ladder.weeks:
            named = {*week.versions, *week.ratings, *(t for g in week.games for t in g.teams)}
            numbers = (number for rating in week.ratings.values() for number in rating)
            if named - {*MARKS, *ladder.teams} or not all(map(math.isfinite, numbers)):
                raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Soccer2dError(f"{path} is damaged: restore it from a backup.") from None
    return ladder


def _team(saved: dict[str, Any]) -> Team:
    team = Team(**saved)
    team.files = [Kept(*file) for file in team.files]
    return team


def _game(teams: Any, versions: Any, seed: int, goals: Any, forfeited_by: str) -> Game:
    score = int(goals[0]), int(goals[1])
    return Game((teams[0], teams[1]), (versions[0], versions[1]), seed, score, forfeited_by)


def _week(
    number: int, budget: int, versions: Any, games: Any, ratings: Any, is_rated: bool
) -> Week:
    played = [_game(*game) for game in games]
    rated = {team: Rating(*rating) for team, rating in ratings.items()}
    return Week(int(number), int(budget), dict(versions), played, rated, is_rated)
