"""Any drill as a Gymnasium environment, with one learner."""

from typing import Any

import gymnasium

from soccer2d import Soccer2dError
from soccer2d.envs.episodes import METADATA, Episodes, Info, Outcome, rendered, spaces_of
from soccer2d.envs.scenarios import Scenario
from soccer2d.match.result import Result
from soccer2d.team.policy import Controls
from soccer2d.team.policy.observation import Observation


class DrillEnv(gymnasium.Env[Observation, Any]):
    """A step is one cycle. Further keywords change the fields of the `Scenario`.

    Unless you give `controls`, the learner observes as many players as the start has.
    """

    metadata = METADATA

    def __init__(
        self,
        scenario: Scenario | str,
        *,
        controls: Controls | None = None,
        render_mode: str | None = None,
        **changes: Any,
    ) -> None:
        self._episodes = Episodes(scenario, changes, controls, render_mode)
        if (count := len(self._episodes.controls)) > 1:
            raise Soccer2dError(
                f"Gymnasium has one agent, but this scenario has {count} learners:"
                " give one shirt, as in `learners=[9]`, or use `parallel_env`."
            )
        [(self._row, self.controls)] = self._episodes.controls.items()
        self.observation_space, self.action_space = spaces_of(self.controls)
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Begin an episode, at `options["start"]` if given. Return the observation and the info."""
        super().reset(seed=seed)
        return self._episodes.reset(self.np_random, options)[self._row]

    def step(self, action: Any) -> Outcome:
        """Play one cycle. Return the observation, reward, terminated, truncated and the info."""
        self._episodes.check_running()
        return self._episodes.step({self._row: self.controls.read(action)})[self._row]

    def render(self) -> Any:
        """Return the pitch as an array of RGB pixels."""
        return rendered(self._episodes.drill, self.render_mode)

    def replay(self) -> Result:
        """Return the latest episode. A notebook shows it as a replay."""
        return self._episodes.drill.result()

    def close(self) -> None:
        """End the process of any team that has one."""
        self._episodes.close()
