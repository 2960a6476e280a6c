"""The duel: one defender, who learns, against one dribbler."""

from dataclasses import replace
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from soccer2d import Soccer2dError
from soccer2d.envs.episodes import METADATA, check_render_mode, rendered
from soccer2d.envs.stepped_drill import SteppedDrill
from soccer2d.learn import duels
from soccer2d.learn.gain import HELD_OUT
from soccer2d.match.result import Result
from soccer2d.skills.defending.pressing import Measures, Press, in_duel, observe_duel, press_with
from soccer2d.team.playbook import Playbook
from soccer2d.team.squad import Squad

Observation = NDArray[np.float64]

ROW = duels.BACK - 1
FAR = 60  # Metres or cycles. A larger measure is cut to this.
LOWEST = Measures(0, -FAR, 0, facing=0, odds=0, loose=0, late=-FAR, pace=-3, turned=0)
HIGHEST = Measures(FAR, FAR, FAR, 180, odds=1, loose=FAR, late=FAR, pace=3, turned=180)


class DuelEnv(gymnasium.Env[Observation, int]):
    """An observation is the `Measures` of the duel, and an action is a move of `Press`.

    A step lasts until the defender next has a choice, which is usually one cycle. In between, the
    defender plays by `book`. The rewards of an episode add up to the score of the drill `duel`.
    The episode terminates when the duel is decided, and is truncated when its time is up.
    """

    metadata = METADATA

    def __init__(
        self,
        book: Playbook = duels.DEFENDER,
        full_state: bool = False,
        render_mode: str | None = None,
    ) -> None:
        check_render_mode(render_mode)
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Box(
            np.array(LOWEST, float), np.array(HIGHEST, float), dtype=np.float64
        )
        self.action_space = gymnasium.spaces.Discrete(len(Press))  # type: ignore[assignment]
        self._books = [replace(book, press=partial(press_with, move=move)) for move in Press]
        self._full_state = full_state
        self._drill: SteppedDrill | None = None
        self._paid = 0.0  # The rewards of this episode so far.
        self._is_running = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a new duel, and return its first observation and an empty dictionary."""
        super().reset(seed=seed)
        luck = int(self.np_random.integers(HELD_OUT))
        book = self._books[Press.USUAL]
        teams = Squad(book), Squad(duels.dribbler(luck))
        self._drill = SteppedDrill(
            duels.start(luck), teams, {ROW: book}, luck, self._full_state, duels.LIMIT
        )
        self._paid, self._is_running = 0.0, True
        return _observation(self._drill), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move. Return the observation, reward, terminated, truncated, and `cycles` used."""
        if not (self._is_running and (drill := self._drill)):
            raise Soccer2dError("No duel is being played. Call `reset` to begin one.")
        if not (isinstance(action, int | np.integer) and 0 <= action < len(Press)):
            raise Soccer2dError(f"{action!r} is no move: give an int from 0 to {len(Press) - 1}.")
        before, origin = len(drill.frames), drill.frames[0].ball.position
        defender = drill.learners[ROW]
        while True:
            defender.book = self._books[action if in_duel(defender.world.scene) else Press.USUAL]
            drill.play_cycle()
            terminated = duels.is_decided(origin, drill.frames[-1])
            truncated = not terminated and drill.frames[-1].moment.cycle >= duels.LIMIT
            if terminated or truncated or in_duel(defender.world.scene):
                break
        score = duels.score(origin, drill.frames[-1])
        reward, self._paid = score - self._paid, score
        self._is_running = not (terminated or truncated)
        info = {"cycles": len(drill.frames) - before}
        return _observation(drill), reward, terminated, truncated, info

    def render(self) -> Any:
        """Return the pitch as an array of RGB pixels."""
        return rendered(self._latest(), self.render_mode)

    def replay(self) -> Result:
        """Return the latest episode. A notebook shows it as a replay."""
        return self._latest().result()

    def _latest(self) -> SteppedDrill:
        if self._drill is None:
            raise Soccer2dError("There is no duel to show yet. Call `reset` to begin one.")
        return self._drill


def _observation(drill: SteppedDrill) -> Observation:
    measures = observe_duel(drill.learners[ROW].world.scene)
    observation: Observation = np.array(measures, float).clip(LOWEST, HIGHEST)
    return observation
