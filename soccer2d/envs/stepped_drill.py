"""Play that waits in every cycle, after the learners have sensed and before they decide."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from soccer2d.logs.recording import Frame
from soccer2d.match.drill import Start
from soccer2d.match.embedded import distinct_names, new_match, take_side
from soccer2d.match.entrants import CommandTeam, Entrant
from soccer2d.match.hosted import HostedMatch
from soccer2d.match.logged_start import LoggedStart
from soccer2d.match.practice import stage
from soccer2d.match.result import Result
from soccer2d.model.calls import Side
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import match_params
from soccer2d.model.state import number_of
from soccer2d.model.team import Team
from soccer2d.sim.simulator import Simulator
from soccer2d.team.playbook import Playbook
from soccer2d.team.player import Player
from soccer2d.team.squad import Idle


class SteppedDrill:
    """`learners` has a `Player` for each row of `books`, and the teams play the other rows.

    With the same start, seed and decisions, it plays exactly as `drill` does. With no start, it
    plays a match of that many cycles as `play_match` does, and first waits at the kick-off.
    In a match, the right team may be another program.
    """

    def __init__(
        self,
        start: Start | LoggedStart | None,
        teams: tuple[Team, Entrant],
        books: Mapping[int, Playbook],
        seed: int,
        full_state: bool,
        cycles: int,
    ) -> None:
        left, right = teams
        self._seed, self._hosted = seed, None
        self.simulator: Simulator
        if isinstance(right, CommandTeam):
            self._hosted = HostedMatch(left.name, right, seed, cycles, full_state)
            self.simulator, right = self._hosted.simulator, Idle()
            self._hosted.play_cycle([])
        elif start:
            self.simulator = stage(start, distinct_names(left.name, right.name), seed, full_state)
        else:
            names = distinct_names(left.name, right.name)
            self.simulator = new_match(names, seed, match_params(cycles), full_state)
            self.simulator.step()
        assert self.simulator.recording
        self._recording = self.simulator.recording
        self.frames: list[Frame] = self._recording.frames  # The truth, cycle by cycle.
        self._teams = (
            (take_side(self.simulator, Side.LEFT, left), slice(TEAM_SIZE)),
            (take_side(self.simulator, Side.RIGHT, right), slice(TEAM_SIZE, None)),
        )
        rules = self.simulator.game.rules
        self.learners = {row: Player(book, number_of(row), rules) for row, book in books.items()}
        self._perceive(self.simulator.percepts)
        while not self.frames:  # The wait for the kick-off has none.
            self.play_cycle()

    def is_playing(self, row: int) -> bool:
        """Return whether that learner is on the pitch. A red card ends that."""
        return row in self._waiting

    def play_cycle(self) -> None:
        """Play one cycle, in which each learner decides by its `book`."""
        commands: list[Command | None] = [None] * len(self._percepts)
        for team, rows in self._teams:
            if any(percepts := self._percepts[rows]):
                commands[rows] = team.step(percepts)
        for row, (percept, repeating) in self._waiting.items():
            learner = self.learners[row]
            commands[row] = learner.respond(percept, learner.choose(percept, repeating))
        self._perceive((self._hosted or self.simulator).play_cycle(commands))

    def result(self) -> Result:
        """Return what has happened so far. A notebook shows it as a replay."""
        game, recording = self.simulator.game, self._recording
        return Result(recording.names, game.score, game.moment.cycle, self._seed, recording)

    def picture(self) -> NDArray[np.uint8]:
        """Return the pitch as it is now, as rows of RGB pixels."""
        from soccer2d.viz.clip import as_pixels  # It loads Pillow and Matplotlib.

        return as_pixels(self.frames, self._recording.names)

    def close(self) -> None:
        """End the other program, if one plays."""
        if self._hosted:
            self._hosted.close()

    def _perceive(self, percepts: list[Percept | None]) -> None:
        self._percepts = percepts
        self._waiting: dict[int, tuple[Percept, bool]] = {}
        for row, learner in self.learners.items():
            if percept := percepts[row]:
                self._waiting[row], percepts[row] = (percept, learner.perceive(percept)), None
