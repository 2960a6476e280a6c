"""While the ball is in play: play it, win it, or get into position."""

from soccer2d.model.commands import Action, Dash, Turn
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.motion import roll_distance
from soccer2d.model.pitch import THEIR_GOAL
from soccer2d.skills.run import face
from soccer2d.skills.stamina import sprint_power
from soccer2d.tactics.goalkeeping import is_shot
from soccer2d.tactics.positioning import home
from soccer2d.team.memory import Memory
from soccer2d.team.on_the_ball import play_ball
from soccer2d.team.playbook import Playbook
from soccer2d.world.scene import Scene

BALL_LOST = 10  # Cycles without news of it.
SEARCH_TURN = Turn(100.0)
SNUG = 0.35  # Metres inside his reach at which he is content to let the ball arrive.
LAST_DITCH_ODDS = 0.3  # For a keeper's tackle on a shot.


def has_lost_ball(scene: Scene) -> bool:
    ball = scene.ball
    return ball.age > BALL_LOST or (ball.doubted and ball.age > 3)


def play_outfield(scene: Scene, book: Playbook, memory: Memory) -> Action:
    me, race = scene.me, scene.race
    if not memory.took_restart:
        # If two of us are on the ball, two kicks would add up to nonsense.
        if me.can_kick and not (race.teammate_cycles == 0 and _teammate_is_closer(scene)):
            return play_ball(scene, book, memory)
        under_threat = race.mine <= 4 and race.opponent_cycles < min(2, race.teammate_cycles)
        if under_threat and (tackle := book.try_tackle(scene, book.weights.tackle_odds)):
            return tackle
        if book.should_chase(scene):
            return chase(scene, book, book.chase_point(scene))
    place = home(scene, book.formation)
    slack = max(1.0, 0.08 * distance(me, scene.ball))
    return go_to(scene, book, place, slack, book.cruise_power(scene))


def keep_goal(scene: Scene, book: Playbook, memory: Memory) -> Action:
    if not memory.took_restart:
        if catch := book.try_catch(scene):
            return catch
        if scene.me.can_kick:
            return play_ball(scene, book, memory)
        beaten = scene.race.mine > 1 and is_shot(scene)
        if beaten and (tackle := book.try_tackle(scene, LAST_DITCH_ODDS)):
            return tackle
        if point := book.save_point(scene):
            return chase(scene, book, point, then_face=scene.ball.position)
    return go_to(scene, book, book.guard_point(scene), 0.5, sprint_power(scene))


def chase(scene: Scene, book: Playbook, point: Vec, then_face: Vec = THEIR_GOAL) -> Action:
    """Sprint to meet the ball. If he is there already, use the time to turn."""
    me, cycles = scene.me, scene.race.mine
    coasted = me.position + me.velocity * roll_distance(1.0, cycles, me.decay)
    if cycles and distance(coasted, scene.ball_after(cycles)) < me.kickable_radius - SNUG:
        return face(me, then_face)
    return go_to(scene, book, point, 0.0, sprint_power(scene))


def go_to(scene: Scene, book: Playbook, place: Vec, slack: float, power: float) -> Action:
    """Run with at most that power. Within `slack` of the place, stand and face the ball."""
    me = scene.me
    if distance(me, place) < slack:
        return face(me, scene.ball.position)
    action = book.run_to(me, place)
    if isinstance(action, Dash) and action.power > power:
        return Dash(power, action.direction)
    return action


def _teammate_is_closer(scene: Scene) -> bool:
    mate, ball = scene.players[scene.race.teammate], scene.ball.position
    return mate.age <= 1 and distance(mate.position, ball) < distance(scene.me.position, ball)
