"""The referee hears of every touch at once, and reviews the pitch after every step."""

from soccer2d.logs.recording import Moment
from soccer2d.model.calls import (
    CLOCK_STOPPED,
    OFFENCES,
    RESTARTS,
    SHOOT_OUT,
    Call,
    Event,
    Mode,
    Side,
)
from soccer2d.model.geometry import ORIGIN, Vec, distance
from soccer2d.model.pitch import HALF_LENGTH, on_pitch, onto_pitch
from soccer2d.model.state import NOBODY, Status, side_of
from soccer2d.sim.game import Game
from soccer2d.sim.referee.clearing import (
    clear_from_ball,
    clear_penalty_area,
    send_back_onside,
    send_to_own_halves,
)
from soccer2d.sim.referee.clock import Clock
from soccer2d.sim.referee.fouls import Verdict, book, judge_tackle
from soccer2d.sim.referee.offside import Offside
from soccer2d.sim.referee.shoot_out import ShootOut
from soccer2d.sim.referee.spots import (
    corner_spot,
    crossed_goal_mouth,
    goal_kick_spot,
    in_penalty_area,
    offside_spot,
    out_of_goal_area,
    out_of_penalty_area,
)
from soccer2d.sim.referee.touches import Touches

OFFENCE_PAUSE = 30  # Steps.
CLEARING_TIME = 5  # The last steps of that pause, in which the offenders are moved away.
GOAL_PAUSE = 50


class Referee:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.clock = Clock(game.server)
        self.offside = Offside(game)
        self.touches = Touches(game)
        self.shoot_out: ShootOut | None = None
        self.takes_untouched_ball: Side | None = None  # At a touchline. With None it is dropped.
        self._steps_in_mode = 0
        self.ball_before = ORIGIN
        self._anchor, self._steps_at_anchor = ORIGIN, 0
        self._offside_mark = ORIGIN

    def call(self, mode: Mode, side: Side | None = None, spot: Vec | None = None) -> None:
        """Change the play mode, and put the ball on `spot`."""
        game = self.game
        if spot is not None:
            game.place_ball(spot)
            game.holder, self.ball_before = NOBODY, spot
        game.mode, self._steps_in_mode = Call(mode, side), 0
        goals = game.count("goals", side) if side and mode is Mode.GOAL else None
        game.announce(Call(mode, side, goals))
        if mode is not Mode.PLAY_ON:
            self.offside.marks.clear()
            self.touches = Touches(game)
            self.touches.indirect = mode is Mode.INDIRECT_FREE_KICK
        if side and mode in RESTARTS:
            clear_from_ball(game, side.other)

    def kick_off(self) -> None:
        self.call(Mode.KICK_OFF, self.clock.kick_off_side, ORIGIN)

    def take_over(self, logged: Call, shoot_out_goal: Side | None = None) -> None:
        """Begin in a log's play mode. A stoppage, a restart or a penalty begins afresh."""
        game, (mode, side, _) = self.game, logged
        self.ball_before = self._offside_mark = game.ball.position
        if side and mode in SHOOT_OUT:
            is_over = mode in (Mode.PENALTY_SCORE, Mode.PENALTY_MISS)
            self.shoot_out = ShootOut(game, shoot_out_goal, side.other if is_over else side)
        elif mode is Mode.BEFORE_KICK_OFF:
            self.kick_off()
        elif side and isinstance(mode, Mode):
            score = game.score
            self.call(mode, side)
            game.score = score  # A goal that is being celebrated was scored before.
        else:
            self.call(Mode.PLAY_ON)

    # What players do to the ball

    def kicked(self, index: int, strength: float) -> None:
        if self.shoot_out:
            self.shoot_out.kicked(index)
        elif self._is_legal_touch(index, strength) and self.game.mode.what in RESTARTS:
            self.touches.take_restart(index)
            if self.game.mode.what is not Mode.GOAL_KICK:
                self.call(Mode.PLAY_ON)

    def touched(self, index: int) -> None:
        """The ball has bounced off a player."""
        if not self.shoot_out and self.game.mode.what not in CLOCK_STOPPED:
            self._is_legal_touch(index, None)

    def missed(self, index: int) -> None:
        if mark := self.offside.miss(index):
            self._call_offside(index, mark)

    def tackled(self, index: int, strength: float, deliberate_foul: bool) -> None:
        game, side = self.game, side_of(index)
        verdict = judge_tackle(game, index, deliberate_foul)
        if self.shoot_out and verdict is not Verdict.FAIR:
            self.shoot_out.foul(side)
            return
        self.kicked(index, strength)
        if verdict is not Verdict.FAIR:
            spot = out_of_goal_area(game.players[index].position)
            self.call(Mode.FOUL_CHARGE, side, out_of_penalty_area(spot, side.other))
        if verdict is Verdict.YELLOW_CARD:
            book(game, index)

    def handled(self, keeper: int, held: bool) -> None:
        """The keeper has caught the ball, or fumbled it."""
        if self.shoot_out:
            self.shoot_out.handled(keeper)
            return
        game, side, ball = self.game, side_of(keeper), self.game.ball.position
        if held:
            game.announce(Call(Event.GOALIE_CATCH_BALL, side))
        self.touched(keeper)
        if not in_penalty_area(ball, side, game.server.ball_size):
            self.call(Mode.CATCH_FAULT, side, out_of_penalty_area(ball, side))
        elif (passer := self.touches.back_passer(keeper, held)) is not None:
            game.players[passer].status |= Status.BACK_PASS
            self.call(Mode.BACK_PASS, side, out_of_goal_area(ball))
        elif held:
            self.call(Mode.FREE_KICK, side, onto_pitch(ball, 0.0))
            game.holder = keeper
        else:
            self.touches.fumbled(keeper)

    def _is_legal_touch(self, index: int, strength: float | None) -> bool:
        game, side, ball = self.game, side_of(index), self.game.ball.position
        if mark := self.offside.touch(index):
            self._call_offside(index, mark)
        elif game.mode == (Mode.GOAL_KICK, side.other, None):
            self.call(Mode.GOAL_KICK, side.other, goal_kick_spot(ball))
        elif self.touches.is_second_touch(index):
            game.players[index].status |= Status.FREE_KICK_FAULT
            self.call(Mode.FREE_KICK_FAULT, side, out_of_penalty_area(ball, side))
        else:
            if abs(ball.x) <= HALF_LENGTH + game.server.ball_size:
                self.touches.note(index, strength)
            return True
        return False

    def _call_offside(self, index: int, mark: Vec) -> None:
        self._offside_mark = mark
        self.call(Mode.OFFSIDE, side_of(index), offside_spot(mark, self.game.server.ckick_margin))

    # After each step

    def review(self) -> None:
        game = self.game
        self._steps_in_mode += 1
        if not self.shoot_out and game.moment.cycle >= self.clock.half_end:
            self._end_half()
        mode, side, _ = game.mode
        if self.shoot_out:
            self.shoot_out.review(self.ball_before)
        elif mode is Mode.PLAY_ON:
            self._review_stuck_ball()
        elif mode is Mode.BEFORE_KICK_OFF:
            send_to_own_halves(game)
            clear_from_ball(game, self.clock.kick_off_side.other)
        elif side and mode is Mode.GOAL:
            self._review_celebration(side)
        elif side and mode in OFFENCES:
            self._review_stoppage(side)
        elif side and mode in RESTARTS:
            self._review_restart(side)
        ball, called = game.read_ball().position, game.mode  # Only a call can move it again.
        if game.mode.what is not Mode.PLAY_ON or mode is not Mode.PLAY_ON:
            self._anchor, self._steps_at_anchor = ball, 0
        if not self.shoot_out and game.mode.what not in CLOCK_STOPPED:
            self._review_lines(ball)
        self.ball_before = ball if game.mode is called else game.read_ball().position

    def _end_half(self) -> None:
        game, end = self.game, self.clock.half_end
        if game.mode.what in CLOCK_STOPPED:
            return
        level = game.score.goals[0] == game.score.goals[1]
        event = self.clock.whistle(level)
        if event is Event.TIME_UP and level and game.server.penalty_shoot_outs:
            self.offside.marks.clear()
            self.shoot_out = ShootOut(game)
            return
        game.announce(Call(event))
        if event is Event.TIME_UP:
            self.call(Mode.TIME_OVER)
            return
        self.call(Mode.BEFORE_KICK_OFF, spot=ORIGIN)
        game.moment = Moment(end, 0)  # A stoppage may have run over.
        if self.clock.half == game.server.nr_normal_halfs:
            game.player_table["capacity"] = game.server.stamina_capacity

    def _review_stuck_ball(self) -> None:
        ball, server = self.game.read_ball().position, self.game.server
        self._steps_at_anchor += 1
        if distance(ball, self._anchor) > server.ball_stuck_area:
            self._anchor, self._steps_at_anchor = ball, 0
        elif 0 < server.drop_ball_time <= self._steps_at_anchor:
            self._drop_ball()

    def _review_celebration(self, scorers: Side) -> None:
        clear_from_ball(self.game, scorers)
        if self._steps_in_mode > GOAL_PAUSE:
            self.call(Mode.KICK_OFF, scorers.other, ORIGIN)
            send_to_own_halves(self.game)

    def _review_stoppage(self, offenders: Side) -> None:
        game, offence = self.game, self.game.mode.what
        if self._steps_in_mode > OFFENCE_PAUSE - CLEARING_TIME:
            clear_from_ball(game, offenders)
            if offence is Mode.OFFSIDE:
                send_back_onside(game, offenders, self._offside_mark)
        if self._steps_in_mode > OFFENCE_PAUSE:
            in_area = in_penalty_area(game.ball.position, offenders, game.server.ball_size)
            indirect = offence is Mode.BACK_PASS or (offence is Mode.FOUL_CHARGE and in_area)
            self.call(Mode.INDIRECT_FREE_KICK if indirect else Mode.FREE_KICK, offenders.other)
            if offence is Mode.OFFSIDE:  # The server counts this step toward the time limit.
                self._steps_in_mode += 1

    def _review_restart(self, takers: Side) -> None:
        game, mode, ball = self.game, self.game.mode.what, self.game.ball.position
        self.offside.marks.clear()
        inside = in_penalty_area(ball, takers, game.server.ball_size)
        if mode is Mode.GOAL_KICK:
            clear_penalty_area(game, takers)
            if not inside:
                self.call(Mode.PLAY_ON)
                return
        else:
            if mode is Mode.KICK_OFF:
                send_to_own_halves(game)
            clear_from_ball(game, takers.other)
        if self._steps_in_mode == game.server.drop_ball_time:
            self._drop_ball()
        elif game.holder != NOBODY and not inside:
            self.call(Mode.CATCH_FAULT, takers, out_of_penalty_area(ball, takers))

    def _review_lines(self, ball: Vec) -> None:
        game, size = self.game, self.game.server.ball_size
        if on_pitch(ball, -size):
            return
        last = None if self.touches.last == NOBODY else side_of(self.touches.last)
        attackers = Side.LEFT if ball.x > 0 else Side.RIGHT
        if abs(ball.x) <= HALF_LENGTH + size:
            if takers := last.other if last else self.takes_untouched_ball:
                self.call(Mode.KICK_IN, takers, onto_pitch(ball, 0.0))
            else:
                self._drop_ball()
        elif not self.touches.indirect and crossed_goal_mouth(self.ball_before, ball, size):
            self.call(Mode.GOAL, attackers, ball)
        elif last is attackers.other:
            self.call(Mode.CORNER_KICK, attackers, corner_spot(ball, game.server.ckick_margin))
        else:
            self.call(Mode.GOAL_KICK, attackers.other, goal_kick_spot(ball))

    def _drop_ball(self) -> None:
        spot = self.game.ball.position
        for side in Side:
            spot = out_of_penalty_area(spot, side)
        indirect = self.touches.indirect
        self.call(Mode.DROP_BALL, spot=spot)
        self.touches.indirect = indirect
        for side in Side:
            clear_from_ball(self.game, side)
        self.call(Mode.PLAY_ON)
        self._anchor, self._steps_at_anchor = spot, 0
