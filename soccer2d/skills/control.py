"""Small touches that keep the ball within reach: to shield it, or to set up a harder kick.

One kick gives the ball at most 2.7 m a cycle, and less from an awkward place. To get more, the
player first rolls it toward the target, to a spot close in front of the body. With a touch to
spare, they start by drawing it back for a longer roll.
"""

from soccer2d.model.commands import Kick
from soccer2d.model.geometry import Vec, cross, direction, distance, length, polar
from soccer2d.model.motion import kick_rate
from soccer2d.model.pitch import on_pitch
from soccer2d.skills.kick import HARDEST, fastest_speed, launch
from soccer2d.world.scene import Scene

# Where a touch may put the ball, in metres from the player:
SPOTS = [polar(radius, angle) for radius in (0.52, 0.8) for angle in range(0, 360, 30)]
THREAT_RANGE = 4  # Cycles from the ball.
SAFE_GAP = 2.2  # Metres from an opponent, beyond a step and a tackle.
LINE_MARGIN = 0.1  # Metres inside the pitch.

# The points that a spot gains or loses:
SPEED_GAIN = 3  # For each metre a cycle that the next kick can have.
GAP_GAIN = 2  # For each metre from the nearest opponent.
STEP_COST = 0.3  # For each metre that the ball must move to be shielded.
STRETCH_COST = 0.5  # For each metre from the player.
SHORTFALL_COST = 10  # For each metre by which the touch cannot get there.
OUT_COST = 5  # For being off the pitch.


def shield(scene: Scene) -> Kick:
    """Return the touch that puts the ball far from opponents, where it is easy to play next."""
    kicks, steps = _hardest_kicks(scene), _steps(scene)
    gains = {spot: kicks[spot] / HARDEST - STEP_COST * length(steps[spot]) for spot in SPOTS}
    return _touch(scene, steps, gains)


def set_up(scene: Scene, angle: float, speed: float, touches: int) -> Kick:
    """Return the first of at most that many touches, after which a kick can have that speed."""
    way, decay, kicks = polar(1.0, angle), scene.server.ball_decay, _hardest_kicks(scene)
    steps, drift = _steps(scene), scene.me.velocity * scene.me.decay
    drifted = {spot: spot + drift for spot in SPOTS}  # A cycle later, when the player has coasted.

    def kick_speed(spot: Vec, step: Vec) -> float:
        return min(speed, fastest_speed(step * decay, way, kicks[spot]))

    def speed_after_two(first: Vec) -> float:
        """Return the best kick's speed if this touch goes to `first`, and the next anywhere."""
        rolling, best = steps[first] * decay, 0.0
        for spot in SPOTS:
            if distance(step := drifted[spot] - first, rolling) <= kicks[first]:
                best = max(best, kick_speed(spot, step))
                if best == speed:  # No other spot can be better.
                    break
        return best

    speeds = {spot: kick_speed(spot, steps[spot]) for spot in SPOTS}
    if touches > 1 and max(speeds.values()) < speed:
        speeds = {spot: speed_after_two(spot) for spot in SPOTS}
    # Of spots that are fast enough, take one from which the ball does not roll sideways.
    gains = {spot: SPEED_GAIN * speeds[spot] - abs(cross(way, steps[spot])) for spot in SPOTS}
    return _touch(scene, steps, gains)


def _touch(scene: Scene, steps: dict[Vec, Vec], gains: dict[Vec, float]) -> Kick:
    """Return the touch to the spot with the most gain, less its risks."""
    me, ball = scene.me, scene.ball
    near = scene.opponents[scene.opponents["reach"] <= THREAT_RANGE]
    threats = [opponent.position + opponent.velocity for opponent in near]

    def merit(spot: Vec) -> float:
        step = steps[spot]
        place, shortfall = ball.position + step, distance(step, ball.velocity) - me.max_kick
        gap = min([SAFE_GAP, *(distance(place, threat) for threat in threats)])
        flaws = SHORTFALL_COST * max(0.0, shortfall) + STRETCH_COST * length(spot)
        flaws += OUT_COST * (not on_pitch(place, LINE_MARGIN))
        return gains[spot] + GAP_GAIN * gap - flaws

    step = steps[max(SPOTS, key=merit)]
    return launch(me, ball, direction(step), length(step))


def _steps(scene: Scene) -> dict[Vec, Vec]:
    """Return the step that takes the ball to each spot beside the player, who coasts on."""
    me, ball = scene.me, scene.ball
    x, y = me.x + me.vx, me.y + me.vy
    return {spot: Vec(x + spot.x - ball.x, y + spot.y - ball.y) for spot in SPOTS}


def _hardest_kicks(scene: Scene) -> dict[Vec, float]:
    """Return the speed that a full kick would add to the ball, at each spot."""
    body, kind, server = scene.me.body, scene.kind, scene.server
    return {spot: server.maxpower * kick_rate(spot, body, kind, server) for spot in SPOTS}
