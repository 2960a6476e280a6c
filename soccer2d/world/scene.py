"""A scene: all that a player believes at one moment, and all that a decision may rest on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.calls import Call, Mode
from soccer2d.model.choices import Weights
from soccer2d.model.geometry import ORIGIN, Vec, new_tuple
from soccer2d.model.motion import kick_rate, roll_distance
from soccer2d.model.pitch import TEAM_SIZE, THEIR_GOAL
from soccer2d.model.rules import PlayerType, Rules, ServerParams
from soccer2d.model.state import NOBODY
from soccer2d.model.table import Table, snapshots, table_of
from soccer2d.world.beliefs import NEVER, SECTORS, Ball, Me, Track
from soccer2d.world.intercept_table import FORGOTTEN, Race, intercept_table
from soccer2d.world.memory import Memory

Point = tuple[float, float]

SHIRTS = range(1, TEAM_SIZE + 1)
KICK_MARGIN = 0.03  # Metres. A player may be wrong about a ball at the very edge of reach.
NO_RACE = Race(NEVER, NEVER, NOBODY, NEVER, NOBODY)


def unknown_players() -> Table[Track]:
    """Tracks for 22 players who have not been seen yet. Number 1 is taken to keep goal."""
    shirts = [*SHIRTS] * 2
    tracks = [Track(number=n, age=NEVER, body_age=NEVER, goalie=n == 1) for n in shirts]
    return table_of(Track, tracks)


@dataclass(slots=True)
class Scene:
    """One player's beliefs in one cycle. Our team always attacks toward +x."""

    me: Me
    ball: Ball
    players: Table[Track]  # Teammates 1 to 11, me among them, then opponents 1 to 11.
    rules: Rules = field(default_factory=Rules)
    kind: PlayerType = field(default_factory=PlayerType)  # My own.
    race: Race = NO_RACE
    mode: Call = Call(Mode.PLAY_ON)  # noqa: RUF009 (a tuple cannot change)
    mode_age: int = 0
    cycle: int = 0
    penalties: int = 0  # How many our team has begun in the shoot-out.
    receiver: int = 0  # The shirt number that a teammate's pass was called for, or 0.
    memory: Memory = field(default_factory=Memory)
    weights: Weights = field(default_factory=Weights)  # Those of my team's playbook.
    sector_ages: NDArray[np.int64] = field(default_factory=lambda: np.zeros(SECTORS, np.int64))
    missing: tuple[int, ...] = ()  # The shirts of teammates who were sent off, or have stopped.
    lead: int = 0  # Our goals less theirs.
    keeper: int = 1  # The shirt that the server lets catch the ball.

    @property
    def server(self) -> ServerParams:
        """The server's parameters."""
        return self.rules.server

    @property
    def teammates(self) -> Table[Track]:
        """Our eleven rows of `players`, mine included."""
        return self.players[:TEAM_SIZE]

    @property
    def opponents(self) -> Table[Track]:
        """Their eleven rows of `players`."""
        return self.players[TEAM_SIZE:]

    def ball_after(self, cycles: int) -> Vec:
        """Return where the ball will be if nobody touches it."""
        ball, rolled = self.ball, roll_distance(1.0, cycles, self.rules.server.ball_decay)
        return new_tuple(Vec, (ball.x + ball.vx * rolled, ball.y + ball.vy * rolled))

    def size_up_the_ball(self) -> None:
        """Work out whether I can kick it, and how hard."""
        me, ball = self.me, self.ball
        near = math.hypot(ball.x - me.x, ball.y - me.y) < me.kickable_radius - KICK_MARGIN
        me.can_kick = near and ball.age < 4 and not ball.doubted
        if me.can_kick:
            me.kick_rate = kick_rate(ball.position - me.position, me.body, self.kind, self.server)
            me.max_kick = min(me.kick_rate * self.server.maxpower, self.server.ball_accel_max)


def known(tracks: Table[Track], max_age: int = FORGOTTEN - 1) -> list[Track]:
    """Return copies of those who were seen at most that many cycles ago, and are not in doubt."""
    return [player for player in snapshots(tracks) if player.age <= max_age and not player.doubted]


def who_keeps_goal(scene: Scene) -> int:
    """Return the shirt of our keeper, or the lowest one on the pitch if the keeper is missing."""
    present = (shirt for shirt in (scene.keeper, *SHIRTS) if shirt not in scene.missing)
    return next(present, scene.me.number)


def their_keeper(scene: Scene) -> Vec:
    """Return where their keeper is, or the middle of their goal if we know of none."""
    opponents = scene.opponents
    keepers = opponents[opponents["goalie"] & (opponents["age"] < NEVER)]
    return min(keepers, key=lambda keeper: keeper.age).position if len(keepers) else THEIR_GOAL


def make_scene(
    me: Point,
    ball: Point,
    teammates: Sequence[Point] = (),
    opponents: Sequence[Point] = (),
    ball_velocity: Point = ORIGIN,
    body: float = 0.0,
    number: int = TEAM_SIZE,
) -> Scene:
    """A scene made by hand. Teammates get the free shirts from 2 up; opponents count from 1.

    >>> scene = make_scene(me=(0, 0), ball=(6, 0), opponents=[(50, 0), (20, 0)])
    >>> scene.race.mine, scene.race.opponent_cycles
    (6, 14)
    """
    players = unknown_players()
    free = [row for row in [*range(1, TEAM_SIZE), 0] if row != number - 1]
    placed = [(number - 1, me), *zip(free, teammates, strict=False)]
    for row, (x, y) in placed + list(enumerate(opponents, start=TEAM_SIZE)):
        player = players[row]
        player.x, player.y, player.age, player.body_age = x, y, 0, 0
        player.body = body if row == number - 1 else 0.0 if row < TEAM_SIZE else 180.0
    myself = Me(float(me[0]), float(me[1]), body=float(body), number=number, goalie=number == 1)
    scene = Scene(myself, Ball(*map(float, (*ball, *ball_velocity))), players)  # type: ignore[arg-type]
    return size_up(scene)


def size_up(scene: Scene) -> Scene:
    """Work out who can get the ball, in a scene that has been made or changed by hand."""
    scene.size_up_the_ball()
    scene.race = intercept_table(scene.players, scene.me, scene.ball, scene.server.ball_decay)
    return scene
