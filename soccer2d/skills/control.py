"""Small touches that keep the ball at his feet: to shield it, or to set up a harder kick."""

from soccer2d.model.commands import Kick
from soccer2d.model.geometry import Vec, direction, distance, length, polar
from soccer2d.model.motion import kick_rate
from soccer2d.model.pitch import on_pitch
from soccer2d.skills.kick import fastest_speed, launch
from soccer2d.world.scene import Scene

SPOTS = [polar(radius, angle) for radius in (0.55, 0.8) for angle in range(0, 360, 30)]
THREAT_RANGE = 4.0  # Metres.
SAFE_GAP = 2.2  # Metres from an opponent, beyond a step and a tackle.


def touch(scene: Scene, then: float | None = None) -> Kick:
    """Put the ball where it is safest, or from where it can `then` go fastest in that direction."""
    me, ball, server = scene.me, scene.ball, scene.server
    threats = [
        opponent.position + opponent.velocity
        for opponent in scene.opponents[scene.opponents["reach"] <= THREAT_RANGE]
    ]

    def merit(spot: Vec) -> float:
        place = me.position + me.velocity + spot
        step = place - ball.position
        shortfall = max(0.0, length(step - ball.velocity) - me.max_kick)
        gap = min([SAFE_GAP, *(distance(place, threat) for threat in threats)])
        rate = kick_rate(spot, me.body, scene.kind, server)
        if then is None:
            gain = 30 * rate - 0.3 * length(step)
        else:
            rolling, hardest = step * server.ball_decay, rate * server.maxpower
            gain = min(server.ball_speed_max, fastest_speed(rolling, polar(1.0, then), hardest))
        return gain + 2 * gap - 10 * shortfall - 0.5 * length(spot) - 5 * (not on_pitch(place, 0.1))

    step = me.position + me.velocity + max(SPOTS, key=merit) - ball.position
    return launch(me, ball, direction(step), length(step))
