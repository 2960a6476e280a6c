"""Small touches that keep the ball at his feet: to shield it, or to set up a harder kick.

One kick gives the ball at most 2.7 m a cycle, and less from an awkward place. To get more he
first rolls it toward the target, to a spot close in front of him; and if he has a touch to spare,
he starts by drawing it back for a longer roll.
"""

from soccer2d.model.commands import Kick
from soccer2d.model.geometry import Vec, cross, direction, distance, length, polar
from soccer2d.model.motion import kick_rate
from soccer2d.model.pitch import on_pitch
from soccer2d.skills.kick import fastest_speed, launch
from soccer2d.world.scene import Scene

SPOTS = [polar(radius, angle) for radius in (0.52, 0.8) for angle in range(0, 360, 30)]
THREAT_RANGE = 4  # Cycles from the ball.
SAFE_GAP = 2.2  # Metres from an opponent, beyond a step and a tackle.


def shield(scene: Scene) -> Kick:
    """Put the ball where opponents are farthest from it, and where it is easy to play next."""
    kicks = _hardest_kicks(scene)
    return _touch(
        scene, {spot: kicks[spot] / 3 - 0.3 * length(_step(scene, spot)) for spot in SPOTS}
    )


def set_up(scene: Scene, angle: float, speed: float, touches: int) -> Kick:
    """The first of at most that many touches, after which a kick can have that speed."""
    way, decay, kicks = polar(1.0, angle), scene.server.ball_decay, _hardest_kicks(scene)

    def kick_speed(spot: Vec, step: Vec) -> float:
        return min(speed, fastest_speed(step * decay, way, kicks[spot]))

    speeds = {spot: kick_speed(spot, _step(scene, spot)) for spot in SPOTS}
    if touches > 1 and max(speeds.values()) < speed:
        drift = scene.me.velocity * scene.me.decay
        for first in SPOTS:
            rolling = _step(scene, first) * decay
            steps = ((spot, spot + drift - first) for spot in SPOTS)
            after_two = (kick_speed(*s) for s in steps if distance(s[1], rolling) <= kicks[first])
            speeds[first] = max(after_two, default=0.0)
    # Of spots that are fast enough, take one from which the ball does not roll sideways.
    return _touch(scene, {s: 3 * v - abs(cross(way, _step(scene, s))) for s, v in speeds.items()})


def _touch(scene: Scene, gains: dict[Vec, float]) -> Kick:
    """To the spot with the most gain, of those that are safe and can be reached."""
    me, ball = scene.me, scene.ball
    near = scene.opponents[scene.opponents["reach"] <= THREAT_RANGE]
    threats = [opponent.position + opponent.velocity for opponent in near]

    def merit(spot: Vec) -> float:
        step = _step(scene, spot)
        place, shortfall = ball.position + step, distance(step, ball.velocity) - me.max_kick
        gap = min([SAFE_GAP, *(distance(place, threat) for threat in threats)])
        flaws = 10 * max(0.0, shortfall) + 0.5 * length(spot) + 5 * (not on_pitch(place, 0.1))
        return gains[spot] + 2 * gap - flaws

    step = _step(scene, max(SPOTS, key=merit))
    return launch(me, ball, direction(step), length(step))


def _step(scene: Scene, spot: Vec) -> Vec:
    """The ball's step that takes it to that spot beside him, as he coasts on."""
    me, ball = scene.me, scene.ball
    return Vec(me.x + me.vx + spot.x - ball.x, me.y + me.vy + spot.y - ball.y)


def _hardest_kicks(scene: Scene) -> dict[Vec, float]:
    body, kind, server = scene.me.body, scene.kind, scene.server
    return {spot: server.maxpower * kick_rate(spot, body, kind, server) for spot in SPOTS}
