"""Any drill or match as a PettingZoo parallel environment. Make one with `parallel_env`."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from soccer2d import Soccer2dError
from soccer2d.envs.episodes import METADATA, Episodes, Info, agent_name, rendered, spaces_of
from soccer2d.envs.scenarios import Scenario
from soccer2d.match.result import Result
from soccer2d.model.commands import Action
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import Status
from soccer2d.team.policy import Controls
from soccer2d.team.policy.observation import BALL_SPEED, PLAYER_SPEED, X_SCALE, Y_SCALE, Observation

STATE_SIZE = 4 + 2 * TEAM_SIZE * 7


class TeamEnv(ParallelEnv):  # type: ignore[misc]
    """An agent is named by its side and shirt, as "left_9" is. A step is one cycle."""

    metadata = METADATA | {"name": "soccer2d_v0", "is_parallelizable": True}

    def __init__(
        self,
        scenario: Scenario | str,
        *,
        controls: Controls | None = None,
        render_mode: str | None = None,
        **changes: Any,
    ) -> None:
        self._episodes = Episodes(scenario, changes, controls, render_mode)
        self._rows = {agent_name(row): row for row in self._episodes.controls}
        self.controls = {agent: self._episodes.controls[row] for agent, row in self._rows.items()}
        self.possible_agents = [*self._rows]
        self.agents: list[str] = []
        spaces = {agent: spaces_of(controls) for agent, controls in self.controls.items()}
        self.observation_spaces = {agent: pair[0] for agent, pair in spaces.items()}
        self.action_spaces = {agent: pair[1] for agent, pair in spaces.items()}
        self.state_space = gymnasium.spaces.Box(-1.0, 1.0, (STATE_SIZE,), np.float32)
        self.render_mode = render_mode
        self.np_random, _ = seeding.np_random()

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        """Return the space of that agent's observations."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        """Return the space of that agent's actions."""
        return self.action_spaces[self._known(agent)]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Begin an episode, at `options["start"]` if given. Return observations and infos."""
        if seed is not None:
            self.np_random, _ = seeding.np_random(seed)
        observations, infos = self._by_agent(self._episodes.reset(self.np_random, options))
        return observations, infos

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        """Play one cycle. Return observations, rewards, terminations, truncations and infos."""
        self._episodes.check_running()
        if not isinstance(actions, Mapping):
            raise Soccer2dError(f"Give a dictionary of actions for {', '.join(self.agents)}.")
        for agent in actions:
            if self._known(agent) not in self.agents:
                raise Soccer2dError(f"{agent} has been sent off, so it cannot act.")
        read = {self._rows[agent]: self._read(agent, actions) for agent in self.agents}
        return self._by_agent(self._episodes.step(read))

    def state(self) -> NDArray[np.float32]:
        """Return the truth, for a central critic. It is scaled as the observations are.

        The ball's x, y, vx and vy come first. Each of the 22 players then has the same four, the
        cosine and sine of the body's angle, and 1. A player who is not on the pitch has zeros.
        """
        frame = self._episodes.drill.frames[-1]
        ball, players, body = frame.ball, frame.players, np.radians(frame.players["body"])
        places = players["x"] / X_SCALE, players["y"] / Y_SCALE
        speeds = players["vx"] / PLAYER_SPEED, players["vy"] / PLAYER_SPEED
        rows = np.column_stack([*places, *speeds, np.cos(body), np.sin(body), np.ones(len(body))])
        rows[players["status"] & Status.PRESENT.value == 0] = 0.0
        values = [ball.x / X_SCALE, ball.y / Y_SCALE, *(ball.velocity / BALL_SPEED), *rows.flat]
        return np.array(values, np.float32).clip(-1.0, 1.0)

    def render(self) -> NDArray[np.uint8] | None:
        """Return the pitch as an array of RGB pixels."""
        return rendered(self._episodes.drill, self.render_mode)

    def replay(self) -> Result:
        """Return the latest episode. A notebook shows it as a replay."""
        return self._episodes.drill.result()

    def close(self) -> None:
        """End the process of any team that has one."""
        self._episodes.close()

    def _known(self, agent: str) -> str:
        if agent not in self._rows:
            raise Soccer2dError(f"There is no agent {agent!r}: give {', '.join(self._rows)}.")
        return agent

    def _read(self, agent: str, actions: Mapping[str, Any]) -> int | Action:
        if agent not in actions:
            raise Soccer2dError(f"There is no action for {agent}: every agent in play needs one.")
        try:
            return self.controls[agent].read(actions[agent])
        except Soccer2dError as error:
            raise Soccer2dError(f"{agent}: {error}") from None

    def _by_agent(self, outcomes: Mapping[int, tuple[Any, ...]]) -> tuple[dict[str, Any], ...]:
        """Note who plays on, and return a dictionary by agent for each part of the outcomes."""
        self.agents = [*map(agent_name, self._episodes.playing)]
        names, parts = [*map(agent_name, outcomes)], zip(*outcomes.values(), strict=True)
        return tuple(dict(zip(names, part, strict=True)) for part in parts)
