"""Plays a scenario's episodes. Gymnasium's and PettingZoo's interfaces both rest on this."""

import copy
import dataclasses
import os
import pickle
from collections.abc import Mapping
from functools import cache, partial
from numbers import Integral
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from soccer2d import Soccer2dError
from soccer2d.envs.scenarios import AnyStart, AnyTeam, Scenario, scenario_named
from soccer2d.envs.stepped_drill import SteppedDrill
from soccer2d.match.drill import Start, is_live
from soccer2d.match.entrants import CommandTeam, Entrant
from soccer2d.match.logged_start import LoggedStart
from soccer2d.model.calls import Side
from soccer2d.model.commands import Action
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import CYCLES_A_SECOND
from soccer2d.model.state import Status, index_of, number_of, rows_of, side_of
from soccer2d.team.named import DESCRIPTIONS, built_in
from soccer2d.team.pickling import pickle_with_code
from soccer2d.team.playbook import Playbook
from soccer2d.team.policy import Controls
from soccer2d.team.policy.observation import Observation
from soccer2d.team.policy.slot import check_shirts, hand_over
from soccer2d.team.squad import Squad
from soccer2d.world.scene import Scene

Info = dict[str, Any]
Outcome = tuple[Observation, float, bool, bool, Info]  # With reward, terminated and truncated.

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": CYCLES_A_SECOND}
NOTE = "learner's action"  # The key under which it waits in the player's notes.
SEEDS = 2**63

_name_of = cache(str)  # Of a play mode.


class Episodes:
    """Learners are known by their rows: 0 to 10 on the left, and 11 to 21 on the right."""

    def __init__(
        self,
        scenario: Scenario | str,
        changes: Mapping[str, Any],
        controls: Controls | None,
        render_mode: str | None,
    ) -> None:
        check_render_mode(render_mode)
        self.scenario = scenario = _changed(scenario, changes)
        self._teams = _with_playbook(_team(scenario.team)), _team(scenario.against)
        shirts = _shirts_in(sample := self._draw(np.random.default_rng(0)))
        ours = scenario.learners
        if ours is None:
            ours = [shirt for shirt in shirts[Side.LEFT] if shirt != 1] or shirts[Side.LEFT]
        self.controls: dict[int, Controls] = {}
        self._books: dict[int, Playbook] = {}
        for side, learners, team in zip(
            Side, (ours, scenario.opposing_learners), self._teams, strict=True
        ):
            check_shirts(learners)
            counts = max(0, len(shirts[side]) - 1), len(shirts[side.other])
            used = controls or Controls(scenario.actions, *counts)
            for shirt in sorted(map(int, learners)):
                book = _with_playbook(team).playbook(shirt)
                self.controls[row := index_of(side, shirt)] = used
                self._books[row] = hand_over(book, partial(_act, used), [shirt])
        if not self.controls:
            raise Soccer2dError("An environment needs a learner: give its shirt in `learners`.")
        self._check_start(sample)
        self.playing: list[int] = []  # The learners whose episode goes on.
        self._drill: SteppedDrill | None = None
        self._is_match = self._has_begun = False

    @property
    def drill(self) -> SteppedDrill:
        """The latest episode."""
        if self._drill is None:
            raise Soccer2dError("There is no episode yet. Call `reset` to begin one.")
        return self._drill

    def reset(
        self, rng: np.random.Generator, options: Mapping[str, Any] | None
    ) -> dict[int, tuple[Observation, Info]]:
        """Begin an episode, and return each learner's first observation and info."""
        start, scenario = (options or {}).get("start") or self._draw(rng), self.scenario
        self._check_start(start)
        if self._drill:
            self._drill.close()
        self.playing, seed = [], int(rng.integers(SEEDS))
        self._drill = drill = SteppedDrill(
            start, self._teams, self._books, seed, scenario.full_state, scenario.cycles
        )
        self.playing, self._is_match = [*self._books], start is None
        self._has_begun = is_live(drill.frames[-1])
        info = {"cycle": drill.frames[-1].moment.cycle, "mode": str(drill.frames[-1].mode)}
        scenes = {row: learner.world.scene for row, learner in drill.learners.items()}
        return {row: (self.controls[row].observe(scenes[row]), {**info}) for row in scenes}

    def step(self, actions: Mapping[int, int | Action]) -> dict[int, Outcome]:
        """Play one cycle with the actions that `Controls.read` gave, and return the outcomes."""
        drill, scenario = self.drill, self.scenario
        for row, action in actions.items():
            drill.learners[row].world.scene.memory.notes[NOTE] = action
        before = drill.frames[-1]
        drill.play_cycle()
        after = drill.frames[-1]
        cycle, mode = after.moment.cycle, _name_of(after.mode)
        reward = float(scenario.reward(before, after))
        self._has_begun = self._has_begun or is_live(after)
        is_decided = self._has_begun and bool(scenario.until(after))
        is_time_up = drill.simulator.over or (cycle >= scenario.cycles and not self._is_match)
        outcomes, self.playing = {}, []
        for row in actions:
            scene = drill.learners[row].world.scene
            acted = scene.memory.notes.pop(NOTE, None) is None
            terminated = is_decided or not drill.is_playing(row)
            outcomes[row] = (
                self.controls[row].observe(scene),
                reward if row < TEAM_SIZE else 0.0 - reward,
                terminated,
                is_time_up and not terminated,
                {"cycle": cycle, "mode": mode, "acted": acted},
            )
            if not (terminated or is_time_up):
                self.playing.append(row)
        return outcomes

    def check_running(self) -> None:
        """Raise an error unless an episode is being played."""
        if not self.playing:
            raise Soccer2dError("No episode is being played. Call `reset` to begin one.")

    def close(self) -> None:
        """End the process of any team that has one."""
        self.playing = []
        for part in (*self._teams, self._drill):
            if part and not isinstance(part, CommandTeam):
                part.close()

    def __getstate__(self) -> bytes:
        """A scenario may hold lambdas, which plain `pickle` refuses."""
        try:
            return pickle_with_code(vars(self))
        except (TypeError, pickle.PicklingError) as error:
            raise Soccer2dError(
                f"This environment cannot be copied: {error}. A folder's team, for example, keeps"
                " its state in another process."
            ) from None

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(pickle.loads(state))

    def _draw(self, rng: np.random.Generator) -> AnyStart:
        start = self.scenario.start
        return start(rng) if callable(start) else start

    def _check_start(self, start: AnyStart) -> None:
        if start and isinstance(self._teams[1], CommandTeam):
            raise Soccer2dError('A cmd: team plays only a whole match: use the scenario "11v11".')
        shirts = _shirts_in(start)
        for row in self.controls:
            if number_of(row) not in shirts[side_of(row)]:
                raise Soccer2dError(f"The learner {agent_name(row)} is not in this start.")


def agent_name(row: int) -> str:
    """Return a learner's side and shirt number, as in "left_9"."""
    return f"{side_of(row).name.lower()}_{number_of(row)}"


def spaces_of(controls: Controls) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    """Return a new space of observations, and one of actions."""
    observations = gymnasium.spaces.Box(-1.0, 1.0, (len(controls.names),), np.float32)
    if controls.actions == "skills":
        return observations, gymnasium.spaces.Discrete(controls.action_size)
    return observations, gymnasium.spaces.Box(-1.0, 1.0, (controls.action_size,), np.float32)


def check_render_mode(mode: str | None) -> None:
    """Raise an error unless the environments can render in that mode."""
    if mode is not None and mode not in METADATA["render_modes"]:
        raise Soccer2dError(f'`render_mode` must be "rgb_array" or None, not {mode!r}.')


def rendered(drill: SteppedDrill, mode: str | None) -> NDArray[np.uint8] | None:
    """Return the picture that `render` gives in that mode."""
    if mode is None:
        gymnasium.logger.warn('To render, make the environment with render_mode="rgb_array".')
        return None
    return drill.picture()


def _act(controls: Controls, scene: Scene, book: Playbook) -> Action:
    return controls.act(scene, book, scene.memory.notes.pop(NOTE))


def _changed(scenario: Scenario | str, changes: Mapping[str, Any]) -> Scenario:
    if isinstance(scenario, str):
        scenario = scenario_named(scenario)
    if not isinstance(scenario, Scenario):
        raise Soccer2dError("Give a scenario's name, or a `Scenario(start)`.")
    names = [field.name for field in dataclasses.fields(scenario)]
    for name in changes.keys() - names:
        raise Soccer2dError(f"A scenario has no `{name}`: it has {', '.join(names)}.")
    scenario = dataclasses.replace(scenario, **changes)
    if not (isinstance(scenario.cycles, Integral) and scenario.cycles > 0):
        raise Soccer2dError(f"`cycles` must be a whole number above 0, not {scenario.cycles!r}.")
    return scenario


def _shirts_in(start: AnyStart) -> dict[Side, list[int]]:
    if start is None:
        return {side: [*range(1, TEAM_SIZE + 1)] for side in Side}
    if isinstance(start, Start):
        return {Side.LEFT: [*start.players], Side.RIGHT: [*start.opponents]}
    if not isinstance(start, LoggedStart):
        raise Soccer2dError(f"A start is a `Start` or what `start_at` returns, not {start!r}.")
    present = start.frame.players["status"] & Status.PRESENT.value
    return {side: [number_of(row) for row in rows_of(side) if present[row]] for side in Side}


def _team(team: AnyTeam) -> Entrant:
    """Return a team of this environment's own, since a vector of them is given the same one."""
    if isinstance(team, Playbook):
        return Squad(team)
    if not isinstance(team, str | os.PathLike):
        if not hasattr(team, "step"):
            raise Soccer2dError(f"{team!r} is not a team: give a name, a playbook or a `Team`.")
        return copy.deepcopy(team)
    if team in DESCRIPTIONS:
        return built_in(str(team))
    from soccer2d.cli.teams import find_team  # A folder's team needs the whole course.

    return find_team(os.fspath(team)).recipe()


def _with_playbook(team: Entrant) -> Squad:
    if not isinstance(team, Squad):
        raise Soccer2dError("Learners need a team with a playbook, such as club or a weights file.")
    return team
