"""What a touch was: a shot, a pass, or part of a dribble. The limits are ours.

A log does not say what a player meant, so each is judged by what the ball did.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from soccer2d.logs.touches import Contact, Footage, Leg
from soccer2d.model.calls import OFFENCES, Mode, Side
from soccer2d.model.geometry import distance, length
from soccer2d.model.pitch import GOAL_Y, HALF_LENGTH, THEIR_GOAL, in_our_penalty_area
from soccer2d.model.state import Status, index_of, rows_of

SHORTEST = 3.0  # Metres that the ball must go for a pass or a dribble.
SHOT_RANGE, SHOT_MARGIN = 32.0, 3.0  # Metres from the goal, and beyond a post.
SHOT_SPEED = 1.5  # Metres a cycle.
WING = 14.0  # The y beyond which a ball into the area is a cross.
THIRD = HALF_LENGTH / 3  # The x at which the attacking third begins.
CLEARANCE_SPEED = 2.0
OUT = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)


class Move(NamedTuple):
    """One team's touches, from getting the ball to losing it or to a whistle."""

    side: Side
    legs: list[Leg]
    ending: str
    shots: list[Leg]


def outcome(leg: Leg) -> str:
    """`kept` by the same player, `completed` to a teammate, or how it was lost."""
    touch, later, whistle = leg.touch, leg.next, leg.whistle
    if later and later.side is touch.side:
        return "kept" if later.number == touch.number else "completed"
    if later:
        by_contact = {Contact.CATCH: "caught", Contact.TACKLE: "tackled"}
        return by_contact.get(later.contact, "intercepted")
    if whistle and whistle.what is Mode.GOAL:
        return "goal" if whistle.side is touch.side else "own_goal"
    if whistle and whistle.what in OFFENCES:
        ours = "offside" if whistle.what is Mode.OFFSIDE else "offence"
        return ours if whistle.side is touch.side else "fouled"
    return "out" if whistle and whistle.what in OUT else "stopped"


def is_shot(leg: Leg, decay: float) -> bool:
    """It scored; or it was hard, from within range, near the goal, and not met by a teammate."""
    ball, step, ending = leg.touch.ball, leg.touch.step, outcome(leg)
    if ending in ("goal", "kept", "completed"):
        return ending == "goal"
    if length(step) < SHOT_SPEED or distance(ball, THEIR_GOAL) > SHOT_RANGE:
        return False
    gets_there = step.x > 0 and step.x >= (HALF_LENGTH - ball.x) * (1 - decay)
    return gets_there and abs(aim(leg)) < GOAL_Y + SHOT_MARGIN


def aim(leg: Leg) -> float:
    """The y at which the ball was heading for their goal line."""
    ball, step = leg.touch.ball, leg.touch.step
    return ball.y + step.y * (HALF_LENGTH - ball.x) / step.x if step.x > 0 else leg.end.y


def is_pass(leg: Leg, decay: float) -> bool:
    ending = outcome(leg)
    if leg.touch.contact is not Contact.KICK or ending in ("kept", "own_goal", "stopped"):
        return False
    far = distance(leg.touch.ball, leg.end) >= SHORTEST
    return far and not is_shot(leg, decay) and not _is_lost_dribble(leg)


def pass_kind(leg: Leg, footage: Footage) -> str:
    start, end, side = leg.touch.ball, leg.end, leg.touch.side
    if start.x > THIRD and abs(start.y) > WING > abs(end.y) and in_our_penalty_area(-end, 0.0):
        return "cross"
    opponents = footage.players[leg.touch.frame, rows_of(side.other)]
    xs = np.sort(opponents["x"][opponents["status"] & Status.PRESENT.value != 0] * side)
    if len(xs) > 1 and start.x < xs[-2] < end.x and end.x > 0:
        return "through"
    hard = length(leg.touch.step) >= CLEARANCE_SPEED and distance(start, end) > 20
    if start.x < -THIRD and hard and outcome(leg) != "completed":
        return "clearance"
    return "forward" if end.x >= start.x else "back"


def dribbles(legs: list[Leg]) -> Iterator[list[Leg]]:
    """Each run of one player's touches that takes the ball far enough."""
    for (*_, kept), run in itertools.groupby(
        legs, lambda leg: (leg.touch.side, leg.touch.number, _is_carried(leg))
    ):
        if kept and distance((own := list(run))[0].touch.ball, own[-1].end) >= SHORTEST:
            yield own


def moves(legs: list[Leg], decay: float) -> list[Move]:
    found, run = [], []
    for leg in legs:
        run.append(leg)
        if (ending := outcome(leg)) not in ("kept", "completed"):
            found.append(Move(leg.touch.side, run, ending, [s for s in run if is_shot(s, decay)]))
            run = []
    return found


def is_keeper(footage: Footage, frame: int, side: Side, number: int) -> bool:
    return bool(footage.players["status"][frame, index_of(side, number)] & Status.GOALIE.value)


def _is_carried(leg: Leg) -> bool:
    return outcome(leg) == "kept" or (_is_lost_dribble(leg) and outcome(leg) != "completed")


def _is_lost_dribble(leg: Leg) -> bool:
    """A soft touch that no teammate got was more likely a dribble."""
    lost = outcome(leg) in ("intercepted", "tackled", "fouled", "out")
    return lost and leg.touch.contact is Contact.KICK and length(leg.touch.step) < 1.2
