"""What a team did with the ball in a match, and what came of it: the data of `self_play`.

A choice is worth the goals that follow it. A goal counts for less the later it comes, by DISCOUNT
for each cycle. To wait for the real goal would be right on average, but very noisy. So the target
of a choice is mostly the network's own estimate at the next few choices. That is
temporal-difference learning, TD(λ):

    target = discount·((1 − λ)·estimate at the next choice + λ·target of the next choice)

There are two targets, for our goals and for theirs. They change places when the ball does.
"""

import bisect
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer2d.logs.plays import outcome
from soccer2d.logs.recording import Recording
from soccer2d.logs.touches import Footage, Leg
from soccer2d.model.calls import Side
from soccer2d.model.choices import Play
from soccer2d.model.compiled import kernel
from soccer2d.model.table import Table, record, table_of

DISCOUNT = 0.995  # for each cycle
TRACE = 0.93  # λ, for each cycle until the next choice,
TRACE_CYCLES = 8  # but for no more than these
KEPT = ("kept", "completed", "goal", "fouled")

Floats = NDArray[np.float32]


class Decision(NamedTuple):
    """One choice, as the player saw it."""

    cycle: int
    side: Side
    number: int
    play: Play
    features: Floats
    needs_set_up: bool  # The kick is too hard for one touch.


@record
class Step:
    """What followed a choice."""

    works: bool = False  # It scored, if it is a shot, and otherwise the team kept the ball.
    is_set_up: bool = False  # It only prepared the same player's next choice.
    changes_sides: bool = False  # The next choice is the other team's.
    goal: int = 0  # 1 if this team scored before the next choice, and -1 if the other did.
    cycles: int = 0  # Until that goal, or until the next choice.
    later: int = 0  # How many rows later the next choice is, or 0 if there is none.


class Experience(NamedTuple):
    """A row of features and a step for each choice, in the order of time."""

    features: Floats
    steps: Table[Step]


def experience_of(decisions: Sequence[Decision], recording: Recording) -> Experience:
    """Return the experience in both teams' decisions, given the record of their match."""
    decisions = sorted(decisions, key=lambda decision: decision.cycle)
    legs, goals = Footage(recording).legs, _goals(recording)
    cycles, steps = [decision.cycle for decision in decisions], []
    for row, decision in enumerate(decisions):
        step = Step(works=has_worked(decision, legs))
        if (following := bisect.bisect_right(cycles, decision.cycle)) < len(decisions):
            later = decisions[following]
            step.later, step.cycles = following - row, later.cycle - decision.cycle
            step.changes_sides = later.side is not decision.side
            is_same_player = not step.changes_sides and later.number == decision.number
            step.is_set_up = decision.needs_set_up and is_same_player and step.cycles == 1
        for cycle, side in reversed(goals):
            if decision.cycle < cycle and (not step.later or cycle <= cycles[following]):
                step.goal, step.cycles = side * decision.side, cycle - decision.cycle
        steps.append(step)
    for row in reversed(range(len(steps))):  # A touch that sets up a kick shares the kick's fate.
        if steps[row].is_set_up and steps[row].works:
            steps[row].works = steps[row + steps[row].later].works
        else:
            steps[row].is_set_up = False
    return Experience(np.array([one.features for one in decisions]), table_of(Step, steps))


def has_worked(decision: Decision, legs: Sequence[Leg]) -> bool:
    """Return whether a shot scored, or after any other choice the team kept the ball."""
    index = bisect.bisect_left(legs, decision.cycle, key=lambda leg: leg.touch.cycle)
    if index == len(legs) or legs[index].touch.side is not decision.side:
        return False
    if legs[index].touch.cycle > decision.cycle:  # The player ran on without a touch.
        return not (index and legs[index - 1].whistle)
    is_struck = decision.play is Play.SHOT and not decision.needs_set_up
    ending = outcome(legs[index])
    return ending == "goal" if is_struck else ending in KEPT


def joined(matches: Sequence[Experience]) -> Experience:
    """Return the experience of several matches as one."""
    steps: Any = [match.steps for match in matches]
    features = np.concatenate([match.features for match in matches])
    return Experience(features, np.concatenate(steps, dtype=steps[0].dtype))  # type: ignore[arg-type]


@kernel
def td_targets(steps: Table[Step], estimates: Floats) -> Floats:
    """Return, for each choice, the discounted chances of a goal for its team and against it.

    `estimates` has the network's two chances for each choice.
    """
    targets = np.zeros_like(estimates)
    for row in range(len(steps) - 1, -1, -1):
        step = steps[row]
        later, discount = row + step.later, DISCOUNT**step.cycles
        trace = 1.0 if step.is_set_up else TRACE ** min(step.cycles, TRACE_CYCLES)
        for team in range(2):
            if step.goal:
                targets[row, team] = discount if step.goal == 1 - 2 * team else 0.0
            elif step.later:
                then = 1 - team if step.changes_sides else team
                mixed = (1 - trace) * estimates[later, then] + trace * targets[later, then]
                targets[row, team] = discount * mixed
            else:  # The final whistle says nothing about the choice.
                targets[row, team] = estimates[row, team]
    return targets


def _goals(recording: Recording) -> list[tuple[int, Side]]:
    goals = []
    for before, after in itertools.pairwise(recording.frames):
        for side, old, new in zip(Side, before.score.goals, after.score.goals, strict=True):
            if new > old:
                goals.append((after.moment.cycle, side))
    return goals
