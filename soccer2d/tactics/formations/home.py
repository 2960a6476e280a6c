"""A player's home: the place in the formation, kept onside."""

from soccer2d.model.geometry import Vec
from soccer2d.skills.run.chase import next_touch
from soccer2d.tactics.formations.formation import Places
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import Scene

ONSIDE_MARGIN = 1.2  # m


def home(scene: Scene, formation: Places, number: int) -> Vec:
    """Return that shirt's place in the formation for where the ball will next be played."""
    ball = next_touch(scene)
    place = formation(ball, number)
    if place.x < -ONSIDE_MARGIN or place.x < ball.x - ONSIDE_MARGIN:
        return place  # None of us is offside in our half, or behind the ball.
    limit = offside_line(scene.opponents, ball.x) - ONSIDE_MARGIN
    return place if place.x < limit else Vec(limit, place.y)
