"""What each player sees: a cone of the pitch, with distances rounded more the farther they are."""

import math

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, bearing, cross, direction, dot, length, polar, wrap
from soccer2d.model.percepts import UNKNOWN, Seen, Thing
from soccer2d.model.pitch import HALF_LENGTH, HALF_WIDTH, LANDMARKS, TEAM_SIZE, landmark
from soccer2d.model.rules import ServerParams
from soccer2d.model.state import Status
from soccer2d.model.table import Table
from soccer2d.sim.bodies import Ball, Player

LANDMARK_COUNT = len(LANDMARKS)
BALL = LANDMARK_COUNT  # Objects are numbered: the landmarks, the ball, the players.
OBJECTS = BALL + 1 + 2 * TEAM_SIZE
MOST_SEEN = OBJECTS + 2  # With two lines.

HORIZON = 125.096  # Metres.
CLEAR_SIGHT, DIM_SIGHT = 20.0, 40.0  # Metres. Between them, numbers and speeds fade away.
GAUSSIAN_SPREAD = 0.125  # Under `gaussian_see`, of the quantisation step.


@kernel
def look_around(
    balls: Table[Ball],
    players: Table[Player],
    servers: Table[ServerParams],
    luck: NDArray[np.float64],
    normal_luck: NDArray[np.float64],
    sights: Table[Seen],
    ends: NDArray[np.int64],
) -> None:
    """Fill `sights` for each player in turn whose look is due, and note where each one's rows end.

    The end is -1 for the others. `luck` is uniform, with a number for each player and object;
    `normal_luck` is standard normal, with two for each row of `sights`.
    """
    server, ball, count = servers[0], balls[0], 0
    for i in range(len(players)):
        me, ends[i] = players[i], -1
        me.since_see += 1
        if not me.status & Status.PRESENT or me.since_see * 60 < me.view_width:
            continue
        me.since_see = 0
        face = me.body + me.neck
        gaze, cone = polar(1.0, face), math.cos(math.radians(me.view_width / 2))
        focus = polar(me.focus_distance, face + me.focus_direction)
        for k in range(OBJECTS):
            j = k - BALL - 1  # The index, if it is a player.
            if k < BALL:
                place, velocity, step = landmark(k), Vec(0.0, 0.0), server.quantize_step_l
            elif k == BALL:
                place, velocity, step = ball.position, ball.velocity, server.quantize_step
            elif j != i and players[j].status & Status.PRESENT:
                place, velocity, step = (
                    players[j].position,
                    players[j].velocity,
                    server.quantize_step,
                )
            else:
                continue
            offset = place - me.position
            metres = length(offset)
            in_view = dot(offset, gaze) > cone * metres and metres < HORIZON
            if not in_view and metres > server.visible_distance:
                continue
            distance_luck, arm_luck = normal_luck[count, 0], normal_luck[count, 1]
            seen, count = sights[count], count + 1
            blank(seen, in_view, np.rint(wrap(direction(offset) - face)))
            from_focus = length(offset - focus)
            if me.gaussian_see:
                spread = GAUSSIAN_SPREAD * step * (metres + from_focus)
                seen.distance = max(0.0, metres + spread * distance_luck)
            else:
                seen.distance = rough_distance(metres, from_focus, step)
            dimness = (seen.distance - CLEAR_SIGHT) / (DIM_SIGHT - CLEAR_SIGHT)
            clear = in_view and luck[i, k] >= dimness
            if clear:
                add_rates(seen, offset, velocity - me.velocity, me.gaussian_see)
            if k < BALL:
                seen.goal = not in_view and abs(place.x) == HALF_LENGTH and place.y == 0
                if in_view:
                    seen.number = k if i < TEAM_SIZE else LANDMARK_COUNT - 1 - k
            elif k == BALL:
                seen.thing = Thing.BALL
            elif not in_view:
                seen.thing = Thing.PLAYER
            else:
                same_team = (i < TEAM_SIZE) == (j < TEAM_SIZE)
                seen.thing = Thing.TEAMMATE if same_team else Thing.OPPONENT
                add_posture(seen, players[j], j, face, clear, metres, arm_luck)
        for line in (2, 0, 3, 1):  # The server's order: left, right, top, bottom.
            metres, angle = cross_line(me.position, face, line)
            if metres >= 0:
                seen, count = sights[count], count + 1
                blank(seen, True, np.rint(angle - 90 if angle > 0 else angle + 90))
                seen.thing, seen.number = Thing.LINE, line if i < TEAM_SIZE else (line + 2) % 4
                seen.distance = rough_distance(metres, metres, server.quantize_step_l)
        ends[i] = count


@formula
def quantise(value: float, step: float) -> float:
    return float(np.rint(value / step) * step)


@formula
def rough_distance(metres: float, from_focus: float, step: float) -> float:
    """Half of the error comes from the distance to the eye, half from that to the focus point."""
    error = metres - math.exp(quantise(math.log(metres + 1e-10), step))
    if from_focus != metres:
        error = (error + from_focus - math.exp(quantise(math.log(from_focus + 1e-10), step))) / 2
    return quantise(max(0.0, metres - error), 0.1)


@formula
def blank(seen: Seen, in_view: bool, angle: float) -> None:
    """Start a row as an unknown landmark in that direction."""
    seen.thing, seen.number = Thing.LANDMARK, UNKNOWN
    seen.in_view, seen.direction = in_view, angle
    seen.distance_change = seen.direction_change = seen.body = seen.face = seen.arm = math.nan
    seen.goal = seen.kicked = seen.tackling = False


@formula
def add_rates(seen: Seen, offset: Vec, relative_velocity: Vec, gaussian: bool) -> None:
    squared = max(dot(offset, offset), 1e-20)
    receding = dot(relative_velocity, offset) / squared  # As a share of the distance.
    if gaussian:
        seen.distance_change = quantise(seen.distance * receding, 0.01)
    else:
        seen.distance_change = seen.distance * quantise(receding, 0.02)
    seen.direction_change = quantise(math.degrees(cross(offset, relative_velocity) / squared), 0.1)


@formula
def add_posture(
    seen: Seen, other: Player, index: int, face: float, clear: bool, metres: float, luck: float
) -> None:
    """What can be told of another player. The shirt and the stance need a `clear` sight."""
    seen.tackling = other.tackle_cycles > 0
    seen.kicked = other.status & Status.KICK != 0 and not seen.tackling
    if clear:
        seen.number = index % TEAM_SIZE + 1
        seen.goal = other.status & Status.GOALIE != 0
        seen.body = np.rint(wrap(other.body - face))
        seen.face = np.rint(wrap(other.body + other.neck - face))
    if not math.isnan(other.point_x):
        arm = bearing(other.position, Vec(other.point_x, other.point_y))
        spread = 1.25 + 178.75 * math.pow(metres / HORIZON, 4.0)
        seen.arm = np.rint(wrap(arm - face + spread * luck))


@formula
def cross_line(eye: Vec, face: float, line: int) -> tuple[float, float]:
    """How far along the gaze a line is crossed (negative if it is not), and the normal's angle."""
    normal = polar(1.0, 90.0 * line)
    depth, extent = (HALF_LENGTH, HALF_WIDTH) if line % 2 == 0 else (HALF_WIDTH, HALF_LENGTH)
    gap = depth - dot(eye, normal)
    angle = wrap(90.0 * line - face + (180.0 if gap < 0 else 0.0))
    if abs(angle) >= 90:
        return -1.0, angle
    metres = abs(gap) / math.cos(math.radians(angle))
    return (metres if abs(cross(normal, eye + polar(metres, face))) <= extent else -1.0), angle
