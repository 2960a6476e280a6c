"""What a policy observes and how it acts. Training and play share this one definition."""

import math
import operator
import reprlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from soccer2d import Soccer2dError
from soccer2d.model.commands import Action, validate
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.team.playbook import Playbook
from soccer2d.team.policy.actions import COMMAND_NAMES, Skill, command_of, use_skill
from soccer2d.team.policy.observation import Observation, observation_names, observe
from soccer2d.world.scene import Scene


@dataclass(frozen=True)
class Controls:
    """For an observation of your own, make a subclass with other `names` and another `observe`."""

    actions: str = "skills"  # Or "commands".
    teammates: int = 0  # How many of the nearest are observed, and can be passed to.
    opponents: int = 0  # How many of the nearest are observed.

    def __post_init__(self) -> None:
        if self.actions not in ("skills", "commands"):
            raise Soccer2dError(f'`actions` must be "skills" or "commands", not {self.actions!r}.')
        for name, most in (("teammates", TEAM_SIZE - 1), ("opponents", TEAM_SIZE)):
            if type(count := getattr(self, name)) is not int or not 0 <= count <= most:
                raise Soccer2dError(f"`{name}` must be an int from 0 to {most}, not {count!r}.")

    @property
    def names(self) -> tuple[str, ...]:
        """The name of each number in an observation."""
        return observation_names(self.teammates, self.opponents)

    @property
    def action_size(self) -> int:
        """How many skills there are to choose from, or how many numbers make up a command."""
        return Skill.PASS + self.teammates if self.actions == "skills" else len(COMMAND_NAMES)

    def observe(self, scene: Scene) -> Observation:
        """Return what the player believes, as numbers from -1 to 1."""
        return observe(scene, self.teammates, self.opponents)

    def read(self, action: Any) -> int | Action:
        """Return the skill or the command that a policy's action stands for, or raise an error."""
        return self._skill(action) if self.actions == "skills" else self._command(action)

    def act(self, scene: Scene, book: Playbook, action: int | Action) -> Action:
        """Return the body's command for an action that `read` has returned."""
        return use_skill(scene, book, action) if isinstance(action, int) else action

    def _skill(self, action: Any) -> int:
        try:
            if 0 <= (skill := operator.index(action)) < self.action_size:
                return skill
        except TypeError:
            pass
        wanted = f"one int from 0 to {self.action_size - 1}"
        raise Soccer2dError(f"{reprlib.repr(action)} is not a skill: give {wanted}.")

    def _command(self, action: Any) -> Action:
        try:
            if not isinstance(action, np.ndarray) and isinstance(action, Action):
                validate(action)
                return action
            values = np.asarray(action, float)
        except (TypeError, ValueError) as error:
            raise Soccer2dError(f"{reprlib.repr(action)} is not a command: {error}.") from None
        if values.shape != (len(COMMAND_NAMES),):
            raise Soccer2dError(
                f"A command is an array of shape ({len(COMMAND_NAMES)},),"
                f" but this action has the shape {values.shape}."
            )
        numbers = values.tolist()
        if not math.isfinite(sum(numbers)):
            for name, number in zip(COMMAND_NAMES, numbers, strict=True):
                if not math.isfinite(number):
                    raise Soccer2dError(f"A command must be finite, but its `{name}` is {number}.")
        return command_of(numbers)
