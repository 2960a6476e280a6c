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
from soccer2d.world.scene import SHIRTS, Scene, known

WALL = CENTRE_CIRCLE + 0.8  # m from the ball at their restart
KEEPERS_TIME = 50  # cycles that the others wait for a keeper who is still far from the ball
KEEPER_FAR = 10  # cycles from the ball
KEEPERS_LEAD = 20  # cycles by which the keeper must be first, to take a restart outside our area
RUN_UP = 3.0  # m from the ball. The referee puts the taker of a penalty within 2 m of it.
SPARE_KEEPER = Vec(HALF_LENGTH + 2.0, 25.0)


def restart_side(scene: Scene) -> Side | None:
    """Return the side that will put the ball back in play, or None if this is no restart."""
    mode, side, _ = scene.mode
    if side and mode in OFFENCES:
        return side.other
    return side if mode in RESTARTS else None


def is_taker(scene: Scene) -> bool:
    """Return whether I take our restart: the keeper in our area, and elsewhere the nearest."""
    me, ball = scene.me, scene.ball.position
    quickest = min(scene.players["reach"][1:TEAM_SIZE].tolist())  # Of the outfield players.
    if in_our_penalty_area(ball, 0.1):
        keeper_is_late = scene.mode_age > KEEPERS_TIME and scene.players[0].reach > KEEPER_FAR
        return me.goalie or (keeper_is_late and scene.race.mine <= quickest)
    if me.goalie:
        return bool(scene.race.mine < quickest - KEEPERS_LEAD)
    return bool(scene.race.mine <= quickest)


def keep_distance(place: Vec, scene: Scene) -> Vec:
    """Return the nearest place from which the referee will not move a player, at their restart."""
    ball = scene.ball.position
    if scene.mode.what is Mode.GOAL_KICK:
        return Vec(min(place.x, PENALTY_AREA_X - 1.0), place.y)
    if distance(place, ball) < WALL:
        return onto_pitch(ball + resize(place - ball, WALL), 0.0)
    return place


def is_penalty_taker(scene: Scene) -> bool:
    """Return whether I take this penalty. Number 11 goes first, and the keeper last."""
    if scene.mode.side is not OURS:
        return False
    order = [shirt for shirt in reversed(SHIRTS) if shirt not in scene.missing]
    if (taken := scene.memory.penalty_out_of_turn) and scene.penalties <= len(order):
        return taken == scene.penalties  # Nobody may take a second one before all have had a turn.
    return scene.me.number == order[(scene.penalties - 1) % len(order)]


def is_called_up(scene: Scene) -> bool:
    """Return whether the referee has put me at the ball, since the taker has not come."""
    me, ball = scene.me, scene.ball
    if scene.mode != (Mode.PENALTY_READY, OURS, None) or is_penalty_taker(scene):
        return False
    at_the_ball = [one.number for one in known(scene.teammates) if distance(one, ball) < RUN_UP]
    return at_the_ball == [me.number] and scene.mode_age > 0 and not ball.doubted


def shoot_out_place(scene: Scene) -> Vec:
    """Return where to wait, for a player who has no part in this penalty."""
    return SPARE_KEEPER if scene.me.goalie else polar(6.5, 90.0 + 15.0 * scene.me.number)
