"""Bolder tackles: with lower odds near our goal, on a ball that rolls past, and as a foul.

A foul reaches the ball more often than a clean tackle, and the tackler stays up. The referee sees
half of all fouls, and gives a free kick. In our penalty area that would be a penalty kick, and a
foul from behind earns a card, so a player never fouls there or in that way.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((0, 0), (1.7, 0), [(8, 12)], [(50, 0), (2.3, 0)])
>>> tackle_or_foul(scene, 0.7).foul
True
"""

from soccer2d.model.commands import Tackle
from soccer2d.model.geometry import distance, distance_to_segment
from soccer2d.model.motion import tackle_probability
from soccer2d.model.pitch import OUR_GOAL, in_our_penalty_area
from soccer2d.skills.defending.tackle import ANY_CHANCE
from soccer2d.skills.defending.tackle_pass import best_knock
from soccer2d.world.scene import Scene

DANGER_RANGE = 45.0  # m from our goal, within which lower odds are accepted
BOLDNESS = 0.3  # share by which the least odds are lower, right at our goal
CUTTING_OUT_ODDS = 0.65
AREA_MARGIN = 3.0  # m outside our penalty area
FROM_BEHIND = 0.8  # m between the opponent and the tackle's line, within which a card is possible
BLUR = 0.2  # m by which an opponent may be nearer than they seem


def tackle_or_foul(scene: Scene, least_odds: float) -> Tackle | None:
    """Return the tackle whose ball is worth most, or None if its odds are too low."""
    me, ball = scene.me, scene.ball
    if ball.age > 1 or distance(me, ball) > scene.server.tackle_dist:
        return None
    to_ball = ball.position - me.position
    nearness = max(0.0, 1 - distance(ball, OUR_GOAL) / DANGER_RANGE)
    least_odds, foul = max(ANY_CHANCE, least_odds * (1 - BOLDNESS * nearness)), may_foul(scene)
    if tackle_probability(to_ball, me.body, scene.server, foul) < least_odds:
        return None
    return Tackle(best_knock(scene), foul)


def cut_out(scene: Scene) -> Tackle | None:
    """Return a tackle on a ball that is rolling past me to an opponent, if its odds are good."""
    race = scene.race
    is_lost = 1 < race.opponent_cycles < min(race.mine, race.teammate_cycles)
    return tackle_or_foul(scene, CUTTING_OUT_ODDS) if is_lost else None


def may_foul(scene: Scene) -> bool:
    """Return whether an opponent has the ball, and a foul would cost at most a free kick."""
    me, ball, race = scene.me, scene.ball, scene.race
    if race.opponent_cycles or scene.penalties or in_our_penalty_area(me.position, -AREA_MARGIN):
        return False
    holder = scene.players[race.opponent].position
    is_in_the_way = distance_to_segment(holder, me.position, ball.position) < FROM_BEHIND
    return not (is_in_the_way and distance(me, holder) < distance(me, ball) + BLUR)
