"""The true state of a match, which the physics changes and the referee judges."""

import functools
from collections.abc import Iterator

import numpy as np

from soccer2d.logs.recording import Moment, Score
from soccer2d.model.calls import Call, Mode, Side
from soccer2d.model.geometry import Mover, Vec, distance
from soccer2d.model.motion import kickable_radius
from soccer2d.model.pitch import HALF_WIDTH, TEAM_SIZE
from soccer2d.model.rules import PlayerType, Rules
from soccer2d.model.state import NOBODY, Status, number_of, rows_of, side_of
from soccer2d.model.table import reader, table
from soccer2d.model.views import HoldsViews
from soccer2d.sim.bodies import Ball, Player, Stride
from soccer2d.sim.collisions import resolve_collisions


class Game(HoldsViews):
    def __init__(self, rules: Rules, rng: np.random.Generator) -> None:
        self.rules = rules
        self.server = rules.server
        self.rng = rng
        self.ball_table = table(Ball, 1)
        self.player_table = table(Player, 2 * TEAM_SIZE)
        self.strides = table(Stride, 2 * TEAM_SIZE)
        self._make_views()
        self.moment = Moment(0, 0)
        self.mode = Call(Mode.BEFORE_KICK_OFF)
        self.score = Score()
        self.holder = NOBODY  # The keeper who holds the ball.
        self.has_acted = [False] * len(self.players)  # One body action a cycle, none when down.
        self.calls: list[tuple[Moment, Call]] = []  # Not yet delivered.
        for index in range(len(self.players)):
            self.send_to_bench(index)

    def _make_views(self) -> None:
        self.ball = self.ball_table[0]
        self.read_ball = reader(self.ball_table)  # A copy, which is faster to get than a position.
        self.players = list(self.player_table)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def announce(self, call: Call) -> None:
        self.calls.append((self.moment, call))

    def count(self, what: str, side: Side) -> int:
        """Add one to a side's entry in the score, and give its new value."""
        left, right = getattr(self.score, what)
        pair = (left + 1, right) if side is Side.LEFT else (left, right + 1)
        self.score = self.score._replace(**{what: pair})
        return int(pair[side is Side.RIGHT])

    def team(self, side: Side) -> Iterator[tuple[int, Player]]:
        """The players of that side who are on the pitch, with their indices."""
        status, present = self.player_table["status"].tolist(), int(Status.PRESENT)
        return ((index, self.players[index]) for index in rows_of(side) if status[index] & present)

    def kind(self, index: int) -> PlayerType:
        return self.rules.types[self.players[index].type_id]

    def can_kick(self, index: int) -> bool:
        reach = kickable_radius(self.kind(index), self.server)
        return distance(self.players[index].position, self.ball.position) <= reach

    def is_running(self, index: int) -> bool:
        """Did that player dash in this cycle or the last?"""
        stride = self.strides[index]
        return stride.left_leg or stride.right_leg or self.players[index].since_dash <= 1

    def ball_state(self) -> Mover:
        ball = self.read_ball()
        return Mover(ball.x, ball.y, ball.vx, ball.vy)

    def place_ball(self, spot: Vec) -> None:
        self.ball_table[0] = (*spot, 0.0, 0.0, 0.0, 0.0)

    def send_to_bench(self, index: int) -> None:
        """Take a player off. Any cards stay with the player."""
        player = self.players[index]
        player.status &= Status.YELLOW_CARD | Status.RED_CARD
        player.x, player.y = -3.0 * number_of(index) * side_of(index), -HALF_WIDTH - 3.0
        player.vx = player.vy = 0.0
        if self.holder == index:
            self.holder = NOBODY

    def collide(self) -> list[int]:
        """Set overlapping bodies apart, and give those who touched the ball."""
        touched = resolve_collisions(
            self.ball_table,
            self.player_table,
            self.rules.type_table,
            self.server.ball_size,
            self.mode.what is Mode.PLAY_ON,
            self.holder,
        )
        return [*indices_in(touched)]


@functools.lru_cache(maxsize=256)
def indices_in(bits: int) -> tuple[int, ...]:
    """Return the players whom a kernel has named, with one bit for each index."""
    return tuple(index for index in range(2 * TEAM_SIZE) if bits >> index & 1)
