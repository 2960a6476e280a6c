"""Tackling. A miss leaves a player on the ground for ten cycles, so a tackle needs good odds."""

from soccer2d.model.commands import Tackle
from soccer2d.model.geometry import Vec, cap, distance, polar
from soccer2d.model.motion import tackle_probability, tackle_strength
from soccer2d.model.pitch import OUR_GOAL
from soccer2d.world.scene import Scene

ANGLES = range(-120, 121, 15)  # degrees from the body
ROLL = 8.0  # m that the ball goes before it is met, for each metre a cycle of speed
ANY_CHANCE = 0.01  # the least odds of a tackle that is tried at any risk


def try_tackle(scene: Scene, least_odds: float) -> Tackle | None:
    """Return the tackle that sends the ball farthest from our goal, if its odds are that good."""
    if not can_tackle(scene, least_odds):
        return None

    def safety(angle: float) -> float:
        end = scene.ball.position + tackle_step(scene, angle) * ROLL
        # A ball that would end up behind our goal counts as a ball in it.
        return end.x + distance(Vec(max(end.x, OUR_GOAL.x), end.y), OUR_GOAL)

    return Tackle(float(max(ANGLES, key=safety)))


def can_tackle(scene: Scene, least_odds: float) -> bool:
    """Return whether the ball has just been seen, and a tackle has at least those odds."""
    me, ball = scene.me, scene.ball
    odds = tackle_probability(ball.position - me.position, me.body, scene.server)
    return ball.age <= 1 and odds >= least_odds


def tackle_step(scene: Scene, angle: float) -> Vec:
    """Return the ball's velocity after a tackle that sends it at `angle` degrees from the body."""
    me, ball, server = scene.me, scene.ball, scene.server
    strength = tackle_strength(ball.position - me.position, me.body, angle, server)
    return cap(ball.velocity + polar(strength, me.body + angle), server.ball_speed_max)
