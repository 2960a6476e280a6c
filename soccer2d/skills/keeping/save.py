"""When the keeper moves: for a ball that nobody else gets first, and for any shot."""

from soccer2d.model.geometry import Vec
from soccer2d.model.pitch import GOAL_Y, HALF_LENGTH, in_our_penalty_area
from soccer2d.world.scene import Scene

POST_MARGIN = 1.5  # m wide of a post, within which a ball may still go in
AREA_MARGIN = 0.5  # m inside the penalty area


def save_point(scene: Scene) -> Vec | None:
    """Return where the keeper meets the ball, or None if it is better to wait."""
    race, ball = scene.race, scene.ball
    is_first = race.mine < race.opponent_cycles and race.mine <= race.teammate_cycles + 1
    shot = is_shot(scene)
    if not (is_first or shot):
        return None
    meeting = scene.ball_after(race.mine)
    if in_our_penalty_area(meeting, AREA_MARGIN) and meeting.x > -HALF_LENGTH:
        return meeting
    if not shot:
        return None
    x = min(scene.me.x, ball.x)  # It seems too fast, so just go straight across its path.
    return Vec(x, ball.y + (x - ball.x) * ball.vy / ball.vx)


def is_shot(scene: Scene) -> bool:
    """Return whether the ball will roll into our goal, or close to it, if nobody stops it."""
    ball = scene.ball
    if ball.vx >= 0:
        return False
    y = crossing_y(ball.position, ball.velocity, scene.server.ball_decay)
    return y is not None and abs(y) < GOAL_Y + POST_MARGIN


def crossing_y(ball: Vec, velocity: Vec, decay: float) -> float | None:
    """Return the y at which the ball will cross our goal line, or None if it never gets there."""
    resting_x = ball.x + velocity.x / (1 - decay)
    if velocity.x >= 0 or resting_x > -HALF_LENGTH:
        return None
    return ball.y + (-HALF_LENGTH - ball.x) * velocity.y / velocity.x
