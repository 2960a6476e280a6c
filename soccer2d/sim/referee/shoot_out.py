"""The shoot-out: one attacker at a time runs at the keeper, all at the same goal."""

import math

from soccer2d.model.calls import Call, Event, Mode, Side
from soccer2d.model.geometry import ORIGIN, Vec, cap, distance
from soccer2d.model.pitch import CENTRE_CIRCLE, HALF_LENGTH, on_pitch
from soccer2d.model.state import NOBODY, Status, side_of
from soccer2d.sim.bodies import Player
from soccer2d.sim.game import Game
from soccer2d.sim.referee.spots import crossed_goal_mouth, in_penalty_area

RUN_UP = 2.0  # Metres: the farthest that the taker may stand from the ball.
SPARE_KEEPER = Vec(HALF_LENGTH + 2.0, 25.0)  # Where the attacking side's keeper waits.
LIVE = (Mode.PENALTY_READY, Mode.PENALTY_TAKEN)


class ShootOut:
    def __init__(self, game: Game, goal: Side | None = None, first: Side | None = None) -> None:
        """A coin decides whose goal is used and who kicks first, unless they are given."""
        self.game = game
        self.goal = goal or _toss(game)
        self.attackers = first.other if first else _toss(game)  # Each set-up changes sides.
        self.taker = NOBODY
        self.have_kicked: set[int] = set()
        self.decided = False
        self._timer = 0
        game.holder = NOBODY
        game.announce(Call(Event.PENALTY_ONFIELD, self.goal))
        for _, player in game.team(self.goal.other):
            if player.status & Status.GOALIE:
                player.x, player.y = -self.goal * (HALF_LENGTH - 10), 10.0
        self._set_up()

    def kicked(self, index: int) -> None:
        """Once the penalty is taken, a kick by anyone else, the keeper too, makes it a miss."""
        game, mode, side = self.game, self.game.mode.what, side_of(index)
        may_take = side is self.attackers and index not in self.have_kicked
        if mode is Mode.PENALTY_TAKEN:
            if index != self.taker:
                self.foul(self.attackers)  # The server blames them, whoever kicked.
        elif mode is Mode.PENALTY_READY and may_take:
            self.have_kicked.add(index)
            self.taker = index
            self._enter(Mode.PENALTY_TAKEN, game.server.pen_taken_wait)
        else:
            self.foul(side)
        if game.mode.what is not Mode.PENALTY_TAKEN:
            game.place_ball(game.ball.position)

    def handled(self, keeper: int) -> None:
        game, ball = self.game, self.game.ball.position
        if (
            game.mode.what is Mode.PENALTY_TAKEN
            and side_of(keeper) is not self.attackers
            and in_penalty_area(ball, self.goal, game.server.ball_size)
        ):
            self._finish(scored=False)
        elif game.mode.what in LIVE:
            self.foul(side_of(keeper))
        game.place_ball(ball)

    def foul(self, offenders: Side) -> None:
        """Any offence decides the kick against the offender. Between two kicks, none counts."""
        if self.game.mode.what not in (Mode.PENALTY_SCORE, Mode.PENALTY_MISS):
            self.game.announce(Call(Event.PENALTY_FOUL, offenders))
            self._finish(scored=offenders is not self.attackers)

    def review(self, ball_before: Vec) -> None:
        game, mode, ball = self.game, self.game.mode.what, self.game.ball.position
        self._timer -= 1
        if self.decided:
            self._end()
        elif mode is Mode.PENALTY_SETUP and self._timer < 0:
            self._place_players()
            self._enter(Mode.PENALTY_READY, game.server.pen_ready_wait)
        elif mode in LIVE:
            self._place_players()
            size = game.server.ball_size
            if self._timer < 0:
                self._finish(scored=False)
            elif not on_pitch(ball, -size):
                self._finish(ball.x * self.goal < 0 and crossed_goal_mouth(ball_before, ball, size))
        elif self._timer < 0:
            self._set_up()

    def _set_up(self) -> None:
        game = self.game
        self.attackers, self.taker = self.attackers.other, NOBODY
        team = {index for index, _ in game.team(self.attackers)}
        if team <= self.have_kicked:
            self.have_kicked -= team
        game.place_ball(Vec(-self.goal * (HALF_LENGTH - game.server.pen_dist_x), 0.0))
        self._enter(Mode.PENALTY_SETUP, game.server.pen_setup_wait)

    def _finish(self, scored: bool) -> None:
        game, server = self.game, self.game.server
        game.place_ball(game.ball.position)
        self._enter(
            Mode.PENALTY_SCORE if scored else Mode.PENALTY_MISS, server.pen_before_setup_wait
        )
        game.count("penalties_scored" if scored else "penalties_missed", self.attackers)
        _, goals, misses = game.score
        taken = [goal + miss for goal, miss in zip(goals, misses, strict=True)]
        due = max(server.pen_nr_kicks, *taken)  # After five each, the kicks come in pairs.
        if sum(taken) > 2 * (server.pen_nr_kicks + server.pen_max_extra_kicks):
            self.decided = True
            game.announce(Call(Event.PENALTY_DRAW))
            return
        for side, us, them in ((Side.LEFT, 0, 1), (Side.RIGHT, 1, 0)):
            if goals[us] > goals[them] + due - taken[them]:
                self.decided = True
                game.announce(Call(Event.PENALTY_WINNER, side))
                if side is Side.RIGHT and due == server.pen_nr_kicks:
                    self._end()  # In every other case the server waits for one more step.

    def _enter(self, mode: Mode, cycles: int) -> None:
        self._timer, self.game.mode = cycles, Call(mode, self.attackers)
        self.game.announce(self.game.mode)

    def _end(self) -> None:
        self.game.mode = Call(Mode.TIME_OVER)
        self.game.announce(self.game.mode)

    def _place_players(self) -> None:
        """The taker to the ball, the keepers to their posts, the rest to the centre circle."""
        game, taken = self.game, self.game.mode.what is Mode.PENALTY_TAKEN
        taker = self.taker if taken else self._next_taker()
        for side in Side:
            for index, player in game.team(side):
                if index == taker:
                    _keep_near(player, game.ball.position, math.inf if taken else RUN_UP)
                elif not player.status & Status.GOALIE:
                    _keep_near(player, ORIGIN, CENTRE_CIRCLE - game.kind(index).player_size)
                elif side is self.attackers:
                    wing = math.copysign(SPARE_KEEPER.y, player.y)
                    if abs(player.x) < HALF_LENGTH - 1.5 or abs(player.y) < 18.66:
                        _keep_near(player, Vec(-self.goal * SPARE_KEEPER.x, wing), RUN_UP)
                elif not taken:
                    limit = HALF_LENGTH - game.server.pen_max_goalie_dist_x
                    if -self.goal * player.x < limit:
                        player.x, player.y = -self.goal * (limit + 1.5), 0.0

    def _next_taker(self) -> int:
        """The nearest to the ball of those who have not kicked yet; the keeper comes last."""
        ball = self.game.ball.position
        waiting = [
            (player.status & Status.GOALIE, distance(player.position, ball), index)
            for index, player in self.game.team(self.attackers)
            if index not in self.have_kicked
        ]
        return min(waiting)[-1] if waiting else NOBODY


def _toss(game: Game) -> Side:
    return Side.LEFT if game.chance(0.5) else Side.RIGHT


def _keep_near(player: Player, centre: Vec, radius: float) -> None:
    player.x, player.y = centre + cap(player.position - centre, radius)
