"""Who gets to the ball first? Roll it on, cycle by cycle, until each player can be there.

After n cycles, a player who now has the velocity v has coasted

    v·(1 − decayⁿ)/(1 − decay)

The player spends t of those cycles turning, which depends on inertia, and dashes for the other n −
t. This is the intercept table of ITAndroids 2018, §2.1. The paper takes it as given, so the model
of a run is ours.

>>> from soccer2d.world.scene import make_scene
>>> make_scene(me=(0, 0), ball=(10, 0), ball_velocity=(-1, 0), body=180).race.mine
6
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, direction, distance, dot, length, new_tuple, wrap
from soccer2d.model.motion import roll_distance, turn_efficiency
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import NOBODY
from soccer2d.model.table import Table
from soccer2d.world.beliefs import NEVER, Ball, Me, Track

HORIZON = 120  # Cycles: enough to cross the pitch.
FORGOTTEN = 30  # Cycles. A track as old as this says nothing about a race.
MOMENTUM = 0.1  # Metres: the most that a flying start gains on running at top speed.
CONTROL_MARGIN = 0.15  # Metres. Aim to get this far inside the kickable radius, for the noise.
LEAST_TURN = 12.0  # Degrees. For less, a player does not turn.
LEAST_SINE = math.sin(math.radians(LEAST_TURN))


class Race(NamedTuple):
    """The cycles that each needs to get the ball, and the rows of the fastest players."""

    mine: int  # Cycles.
    teammate_cycles: int  # The fastest teammate, not counting me.
    teammate: int  # The row in `scene.players`, which is the shirt number less 1.
    opponent_cycles: int
    opponent: int  # The row.

    @property
    def first(self) -> int:
        """Cycles until anybody has the ball."""
        mine, mate, _, theirs, _ = self
        ours = mine if mine < mate else mate  # Before Python 3.13, `min` takes far longer.
        return ours if ours < theirs else theirs

    @property
    def is_ours(self) -> bool:
        """Whether one of us gets to the ball no later than any opponent."""
        mine, mate, _, theirs, _ = self
        return mine <= theirs or mate <= theirs


# Sets each player's `reach`, and returns the race. The number is the ball's decay.
InterceptTable = Callable[[Table[Track], Me, Ball, float], Race]


def intercept_table(players: Table[Track], me: Me, ball: Ball, ball_decay: float) -> Race:
    """Set each player's `reach` to the cycles that they need, and return who is fastest."""
    race = _time_players(players, me.number - 1, ball.x, ball.y, ball.vx, ball.vy, ball_decay)
    return new_tuple(Race, race)


@kernel
def _time_players(
    players: Table[Track], my_row: int, x: float, y: float, vx: float, vy: float, decay: float
) -> tuple[int, int, int, int, int]:
    """Numbers and plain tuples go into a kernel, and out of it, far faster than named tuples."""
    for i in range(len(players)):
        player = players[i]
        player.reach = NEVER
        if player.age < FORGOTTEN and not player.doubted:
            player.reach = reach_cycles(player, Vec(x, y), Vec(vx, vy), decay)
    mine, teammate_cycles, teammate, opponent_cycles, opponent = fastest(players, my_row)
    return mine, teammate_cycles, teammate, opponent_cycles, opponent


@kernel
def fastest(players: Table[Track], my_row: int) -> Race:
    """Return the race that follows from each player's `reach`."""
    teammate = opponent = NOBODY
    teammate_cycles = opponent_cycles = NEVER
    for i in range(len(players)):
        reach = players[i].reach
        if i >= TEAM_SIZE and reach < opponent_cycles:
            opponent, opponent_cycles = i, reach
        elif i < TEAM_SIZE and i != my_row and reach < teammate_cycles:
            teammate, teammate_cycles = i, reach
    return Race(players[my_row].reach, teammate_cycles, teammate, opponent_cycles, opponent)


def first_reach(player: Track, ball: Vec, velocity: Vec, ball_decay: float) -> int:
    """Return the first cycle at which the player can have the rolling ball within reach."""
    for cycles in range(HORIZON):
        if can_reach(player, ball, cycles):
            return cycles
        ball = ball + velocity
        velocity = velocity * ball_decay
    return NEVER


@formula
def reach_cycles(player: Track, ball: Vec, velocity: Vec, ball_decay: float) -> int:
    """Return what `first_reach` does, sooner: skip the cycles in which the ball is too far away."""
    if distance(player.position, ball) <= player.kickable_radius and player.down == 0:
        return 0
    farthest = player.kickable_radius + MOMENTUM  # How far the player could get at top speed.
    for cycles in range(1, HORIZON + 1):
        ball, velocity = ball + velocity, velocity * ball_decay
        offset, farthest = ball - player.position, farthest + player.top_speed
        if dot(offset, offset) < farthest * farthest and can_reach(player, ball, cycles):
            return cycles
    return NEVER


@formula
def can_reach(player: Track, point: Vec, cycles: int) -> bool:
    """Return whether the player, by turning and then running, can reach the point by then."""
    coast = roll_distance(1.0, cycles, player.decay)
    offset = point - player.position - player.velocity * coast
    radius = player.kickable_radius - CONTROL_MARGIN
    gap = length(offset) - radius
    if gap <= 0:
        return cycles >= player.down
    dashes = cycles - player.down
    if dashes <= 0 or run_distance(player, dashes) < gap:
        return False  # Not even without a turn.
    dashes -= turn_cycles(player, offset, radius)
    return dashes > 0 and run_distance(player, dashes) >= gap


@formula
def run_cycles(player: Track, point: Vec) -> int:
    """Return the cycles that the player needs to have a fixed point within reach."""
    cycles = max(0, int((distance(player.position, point) - 1.5) / player.top_speed))
    while cycles < NEVER and not can_reach(player, point, cycles):
        cycles += 1
    return cycles


@formula
def turn_cycles(player: Track, offset: Vec, radius: float) -> int:
    """Return the turns needed before a straight run passes within `radius` of the offset."""
    if player.body_age > 2:
        return 1
    sine, tolerance = min(1.0, radius / length(offset)), LEAST_TURN
    if sine > LEAST_SINE:
        tolerance = math.degrees(math.asin(sine))
    return turns_for(player, abs(wrap(direction(offset) - player.body)) - tolerance)


@formula
def turns_for(player: Track, angle: float) -> int:
    """Return the cycles that the player needs to turn by that many degrees, while slowing down."""
    turns, speed = 0, length(player.velocity)
    while angle > 0:
        angle -= 180.0 * turn_efficiency(speed, player.inertia_moment)
        turns, speed = turns + 1, speed * player.decay
    return turns


@formula
def run_distance(player: Track, dashes: int) -> float:
    """Return the metres that full dashes cover from rest: top speed, less the slow start.

    >>> round(run_distance(Track(), 3), 3)
    2.376
    """
    return player.top_speed * (dashes - roll_distance(player.decay, dashes, player.decay))
