"""Puts a policy into a playbook's slots for open play."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Any

from soccer2d import Soccer2dError
from soccer2d.model.commands import Action
from soccer2d.model.geometry import distance
from soccer2d.model.pitch import TEAM_SIZE, THEIR_GOAL
from soccer2d.team.open_play import keep_goal, play_outfield
from soccer2d.team.playbook import Playbook
from soccer2d.team.policy.controls import Controls
from soccer2d.team.policy.observation import Observation
from soccer2d.world.scene import Scene

Policy = Callable[[Observation], Any]
Condition = Callable[[Scene], bool]
Decision = Callable[[Scene, Playbook], Action]

OUTFIELD = tuple(range(2, TEAM_SIZE + 1))  # shirt numbers
NEAR_GOAL = 30.0  # m from the ball to their goal


def always(scene: Scene) -> bool:
    """Return True, as in training."""
    return True


def first_to_ball(scene: Scene) -> bool:
    """Return whether no teammate and no opponent can reach the ball before this player."""
    return scene.race.mine <= scene.race.first


def near_goal(scene: Scene) -> bool:
    """Return whether the player is first to a ball that is within 30 m of their goal."""
    return first_to_ball(scene) and distance(scene.ball, THEIR_GOAL) <= NEAR_GOAL


CONDITIONS = {condition.__name__: condition for condition in (always, first_to_ball, near_goal)}


def with_policy(
    book: Playbook,
    policy: Policy,
    controls: Controls,
    shirts: Collection[int] = OUTFIELD,
    when: Condition | str = always,
) -> Playbook:
    """Return a playbook in which the policy decides for those shirts, whenever `when` holds.

    `controls` must be those that the policy was trained with. As in training, the playbook still
    looks, talks, plays the restarts, and turns to find a ball that the player has lost.
    """
    return hand_over(book, partial(_ask, policy, controls), shirts, when)


def hand_over(
    book: Playbook, decide: Decision, shirts: Collection[int], when: Condition | str = always
) -> Playbook:
    """Return a playbook in which `decide` makes those players' decisions in open play."""
    check_shirts(shirts)
    choose = partial(_choose, decide, tuple(shirts), condition_of(when))
    return replace(
        book,
        play_outfield=partial(choose, book.play_outfield or play_outfield),
        keep_goal=partial(choose, book.keep_goal or keep_goal),
        holds_course_beyond=math.inf,  # Otherwise a step would be repeated without a decision.
    )


def condition_of(when: Condition | str) -> Condition:
    """Return the condition with that name, or the function itself."""
    if callable(when):
        return when
    if when not in CONDITIONS:
        raise Soccer2dError(f"`when` must be one of {', '.join(CONDITIONS)}, not {when!r}.")
    return CONDITIONS[when]


def check_shirts(shirts: Collection[int]) -> None:
    """Raise an error unless these are shirt numbers."""
    if not isinstance(shirts, Collection) or any(n not in (1, *OUTFIELD) for n in shirts):
        raise Soccer2dError(f"Give a list of shirt numbers from 1 to {TEAM_SIZE}, not {shirts!r}.")


def _ask(policy: Policy, controls: Controls, scene: Scene, book: Playbook) -> Action:
    return controls.act(scene, book, controls.read(policy(controls.observe(scene))))


def _choose(
    decide: Decision,
    shirts: tuple[int, ...],
    when: Condition,
    usual: Decision,
    scene: Scene,
    book: Playbook,
) -> Action:
    # The taker of a restart may not touch the ball again, and no observation says who took it.
    is_free = scene.me.number in shirts and not scene.memory.took_restart
    return decide(scene, book) if is_free and when(scene) else usual(scene, book)
