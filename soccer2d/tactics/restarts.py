"""Who takes a restart, and where the others wait."""

from soccer2d.model.calls import OFFENCES, OURS, RESTARTS, Mode, Side
from soccer2d.model.geometry import Vec, distance, polar, resize
from soccer2d.model.pitch import (
    CENTRE_CIRCLE,
    HALF_LENGTH,
    PENALTY_AREA_X,
    TEAM_SIZE,
    in_our_penalty_area,
    onto_pitch,
)
from soccer2d.world.scene import Scene

WALL = CENTRE_CIRCLE + 0.8  # Metres.
SPARE_KEEPER = Vec(HALF_LENGTH + 2.0, 25.0)


def restart_side(scene: Scene) -> Side | None:
    """Who will put the ball back in play."""
    mode, side, _ = scene.mode
    if side and mode in OFFENCES:
        return side.other
    return side if mode in RESTARTS else None


def is_taker(scene: Scene) -> bool:
    """The keeper takes what is in his own area, and the nearest of the others the rest."""
    me, ball = scene.me, scene.ball.position
    outfield = scene.teammates["reach"][1:]
    if in_our_penalty_area(ball, 0.1):
        keeper_is_late = scene.mode_age > 50 and scene.players[0].reach > 10
        return me.goalie or (keeper_is_late and scene.race.mine <= min(outfield))
    if me.goalie:
        return bool(scene.race.mine < min(outfield) - 20)
    return bool(scene.race.mine <= min(outfield))


def keep_distance(place: Vec, scene: Scene) -> Vec:
    """At their restart: the nearest place from which the referee will not move him."""
    ball = scene.ball.position
    if scene.mode.what is Mode.GOAL_KICK:
        return Vec(min(place.x, PENALTY_AREA_X - 1.0), place.y)
    if distance(place, ball) < WALL:
        return onto_pitch(ball + resize(place - ball, WALL), 0.0)
    return place


def is_penalty_taker(scene: Scene) -> bool:
    """Number 11 goes first, and the keeper last."""
    turn = (scene.penalties - 1) % TEAM_SIZE
    return scene.mode.side is OURS and scene.me.number == TEAM_SIZE - turn


def shoot_out_place(scene: Scene) -> Vec:
    """Where those who have no part in this penalty wait."""
    return SPARE_KEEPER if scene.me.goalie else polar(6.5, 90.0 + 15.0 * scene.me.number)
