"""The mission of lab 06: the player's own decision loop, in the last minute of a hard half."""

import statistics
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from soccer2d.learn.tasks import Attempt, Task, quiet_drill
from soccer2d.logs.recording import Frame, Moment
from soccer2d.model.calls import Side
from soccer2d.model.commands import Kick
from soccer2d.model.geometry import (
    ORIGIN,
    Vec,
    cap,
    clamp,
    distance,
    distance_to_segment,
    polar,
    resize,
)
from soccer2d.model.state import NOBODY, Status, has_done, side_of
from soccer2d.model.team import Team
from soccer2d.skills.run.stamina import sprint_power
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.teaching.mission import Levels, Mission
from soccer2d.team.basics import BASICS
from soccer2d.team.on_the_ball import play_ball
from soccer2d.team.open_play import go_for_ball, go_to, take_position
from soccer2d.team.playbook import Playbook
from soccer2d.team.practice import CLUB
from soccer2d.world.possession import uncertainty
from soccer2d.world.scene import Scene

if TYPE_CHECKING:
    from soccer2d.sim.game import Game

OUR_SHIRTS = (2, 3, 7, 8, 9, 10)
THEIR_SHIRTS = (2, 3, 6)
HALF_TIME = 3000  # cycles
LENGTH = 300  # cycles
TIRED_FROM = HALF_TIME - 180  # The cycle in which our players become tired.
STAMINA = 3800.0  # of a tired player
CAPACITY = 1500.0
IN_PLACE = 3.0  # m from the line between a player's home and forward place
PUSH = 12.0  # m that a player moves up while the ball is ours
DROP = 5.0  # m behind a defender's place, to which their long ball goes
SCATTER = 6.0  # m by which each ball misses its place
SHORTEST = 18.0  # m that a ball would roll
LONGEST = 45.0  # m
NEW_BALL = 10.0  # m that it must have rolled, before a touch counts
CLEAR = 2.0  # m from the kicker at which it starts, so that it cannot hit them
FIELD = Vec(40.0, 26.0)  # m from the centre spot, within which every ball stops


class Trainer:
    """Turns every kick or tackle into a long ball, toward a place where one of ours should be."""

    def __init__(self, seed: int) -> None:
        self.points = 0.0
        self._rng = np.random.default_rng(seed)
        self._start, self._end = ORIGIN, self._choose_end(ORIGIN, Side.LEFT)
        self._kicker, self._down = NOBODY, set[int]()

    def watch(self, frame: Frame) -> bool:
        """Count a ball that has just been played, and return False: the drill goes on."""
        down = _rows(frame, Status.TACKLE)  # This lasts for ten cycles.
        rows = _rows(frame, Status.KICK) | (down - self._down)
        ball, self._down = frame.ball.position, down
        self._kicker = min(rows, default=NOBODY)
        if rows and distance(ball, self._start) > NEW_BALL:
            side = side_of(self._kicker)
            if side is Side.LEFT:
                is_fresh = frame.moment.cycle <= TIRED_FROM
                self.points += _share_in_place(frame, self._kicker) if is_fresh else 1.0
            self._start, self._end = ball, self._choose_end(ball, side)
        return False

    def step_in(self, game: "Game") -> None:
        """Tire our players when it is time, and send on a ball that has been played."""
        if game.moment.cycle == TIRED_FROM:
            for number in OUR_SHIRTS:
                player = game.players[number - 1]
                player.stamina, player.capacity = STAMINA, CAPACITY
        if game.moment.cycle == 0:
            game.moment, game.server.use_offside = Moment(HALF_TIME - LENGTH, 0), False
            self._send(game, ORIGIN)
        elif self._kicker != NOBODY:
            self._send(game, game.players[self._kicker].position)

    def _send(self, game: "Game", origin: Vec) -> None:
        game.ball.x, game.ball.y = start = origin + resize(self._end - origin, CLEAR)
        game.ball.vx, game.ball.vy = cap(self._end - start, LONGEST) * (1 - game.server.ball_decay)

    def _choose_end(self, ball: Vec, side: Side) -> Vec:
        shift = Vec(PUSH if side is Side.LEFT else -DROP, 0.0)
        shift += polar(SCATTER, self._rng.uniform(0, 360))
        places = sorted(FOUR_THREE_THREE(ball, number) + shift for number in OUR_SHIRTS)
        ends = [Vec(clamp(x, -FIELD.x, FIELD.x), clamp(y, -FIELD.y, FIELD.y)) for x, y in places]
        ends = [end for end in ends if distance(end, ball) > SHORTEST]
        if side is Side.RIGHT:
            ends = ends[:2]  # Those nearest to our goal.
        return ends[self._rng.integers(len(ends))]


def long_balls(team: Playbook | Team, seed: int) -> Attempt:
    """Return how many balls six players get to before three opponents do, late in a half.

    While they are fresh, a ball counts only as the share of the others who are in their places.
    So a slow jog loses points in the first part, and a sprint loses balls in the second.
    """
    ours = {number: FOUR_THREE_THREE(ORIGIN, number) for number in OUR_SHIRTS}
    theirs = {number: -FOUR_THREE_THREE(ORIGIN, number) for number in THEIR_SHIRTS}
    trainer = Trainer(seed)
    result = quiet_drill(
        *(team, ours, ORIGIN, theirs),
        against=OPPONENTS,
        until=trainer.watch,
        cycles=HALF_TIME - 1,
        seed=seed,
        full_state=False,
        trainer=trainer.step_in,
    )
    return Attempt(trainer.points, result)


def kick_forward(scene: Scene, book: Playbook) -> Kick:
    """Return a firm kick toward the other team's end of the pitch."""
    return Kick(60.0, -scene.me.body)


def move_up(scene: Scene, home: Vec) -> Vec:
    """Return a place ahead of home, where our next long ball may come."""
    return Vec(min(home.x + PUSH, FIELD.x), home.y)


def _share_in_place(frame: Frame, kicker: int) -> float:
    """Return the share of the kicker's teammates who are where the formation needs them."""
    homes = {n - 1: FOUR_THREE_THREE(frame.ball.position, n) for n in OUR_SHIRTS if n - 1 != kicker}
    return statistics.fmean(
        distance_to_segment(frame.players[row].position, home, home + Vec(PUSH, 0.0)) < IN_PLACE
        for row, home in homes.items()
    )


def _rows(frame: Frame, action: Status) -> set[int]:
    """Return the rows of the players whose kick or tackle has reached the ball."""
    statuses = frame.players["status"].tolist()
    return {row for row, status in enumerate(statuses) if has_done(status, action)}


OPPONENTS = replace(CLUB, on_ball=kick_forward, try_tackle=None, holds_course_beyond=0.0)

MISSION = Mission(
    lab=6,
    functions=("my_decision", "my_possession", "my_cruise_power", "my_body_shape"),
    goal="Get to as many balls as you can, both with fresh players and with tired ones.",
    task=Task("points for balls won in 300 cycles", 1, long_balls),
    starts=26,
    levels=Levels(5, 10.2, 14.5),
    teammates=replace(BASICS, on_ball=kick_forward, make_run=move_up),
    played=("situation", "step_automaton", "step_uncertain"),
    tools=(play_ball, go_for_ball, take_position, go_to, sprint_power, uncertainty),
)
