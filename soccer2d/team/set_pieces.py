"""While the ball is dead: line up, take our restarts, stand off theirs; and the shoot-out."""

from soccer2d.model.calls import OFFENCES, OURS, Mode
from soccer2d.model.choices import Choice
from soccer2d.model.commands import Action, Move, Turn
from soccer2d.model.geometry import ORIGIN, Vec, distance
from soccer2d.model.pitch import THEIR_GOAL
from soccer2d.skills.run.course import repeats, set_course
from soccer2d.skills.run.stamina import sprint_power
from soccer2d.skills.run.steering import face
from soccer2d.tactics.formations.home import home
from soccer2d.tactics.restarts import (
    is_called_up,
    is_penalty_taker,
    is_taker,
    keep_distance,
    restart_side,
    shoot_out_place,
)
from soccer2d.team.on_the_ball import carry_out, play_ball
from soccer2d.team.open_play import RETHINK, chase, choose_place, go_to, keep_goal
from soccer2d.team.playbook import Playbook
from soccer2d.world.scene import Scene

SETTLING_TIME = 15  # cycles that the taker gives the teammates to find their places
PATIENCE = 0.6  # share of the referee's time limit that the taker waits for a safe pass
SAFE_ODDS = 0.75
LOOK_ROUND = Turn(120.0)
SLACK = 1.0  # m from the place, within which a player stops
THROWING_SPOT = Move(-39.0, 0.0)  # Where the keeper carries a ball after a catch.


def line_up(scene: Scene, book: Playbook) -> Action:
    """Return a move to the kick-off place, or once there a turn toward the centre spot."""
    me = scene.me
    place = book.kick_off_places[me.number - 1]
    if distance(me.position, place) > 0.5:
        return Move(*place)
    return face(me, ORIGIN)


def play_restart(scene: Scene, book: Playbook) -> Action:
    """Return the action at any restart: take it, follow a routine, or go home."""
    if (course := scene.memory.course) and repeats(course, scene.mode_age):
        return course.step
    me, ours = scene.me, restart_side(scene) is OURS
    if ours and (me.can_kick or not scene.memory.took_restart) and is_taker(scene):
        return take_restart(scene, book)
    if book.routine and (pose := book.routine(scene)):
        if isinstance(pose, Vec):
            return go_to(scene, book, pose, SLACK, sprint_power(scene))
        return pose
    if me.goalie:
        place = book.guard_point(scene)
    elif scene.mode.what is Mode.KICK_OFF:
        place = book.kick_off_places[me.number - 1]
    elif book.moves_at_restarts:
        place, _ = choose_place(scene, book, (scene.mode_age + me.number) % RETHINK == 0)
    else:
        place = home(scene, book.formation, me.number)
    if not ours and not me.goalie:
        place = keep_distance(place, scene)
    step = go_to(scene, book, place, SLACK, book.cruise_power(scene))
    if distance(me, scene.ball) >= book.holds_course_beyond:
        scene.memory.course = set_course(scene, step, place, SLACK)
    return step


def take_restart(scene: Scene, book: Playbook) -> Action:
    """Return the taker's action. There is only one kick: a second touch after a dash is a fault."""
    me, ball = scene.me, scene.ball
    if not me.can_kick:
        return go_to(scene, book, ball.position, 0.0, sprint_power(scene))
    if me.goalie and scene.mode.what is Mode.FREE_KICK and scene.mode_age == 3:
        return THROWING_SPOT  # The server ignores this unless the keeper holds the ball.
    if scene.mode.what in OFFENCES or scene.mode_age < SETTLING_TIME:
        return face(me, ORIGIN if me.goalie else ball.position)
    choice = (book.choose_restart or safe_restart)(scene, book)
    if not choice:
        looking_round = scene.mode_age % 8 < 2
        return LOOK_ROUND if looking_round and not me.goalie else face(me, ball.position)
    scene.memory.took_restart = True
    return carry_out(choice, scene, book, one_touch=True)


def safe_restart(scene: Scene, book: Playbook) -> Choice | None:
    """Return the best safe pass, or None to wait for one. In the end any kick will do."""
    choices = book.find_passes(scene, book.weights, True)
    if has_waited_enough(scene):
        return max(choices + book.find_clearances(scene, book.weights), default=None)
    return max((choice for choice in choices if choice.odds >= SAFE_ODDS), default=None)


def has_waited_enough(scene: Scene) -> bool:
    """Return whether the taker must kick now, before the referee takes the restart away."""
    return scene.mode_age >= PATIENCE * scene.server.drop_ball_time


def play_shoot_out(scene: Scene, book: Playbook) -> Action:
    """Return the action in a shoot-out: keep goal, take the penalty, or wait."""
    me, mode = scene.me, scene.mode.what
    live = mode in (Mode.PENALTY_READY, Mode.PENALTY_TAKEN)
    if me.goalie and scene.mode.side is not OURS:
        if mode is Mode.PENALTY_TAKEN:
            return (book.keep_goal or keep_goal)(scene, book)
        return go_to(scene, book, book.guard_point(scene), 0.5, sprint_power(scene))
    if is_called_up(scene):
        scene.memory.penalty_out_of_turn = scene.penalties
    if not is_penalty_taker(scene):
        return go_to(scene, book, shoot_out_place(scene), 1.5, book.cruise_power(scene))
    if not live:
        behind_ball = Vec(THEIR_GOAL.x - scene.server.pen_dist_x - 0.8, 0.0)
        return go_to(scene, book, behind_ball, 0.3, sprint_power(scene))
    if not me.can_kick:
        return chase(scene, book, scene.ball_after(scene.race.mine))
    return play_ball(scene, book)
