"""Where the ball is put for a restart."""

import math

from soccer2d.model.calls import Side
from soccer2d.model.geometry import Vec
from soccer2d.model.pitch import (
    GOAL_AREA_X,
    GOAL_AREA_Y,
    GOAL_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
    POST_RADIUS,
    in_our_penalty_area,
    onto_pitch,
)

HAIR = 1e-10  # Metres.


def in_penalty_area(ball: Vec, defenders: Side, ball_size: float) -> bool:
    """Does any part of the ball lie in the area that this side defends?"""
    return in_our_penalty_area(ball * defenders, -ball_size) and (
        abs(ball.x) <= HALF_LENGTH + ball_size
    )


def crossed_goal_mouth(before: Vec, after: Vec, ball_size: float) -> bool:
    """Did the whole ball just go over a goal line, between the posts?"""
    line, post = HALF_LENGTH + ball_size, GOAL_Y + POST_RADIUS
    if not abs(before.x) <= line < abs(after.x):
        return False
    if abs(before.x) > HALF_LENGTH and abs(before.y) > post:  # It came through the side netting.
        return False
    share = (math.copysign(line, after.x) - before.x) / (after.x - before.x)
    return abs(before.y + share * (after.y - before.y)) <= post


def out_of_penalty_area(spot: Vec, defenders: Side) -> Vec:
    """A spot on the pitch. From inside that side's area it goes to the area's nearer corner."""
    spot = onto_pitch(spot, 0.0)
    if not in_our_penalty_area(spot * defenders, 0.0):
        return spot
    return _on_that_wing(-defenders * (PENALTY_AREA_X - HAIR), PENALTY_AREA_Y + HAIR, spot)


def out_of_goal_area(spot: Vec) -> Vec:
    """A spot on the pitch. From inside a goal area it goes straight out to the front line."""
    spot = onto_pitch(spot, 0.0)
    return Vec(math.copysign(GOAL_AREA_X - HAIR, spot.x), spot.y) if _in_goal_area(spot) else spot


def goal_kick_spot(ball: Vec) -> Vec:
    return _on_that_wing(math.copysign(GOAL_AREA_X, ball.x), GOAL_AREA_Y, ball)


def corner_spot(ball: Vec, margin: float) -> Vec:
    return _on_that_wing(math.copysign(HALF_LENGTH - margin, ball.x), HALF_WIDTH - margin, ball)


def offside_spot(mark: Vec, margin: float) -> Vec:
    near_goal = abs(mark.x) > HALF_LENGTH or _in_goal_area(mark)
    return goal_kick_spot(mark) if near_goal else onto_pitch(mark, margin)


def _in_goal_area(spot: Vec) -> bool:
    return abs(spot.x) >= GOAL_AREA_X and abs(spot.y) <= GOAL_AREA_Y


def _on_that_wing(x: float, y: float, ball: Vec) -> Vec:
    return Vec(x, y if ball.y > 0 else -y)
