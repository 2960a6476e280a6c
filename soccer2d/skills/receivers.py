"""What every kind of pass asks first: who may be given the ball, and how hard to kick it."""

import math

from soccer2d.model.geometry import Vec, distance
from soccer2d.world.beliefs import Track
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import Scene, known

ONSIDE_MARGIN = 0.4  # Metres.
FASTEST = 2.8  # Metres a cycle, with two touches.
ARRIVAL_SPEED = 1.3


def receivers(scene: Scene, max_age: int) -> list[Track]:
    """The outfield teammates who are on their feet, onside, and were seen recently enough."""
    ball_x = scene.ball.x
    limit = max(ball_x, offside_line(scene.opponents, ball_x) - ONSIDE_MARGIN)
    mates = (mate for mate in known(scene.teammates, max_age) if mate.number != scene.me.number)
    return [mate for mate in mates if mate.x <= limit and not mate.goalie and not mate.down]


def pass_speed(scene: Scene, target: Vec) -> float:
    """The first speed with which the ball arrives firm but controllable."""
    lost_on_the_way = distance(scene.ball, target) * (1 - scene.server.ball_decay)
    return min(FASTEST, ARRIVAL_SPEED + lost_on_the_way)


def roll_cycles(metres: float, speed: float, decay: float) -> int | None:
    """When a ball with that first speed has gone so far, or None if it stops short.

    >>> roll_cycles(23.0, 3.0, 0.94), roll_cycles(51.0, 3.0, 0.94)
    (10, None)
    """
    left = 1 - metres * (1 - decay) / speed if speed > 0 else 0.0
    return math.ceil(math.log(left) / math.log(decay) - 1e-9) if left > 0 else None
