"""Moves players to where the laws want them at a restart."""

import math

from soccer2d.model.calls import Mode, Side
from soccer2d.model.geometry import Vec, clamp, distance, resize
from soccer2d.model.pitch import (
    CENTRE_CIRCLE,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
    in_our_penalty_area,
    on_pitch,
    onto_pitch,
)
from soccer2d.sim.game import Game
from soccer2d.sim.referee.spots import in_penalty_area

CLOSE_WALL = 5.5  # Metres: the distance kept at a free kick in the offender's own area.
MAY_STAND_ON_GOAL_LINE = frozenset({Mode.BACK_PASS, Mode.FOUL_CHARGE, Mode.INDIRECT_FREE_KICK})
LARGEST_PLAYER = 2.0  # Metres: more than any player's radius.
OFFSIDE_CIRCLE = 2.5  # Metres.


def clear_from_ball(game: Game, side: Side) -> None:
    """Keep a team at its distance from the ball."""
    ball, mode = game.ball.position, game.mode.what
    in_own_area = mode is Mode.FOUL_CHARGE and in_penalty_area(ball, side, game.server.ball_size)
    wall = CLOSE_WALL if in_own_area or mode is Mode.BACK_PASS else CENTRE_CIRCLE
    on_line = mode in MAY_STAND_ON_GOAL_LINE
    for _ in range(10):  # Players who land on each other bounce apart, maybe back inside.
        moved = False
        xs, ys = game.player_table["x"].tolist(), game.player_table["y"].tolist()
        for index, player in game.team(side):
            if math.hypot(xs[index] - ball.x, ys[index] - ball.y) > wall + LARGEST_PLAYER:
                continue  # Most are far away, and a list is faster to read than a row.
            place, radius = player.position, wall + game.kind(index).player_size
            if distance(place, ball) <= radius and not (on_line and abs(place.x) >= HALF_LENGTH):
                player.x, player.y = _on_circle(place, ball, radius + 1e-5, on_line)
                player.vx = player.vy = 0.0
                moved = True
        if not moved:
            return
        game.collide()


def _on_circle(place: Vec, ball: Vec, radius: float, stop_at_goal_line: bool) -> Vec:
    """Straight out from the ball, and then round the circle as far as the grass requires."""
    offset = resize(place - ball, radius)
    if abs(ball.x + offset.x) > HALF_LENGTH and abs(ball.y + offset.y) > HALF_WIDTH:
        offset = -offset  # There is no room behind a corner flag.
    place = ball + offset
    if stop_at_goal_line and abs(place.x) > HALF_LENGTH:
        line = math.copysign(HALF_LENGTH, place.x)
        place = Vec(line, ball.y + offset.y * (line - ball.x) / offset.x)
    if on_pitch(place, -MARGIN):
        return place
    dx, dy = onto_pitch(place, -MARGIN) - ball
    if abs(place.x) > HALF_LENGTH + MARGIN:
        return ball + Vec(dx, math.copysign(math.sqrt(max(0.0, radius**2 - dx**2)), dy))
    return ball + Vec(math.copysign(math.sqrt(max(0.0, radius**2 - dy**2)), dx), dy)


def clear_penalty_area(game: Game, defenders: Side) -> None:
    """At a goal kick the attackers wait outside the area, by its nearest edge."""
    for index, player in game.team(defenders.other):
        size = game.kind(index).player_size
        x, y = place = player.position * defenders
        if in_our_penalty_area(place, -size) and x >= -HALF_LENGTH - size:
            front, flank = -PENALTY_AREA_X + size, PENALTY_AREA_Y + size
            by_flank = flank - abs(y) < min(front - x, x + HALF_LENGTH + size)
            place = Vec(x, math.copysign(flank, y)) if by_flank else Vec(front, y)
            player.x, player.y = place * defenders


def send_to_own_halves(game: Game) -> None:
    """At a kick-off trespassers step back over the line. Before one, they land anywhere."""
    for side in Side:
        for index, player in game.team(side):
            if player.x * side <= 0:
                continue
            if game.mode.what is Mode.KICK_OFF:
                player.x = -side * game.kind(index).player_size
            else:
                player.x = -side * game.rng.uniform(0, HALF_LENGTH)
                player.y = game.rng.uniform(-HALF_WIDTH, HALF_WIDTH)


def send_back_onside(game: Game, offenders: Side, mark: Vec) -> None:
    """After an offside, the offenders go back behind the line on which it was marked."""
    for _, player in game.team(offenders):
        if distance(player.position, mark) <= OFFSIDE_CIRCLE:
            player.x, player.y = mark + resize(player.position - mark, OFFSIDE_CIRCLE)
        if player.x * offenders > mark.x * offenders:
            player.x = mark.x - offenders * game.server.offside_kick_margin
            player.y = clamp(player.y, -HALF_WIDTH, HALF_WIDTH)
