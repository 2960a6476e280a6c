"""The whole decision of a keeper who plays behind a high line."""

from soccer2d.model.commands import Action
from soccer2d.model.geometry import distance, length
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.skills.keeping.save import is_shot
from soccer2d.team.on_the_ball import play_ball
from soccer2d.team.open_play import (
    KEEPER_SLACK,
    LAST_DITCH_ODDS,
    chase,
    guard_goal,
    tackle_if_likely,
)
from soccer2d.team.playbook import Playbook
from soccer2d.world.scene import Scene

FASTEST_PASS = 2.1  # m a cycle. A faster ball toward our goal is a shot, whoever could reach it.
IN_FRONT = 2.0  # m in front of the keeper, beyond which an opponent's touch comes first
KEEPERS_TACKLE_ODDS = 0.8
ALERT = 30.0  # m from our goal to the ball
IDLE_SLACK = 1.5  # m from the keeper's place, while the ball is farther away than that


def keep_goal_and_sweep(scene: Scene, book: Playbook) -> Action:
    """Return what `keep_goal` does, but also tackle a dribbler, and never dive for a pass."""
    me, race = scene.me, scene.race
    if not scene.memory.took_restart:
        if catch := book.try_catch(scene):
            return catch
        if me.can_kick:
            return play_ball(scene, book)
        shot = is_shot(scene) and not _is_their_pass(scene)
        about_to_pass = shot and race.mine > 1 and scene.ball_after(2).x < me.x
        least_odds = LAST_DITCH_ODDS if about_to_pass else KEEPERS_TACKLE_ODDS
        is_needed = about_to_pass or race.opponent_cycles <= 1
        if is_needed and (tackle := tackle_if_likely(scene, book, least_odds)):
            return tackle
        if shot and book.dive:
            return book.dive(scene)
        if (shot or race.mine <= race.opponent_cycles) and (point := book.save_point(scene)):
            return chase(scene, book, point, then_face=scene.ball.position)
    is_alert = distance(scene.ball, OUR_GOAL) < ALERT
    return guard_goal(scene, book, KEEPER_SLACK if is_alert else IDLE_SLACK)


def _is_their_pass(scene: Scene) -> bool:
    """Return whether an opponent will play the ball again before it gets to the keeper."""
    race = scene.race
    if length(scene.ball.velocity) > FASTEST_PASS or race.opponent_cycles >= race.mine:
        return False
    return scene.ball_after(race.opponent_cycles).x > scene.me.x + IN_FRONT
