"""Plays a mission's drill. The student's code has its own process; simulator and score are here."""

import contextlib
import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from soccer2d.answers.faults import one_line
from soccer2d.answers.versions import Version
from soccer2d.answers.worker import Worker, WorkerError
from soccer2d.learn.tasks import Attempt
from soccer2d.match.result import Result
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.team import TeamError
from soccer2d.teaching.medals.trial import DrillService
from soccer2d.teaching.mission import Medal, Mission
from soccer2d.teaching.missions import MISSION_OF
from soccer2d.teaching.runner import NONSENSE, Runner
from soccer2d.team.remote import STEP_LIMIT, RemoteTeam
from soccer2d.team.tracing import Traced

TIME_LIMIT = 60.0  # s of CPU for the student's players over all starts, and again for a training
FAULTY_SHARE = 0.1  # With errors in more of the starts than this, there is no medal.
SMALLEST_SHARE = 0.25  # of the time limit, however few of the starts are played
GLANCE = 25  # cycles between two looks at the CPU time
MOST_TEXT = 2000  # characters of a message from the student's process

Progress = Callable[[int], None]  # Is told how many starts have been played.


@dataclass
class Outcome:
    """How one version of a mission did in its drill."""

    version: Version
    values: list[float] = field(default_factory=list)  # Of the measure, for each start.
    error: str = ""  # The one that ended the drill, or else the first,
    error_start: int = 0  # and its start, counted from 1. It is 0 before the first.
    faulty: int = 0  # Starts with an error.
    is_stopped: bool = False  # The drill could not be finished.
    printed: str = ""
    trained: Any = None
    replays: dict[int, Result] = field(default_factory=dict)  # By start, the worst first.

    @property
    def mission(self) -> Mission:
        """The mission that the version is an answer to."""
        return MISSION_OF[self.version.name]

    @property
    def medal(self) -> Medal:
        """The medal that it has earned."""
        return Medal.NONE if self.is_stopped else self.mission.medal(self.values)

    @property
    def merit(self) -> tuple[Medal, bool, float]:
        """A key by which the better of two versions is the greater."""
        total = 0.0 if self.is_stopped else self.mission.task.sign * sum(self.values)
        return self.medal, not self.is_stopped, total


def play_drill(
    runner: Runner,
    version: Version,
    seed: int,
    seconds: float = TIME_LIMIT,
    starts: int | None = None,
    replays: int = 0,
    progress: Progress = lambda done: None,
) -> Outcome:
    """Return the outcome of the first `starts`, or of all, with so many replays of the worst.

    Raises MachineError if the machine keeps the code from running.
    """
    outcome = Outcome(version)
    service = functools.partial(DrillService, outcome.mission.lab)
    with contextlib.closing(runner.new_worker(service)) as worker:
        team, seeds = _DrillTeam(worker, version.name), outcome.mission.seeds(seed)[:starts]
        try:
            own_seed = outcome.mission.training_seed(seed)
            outcome.trained = worker.call("load", version, own_seed, seconds, seconds=1.2 * seconds)
            _take_news(worker, outcome, 0)
            team.allow(seconds * max(SMALLEST_SHARE, len(seeds) / outcome.mission.starts))
            worst = _play(team, seeds, outcome, replays, progress)
        except (WorkerError, TeamError, *NONSENSE) as error:
            why = f"{error}.{error.where}" if isinstance(error, WorkerError) else str(error)
            why = why.removeprefix(f"The code of team {team.name} ")
            if isinstance(error, NONSENSE):
                why = f"gave results that the drill cannot score ({one_line(error)})."
            if not outcome.is_stopped:
                outcome.error, outcome.error_start = f"It {why}", team.starts
            outcome.is_stopped = True
        else:
            team.allow(seconds)
            for start, attempt in worst.items():
                outcome.replays[start] = _with_thoughts(team, outcome, seeds, start, attempt)
    return outcome


def _play(
    team: "_DrillTeam", seeds: Sequence[int], outcome: Outcome, replays: int, progress: Progress
) -> dict[int, Attempt]:
    """Return the worst attempts by their start. One with the first error is the very worst."""
    task, worst = outcome.mission.task, dict[int, Attempt]()
    for start, seed in enumerate(seeds, start=1):
        if outcome.is_stopped:
            break
        team.begin(start)
        try:
            worst[start] = attempt = task.play(team, seed)
        finally:
            if team.worker.alive:
                _take_news(team.worker, outcome, start)
        if not math.isfinite(attempt.value):
            raise ValueError(f"the measure is {attempt.value}")
        outcome.values.append(float(attempt.value))
        outcome.is_stopped |= outcome.faulty > FAULTY_SHARE * outcome.mission.starts
        order = sorted(worst, key=lambda n: (n != outcome.error_start, task.sign * worst[n].value))
        worst = {one: worst[one] for one in order[:replays]}
        progress(start)
    return worst


def _take_news(worker: Worker, outcome: Outcome, start: int) -> None:
    error, is_over, printed = worker.call("news", seconds=STEP_LIMIT)
    outcome.printed, outcome.is_stopped = str(printed)[:MOST_TEXT], bool(is_over)
    outcome.faulty += bool(error)
    if error and (is_over or not outcome.error):
        outcome.error, outcome.error_start = str(error)[:MOST_TEXT], start


def _with_thoughts(
    team: "_DrillTeam", outcome: Outcome, seeds: Sequence[int], start: int, attempt: Attempt
) -> Result:
    """Play that start again, now asking why. Code that remembers earlier starts may differ."""
    if team.worker.alive:
        with contextlib.suppress(WorkerError, TeamError, *NONSENSE):
            team.begin(start)
            again = outcome.mission.task.play(Traced(team), seeds[start - 1])
            return (again if again.value == attempt.value else attempt).result
    return attempt.result


class _DrillTeam(RemoteTeam):
    """Its process outlasts each start."""

    lingers = False  # The CPU time of that wait would count against the student's limit.

    def __init__(self, worker: Worker, name: str) -> None:
        super().__init__(name, lambda: self)
        self.worker = self._worker = worker
        self.starts = self._steps = 0

    def allow(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, self.worker.seconds_used + seconds

    def begin(self, start: int) -> None:
        self.starts = start
        self.worker.call("reseed", start, seconds=STEP_LIMIT)

    def step(self, percepts: Sequence[Percept | None]) -> list[Command | None]:
        commands, self._steps = super().step(percepts), self._steps + 1
        if self._steps % GLANCE == 0 and self.worker.seconds_used > self._deadline:
            raise WorkerError(f"is too slow: it had used all of its {self._seconds:g} s")
        return commands

    def close(self) -> None:
        pass
