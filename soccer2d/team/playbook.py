"""The playbook: the functions (slots) and weights that make one team differ from another."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from soccer2d.model.choices import Choice, Weights
from soccer2d.model.commands import Action, Catch, Dash, Kick, Tackle, Turn, ViewWidth
from soccer2d.model.geometry import Vec
from soccer2d.team.rebind import rebind
from soccer2d.world.beliefs import Ball, Me
from soccer2d.world.scene import Scene

FindChoices = Callable[[Scene, Weights], list[Choice]]


class FindPasses(Protocol):
    def __call__(self, scene: Scene, weights: Weights, one_touch: bool = False) -> list[Choice]: ...


@dataclass(frozen=True)
class Playbook:
    """Change a slot with `dataclasses.replace`, and a helper of any slot with `using`."""

    name: str
    weights: Weights
    # Perception
    perceive: Callable[..., None]
    intercept_table: Callable[..., tuple[int, int, int, int, int]]
    look: Callable[[Scene, Action | None], tuple[ViewWidth | None, float | None]]
    talk: Callable[[Scene, Choice | None], tuple[str | None, int]]
    # Without the ball
    run_to: Callable[[Me, Vec], Turn | Dash]
    cruise_power: Callable[[Scene], float]
    formation: Callable[[Vec, int], Vec]
    kick_off_places: Sequence[Vec]
    should_chase: Callable[[Scene], bool]
    chase_point: Callable[[Scene], Vec]
    try_tackle: Callable[[Scene, float], Tackle | None]
    # With the ball
    find_shots: FindChoices
    find_passes: FindPasses
    find_dribbles: FindChoices
    find_clearances: FindChoices
    kick_at: Callable[[Me, Ball, Vec], Kick]
    # In goal
    guard_point: Callable[[Scene], Vec]
    save_point: Callable[[Scene], Vec | None]
    try_catch: Callable[[Scene], Catch | None]

    def using(self, replacements: Mapping[Callable[..., Any], Callable[..., Any]]) -> "Playbook":
        """A playbook in which each library function gives way to its replacement.

        This reaches helpers deep inside a slot, and no other playbook notices.
        """
        slots = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return Playbook(**dict(zip(slots, rebind(slots.values(), replacements), strict=True)))
