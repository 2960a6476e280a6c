"""Sets the simulator up for a drill."""

import dataclasses
import math
from collections.abc import Callable

import numpy as np

from soccer2d import Soccer2dError
from soccer2d.logs.recording import Frame, Recording
from soccer2d.match.drill import DEFAULT_BODY, Placing, Start, is_live, no_trainer
from soccer2d.match.logged_start import LoggedStart
from soccer2d.match.resuming import look_all_round, resume
from soccer2d.model.calls import CLOCK_STOPPED, Mode, Side
from soccer2d.model.geometry import Vec
from soccer2d.model.percepts import Percept
from soccer2d.model.pitch import MARGIN, TEAM_SIZE, on_pitch
from soccer2d.model.rules import PlayerType, Rules, ServerParams
from soccer2d.sim.game import Game
from soccer2d.sim.simulator import Simulator

USUAL_HALF = ServerParams().half_time  # s
MOTION = ("x", "y", "vx", "vy")  # The columns that change when the referee moves a player.


class Practice(Simulator):
    """A simulator in which the trainer steps in after the physics, and before the senses."""

    recording: Recording

    def __init__(
        self, recording: Recording, seed: int, sight: bool, trainer: Callable[[Game], None]
    ) -> None:
        super().__init__(recording.rules, np.random.default_rng(seed), recording, sight)
        self.referee.takes_untouched_ball = Side.RIGHT  # A drop ball would not stop play.
        self.trainer = trainer
        self.until: Callable[[Frame], bool] | None = None  # It is asked once play has begun.
        self.cycles = math.inf
        self.has_begun = self.finished = False

    def step(self) -> list[Percept | None]:
        game, hit = self.game, self.move()
        is_out = not on_pitch(game.read_ball().position, -game.server.ball_size)
        going_out = self.frame() if is_out and game.mode.what not in CLOCK_STOPPED else None
        self.judge(hit)
        self.rest()
        if going_out:
            self._show_places_of(going_out)
        self.finished = self._is_finished()
        if not self.finished:
            self.trainer(game)
        return self.sense()

    def _is_finished(self) -> bool:
        frame = self.recording.frames[-1]
        self.has_begun = self.has_begun or is_live(frame)
        if self.game.moment.cycle >= self.cycles:
            return True
        return self.has_begun and self.until is not None and self.until(frame)

    def _show_places_of(self, before: Frame) -> None:
        """Let the last frame show all as it was before the referee set up the restart."""
        frames = self.recording.frames
        players = frames[-1].players.copy()
        for column in MOTION:
            players[column][:] = before.players[column]
        frames[-1] = frames[-1]._replace(ball=before.ball, players=players)


def stage(
    start: Start | LoggedStart,
    names: tuple[str, str],
    seed: int,
    full_state: bool,
    kind: PlayerType = DEFAULT_BODY,
    trainer: Callable[[Game], None] = no_trainer,
) -> Practice:
    """Return a simulator that is ready to play from that start, with its first `percepts`."""
    rules = _rules(
        start.rules if isinstance(start, LoggedStart) else Rules(types=(kind,)), full_state
    )
    recording = Recording(rules, dict(zip(Side, names, strict=True)))
    simulator = Practice(recording, seed, not full_state, trainer)
    if isinstance(start, LoggedStart):
        resume(simulator, start)
        trainer(simulator.game)
        recording.frames.append(simulator.frame())
        look_all_round(simulator, start)
    else:
        _set_up(simulator, start)
        recording.frames.append(simulator.frame())
        simulator.sense()
    simulator.has_begun = is_live(recording.frames[0])
    return simulator


def _rules(rules: Rules, full_state: bool) -> Rules:
    """A drill has a clock of its own, however short the halves of its log were."""
    server = dataclasses.replace(
        rules.server, half_time=USUAL_HALF, fullstate_l=full_state, fullstate_r=full_state
    )
    return Rules(server, rules.player, rules.types)


def _set_up(simulator: Practice, start: Start) -> None:
    _place(simulator, Side.LEFT, start.players)
    _place(simulator, Side.RIGHT, start.opponents)
    game = simulator.game
    game.place_ball(_on_the_grass("the ball", *start.ball))
    game.ball.vx, game.ball.vy = start.ball_velocity
    simulator.trainer(game)
    simulator.referee.call(Mode.PLAY_ON)
    simulator.referee.ball_before = game.ball.position


def _place(simulator: Simulator, side: Side, placing: Placing) -> None:
    for number, (x, y, *body) in placing.items():
        if number not in range(1, TEAM_SIZE + 1):
            raise Soccer2dError(f"Shirt numbers go from 1 to {TEAM_SIZE}, so {number!r} is none.")
        player = simulator.game.players[simulator.add_player(side, number, goalie=number == 1)]
        player.x, player.y = _on_the_grass(f"player {number}", x, y)
        player.body = body[0] if body else 0.0 if side is Side.LEFT else 180.0
        player.since_see = 2  # So that the player sees at once.


def _on_the_grass(what: str, x: float, y: float) -> Vec:
    if not on_pitch(Vec(x, y), -MARGIN):
        raise Soccer2dError(f"({x}, {y}) is too far off the pitch for {what}.")
    return Vec(float(x), float(y))
