"""The server's laws of motion, without their noise.

The simulator moves things by these formulas, and players predict by the same ones.
"""

import math

from soccer2d.model.commands import Dash, LegDash
from soccer2d.model.compiled import formula
from soccer2d.model.geometry import Vec, clamp, direction, length, rotate, wrap
from soccer2d.model.rules import PlayerType, ServerParams


@formula
def roll_distance(speed: float, cycles: int, decay: float) -> float:
    """How far something coasts: speed·(1 + decay + decay² + …), for that many cycles.

    >>> round(roll_distance(3.0, 10, 0.94), 2)
    23.07
    """
    return speed * (1.0 - decay**cycles) / (1.0 - decay)


@formula
def speed_to_roll(metres: float, cycles: int, decay: float) -> float:
    """The first speed that covers `metres` in exactly `cycles`."""
    return metres / roll_distance(1.0, cycles, decay)


@formula
def dash_efficiency(angle: float, server: ServerParams) -> float:
    """The share of a dash's power that is left at `angle` from the body.

    >>> [dash_efficiency(angle, ServerParams()) for angle in (0, 90, 180)]
    [1.0, 0.4, 0.7]
    """
    quarter_turns = abs(angle) / 90.0
    if quarter_turns <= 1:
        return 1.0 + (server.side_dash_rate - 1.0) * quarter_turns
    return server.side_dash_rate + (server.back_dash_rate - server.side_dash_rate) * (
        quarter_turns - 1.0
    )


def leg_twist(dash: LegDash, effort: float, kind: PlayerType, server: ServerParams) -> float:
    """Return the degrees that the body turns, if one leg pushes forward harder than the other."""
    if not dash.left:
        return 0.0
    pushes = _forward_push(dash.left, server) - _forward_push(dash.right, server)
    difference = pushes * effort * kind.dash_power_rate
    return math.degrees(difference / (2 * kind.player_size))


def _forward_push(leg: Dash | None, server: ServerParams) -> float:
    if leg is None or leg.direction == 0:
        return leg.power if leg else 0.0
    share = dash_efficiency(leg.direction, server)
    return leg.power * share * math.cos(math.radians(leg.direction))


@formula
def top_speed(kind: PlayerType, server: ServerParams) -> float:
    """The speed at which full dashes just make up for the decay."""
    push = server.max_dash_power * kind.dash_power_rate * kind.effort_max
    return min(kind.player_speed_max, push / (1.0 - kind.player_decay))


@formula
def turn_efficiency(speed: float, inertia_moment: float) -> float:
    """The share of a turn that happens: the faster a player runs, the smaller it is."""
    return 1.0 / (1.0 + inertia_moment * speed)


@formula
def kickable_radius(kind: PlayerType, server: ServerParams) -> float:
    """The farthest that the ball's centre can be from the player's for a kick to work."""
    return kind.player_size + server.ball_size + kind.kickable_margin


@formula
def awkwardness(to_ball: Vec, body: float, kind: PlayerType, server: ServerParams) -> float:
    """0 for a ball that touches the player's front, up to 2 for one at full stretch behind."""
    gap = length(to_ball) - kind.player_size - server.ball_size
    return abs(wrap(direction(to_ball) - body)) / 180.0 + gap / kind.kickable_margin


@formula
def kick_rate(to_ball: Vec, body: float, kind: PlayerType, server: ServerParams) -> float:
    """The ball's acceleration for each unit of kick power."""
    return kind.kick_power_rate * (1.0 - 0.25 * awkwardness(to_ball, body, kind, server))


def tackle_probability(
    to_ball: Vec, body: float, server: ServerParams, foul: bool = False
) -> float:
    """The chance that a tackle reaches the ball, which must be in front of the body.

    >>> round(tackle_probability(Vec(1.5, 0.0), 0.0, ServerParams()), 3)
    0.822
    """
    ahead, aside = rotate(to_ball, -body)
    if ahead <= 0:
        return 0.0
    exponent = server.foul_exponent if foul else server.tackle_exponent
    miss = math.pow(ahead / server.tackle_dist, exponent)
    miss += math.pow(abs(aside) / server.tackle_width, exponent)
    return max(0.0, 1.0 - miss)


def tackle_strength(to_ball: Vec, body: float, angle: float, server: ServerParams) -> float:
    """The ball's acceleration from a tackle that sends it at `angle` from the body."""
    full = server.max_tackle_power * server.tackle_power_rate
    off_centre = abs(wrap(direction(to_ball) - body)) / 180.0
    return full * (1.0 - abs(angle) / 180.0) * (1.0 - 0.5 * off_centre)


def catch_probability(
    to_ball: Vec, arms: float, kind: PlayerType, server: ServerParams
) -> float | None:
    """The chance of holding the ball with arms stretched in the direction `arms`.

    None if the ball is beyond the keeper's fingertips. Longer arms are less sure.
    """
    ahead, aside = rotate(to_ball, -arms)
    stretch = server.catchable_area_l * (kind.catchable_area_l_stretch - 1.0)
    longest = server.catchable_area_l + stretch
    if not 0 <= ahead <= longest or abs(aside) > server.catchable_area_w / 2:
        return None
    sureness = clamp((longest - ahead) / (2 * stretch), 0.0, 1.0) if stretch > 0 else 1.0
    return server.catch_probability * sureness
