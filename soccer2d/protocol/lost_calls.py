"""Works out a referee's call that was lost on its way, from the player's own senses.

The server makes each call once, and cannot be asked for the play mode. A player who missed
`play_on` would stand off the ball until the next stoppage. But the rules leave signs: the clock
stands still in some modes, a dead ball does not roll, and each part of a shoot-out has its time.
"""

import math

from soccer2d.model.calls import (
    CLOCK_STOPPED,
    OFFENCES,
    OURS,
    RESTARTS,
    THEIRS,
    Call,
    Event,
    Mode,
    Side,
)
from soccer2d.model.geometry import length, polar
from soccer2d.model.percepts import Percept, Thing
from soccer2d.model.rules import ServerParams

ROLLING = 0.25  # m a cycle. A dead ball never seems as fast as this,
ROLLING_PER_METRE = 0.012  # and this much more for each metre from which it is seen.
GOAL_KICK_ROLL = 15  # cycles that the ball is given to leave the penalty area
LATE = 3  # cycles by which a part of the shoot-out must have overrun
HALF_ENDS = (Event.HALF_TIME, Event.TIME_EXTENDED)
MATCH_ENDS = (Event.TIME_UP, Event.TIME_UP_WITHOUT_A_TEAM, Event.PENALTY_WINNER, Event.PENALTY_DRAW)
PLAY_ON = Call(Mode.PLAY_ON)


class LostCalls:
    """Give `complete` each of one player's percepts. Sides are as that player sees them."""

    def __init__(self, server: ServerParams, side: Side) -> None:
        self._server = server
        self._mode, self._age = Call(Mode.BEFORE_KICK_OFF), 0
        self._event: Call | None = None  # The last one since the mode began.
        self._cycle = 0
        self._kicks_off = Side(Side.LEFT * side)  # In the next half.
        self._goals = dict.fromkeys(Side, 0)
        self._kicked_at: int | None = None  # The mode's age when the ball was first seen to roll.
        self.needs_score = False  # The clock has stopped, and the referee has not said why.

    def complete(self, percept: Percept, score: tuple[int, int] | None = None) -> None:
        """Add the call that must have been lost, if any. `score` is the server's, ours first."""
        self._age += 1
        self.needs_score = False
        if not percept.calls and (call := self._lost_call(percept, score)):
            percept.calls = (call,)
        for call in percept.calls:
            if call.what is Mode.PENALTY_READY:  # Players count the penalties by their set-ups.
                set_up = Call(Mode.PENALTY_SETUP, call.side)
                percept.calls = percept.calls if self._mode == set_up else (set_up, *percept.calls)
            self._hear(call)
        self._cycle = percept.cycle

    def _hear(self, call: Call) -> None:
        if not isinstance(call.what, Mode):
            self._event = call
            return
        if self._mode.what is Mode.BEFORE_KICK_OFF and call.what is not Mode.BEFORE_KICK_OFF:
            self._kicks_off = (call.side or self._kicks_off).other
        if call.what is Mode.GOAL and call.side and call.number:
            self._goals[call.side] = call.number
        self._mode, self._age, self._event, self._kicked_at = call, 0, None, None

    def _lost_call(self, percept: Percept, score: tuple[int, int] | None) -> Call | None:
        mode, event = self._mode.what, self._event
        if mode in CLOCK_STOPPED:
            return self._after_stoppage() if percept.cycle > self._cycle else None
        if percept.cycle == self._cycle:
            return self._start_of_stoppage(score)
        if event and event.what is Event.GOALIE_CATCH_BALL:
            return Call(Mode.FREE_KICK, event.side)
        if event and event.what is Event.PENALTY_ONFIELD:  # Keep off the ball until we know more.
            return Call(Mode.PENALTY_SETUP, THEIRS)
        if mode is Mode.PLAY_ON:
            return None
        if mode in RESTARTS:
            if self._kicked_at is None and sees_ball_roll(percept):
                self._kicked_at = self._age
            delay = GOAL_KICK_ROLL if mode is Mode.GOAL_KICK else 0
            is_taken = self._kicked_at is not None and self._age >= self._kicked_at + delay
            return PLAY_ON if is_taken else None
        return PLAY_ON if mode is Mode.DROP_BALL else self._next_in_shoot_out(percept)

    def _after_stoppage(self) -> Call | None:
        mode, side, _ = self._mode
        if mode is Mode.BEFORE_KICK_OFF:
            return Call(Mode.KICK_OFF, self._kicks_off)
        if side and mode in OFFENCES:
            is_indirect = mode is Mode.BACK_PASS
            return Call(Mode.INDIRECT_FREE_KICK if is_indirect else Mode.FREE_KICK, side.other)
        return Call(Mode.KICK_OFF, side.other) if side else None

    def _start_of_stoppage(self, score: tuple[int, int] | None) -> Call | None:
        """An offence leaves no sign, but nothing can be done in its stoppage anyway."""
        if self._event and self._event.what in HALF_ENDS:
            return Call(Mode.BEFORE_KICK_OFF)
        if self._event and self._event.what in MATCH_ENDS:
            return Call(Mode.TIME_OVER)
        for side, goals in zip((OURS, THEIRS), score or (), strict=False):
            if goals > self._goals[side]:
                return Call(Mode.GOAL, side, goals)
        self.needs_score = True
        return None

    def _next_in_shoot_out(self, percept: Percept) -> Call | None:
        (mode, side, _), server, age = self._mode, self._server, self._age - LATE
        if mode is Mode.PENALTY_SETUP and age > server.pen_setup_wait:
            return Call(Mode.PENALTY_READY, side)
        if mode is Mode.PENALTY_READY and (age > server.pen_ready_wait or sees_ball_roll(percept)):
            return Call(Mode.PENALTY_TAKEN, side)
        is_over = mode in (Mode.PENALTY_SCORE, Mode.PENALTY_MISS)
        if is_over and side and age > server.pen_before_setup_wait:
            return Call(Mode.PENALTY_SETUP, side.other)
        return None


def sees_ball_roll(percept: Percept) -> bool:
    """Return whether the player sees the ball move, after allowing for their own speed."""
    if percept.sight is None:
        return False
    for ball in percept.sight[percept.sight["thing"] == Thing.BALL.value]:
        across = math.radians(ball.direction_change) * ball.distance  # NaN from too far away.
        seeming = polar(ball.distance_change, ball.direction) + polar(across, ball.direction + 90)
        speed = length(seeming + polar(percept.body.speed, percept.body.speed_direction))
        return bool(speed > ROLLING + ROLLING_PER_METRE * ball.distance)
    return False
