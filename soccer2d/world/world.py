"""Keeps one player's scene up to date from the percepts, and from the player's own commands."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from soccer2d.model.calls import LINE_UPS, OFFENCES, OURS, RESTARTS, THEIRS, Call, Event, Mode, Side
from soccer2d.model.commands import Command, Kick, LegDash, Move, Turn
from soccer2d.model.geometry import ORIGIN, Vec, clamp, new_tuple
from soccer2d.model.motion import leg_twist
from soccer2d.model.percepts import UNKNOWN, BodySense, FullState, Percept, Seen, TeamSheet
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.model.state import NOBODY, Status
from soccer2d.model.table import Table, bytes_of, reader, row_bytes, table, table_of, writer
from soccer2d.model.views import HoldsViews
from soccer2d.world import perceive
from soccer2d.world.beliefs import NEVER, Ball, Me, give_type
from soccer2d.world.intercept_table import InterceptTable, Race, intercept_table
from soccer2d.world.localisation import Guess, Localiser
from soccer2d.world.messages import Report, decode
from soccer2d.world.mind import LOST, Mind
from soccer2d.world.scene import SHIRTS, Point, Scene, unknown_players, who_keeps_goal
from soccer2d.world.sightings import Tracker, landmarks_in, sightings_in
from soccer2d.world.tips import Tip
from soccer2d.world.tracking.kalman import PLACE, STEP, reset
from soccer2d.world.turn_round import turn_round

NO_SIGHT = table(Seen, 0)
PASS_CALL_LASTS = 25  # Cycles.
LONGEST_STOPPAGE = 55  # Cycles: that after a goal, and a few more.
UNTOUCHED = 0.5  # Metres a cycle: a smaller change in the ball's velocity is no news.
DEAD_BALL = RESTARTS | OFFENCES | {Mode.GOAL}
BALL_IS_PLAYED = frozenset({Mode.PLAY_ON, Mode.GOAL_KICK, Mode.PENALTY_TAKEN})


class World(HoldsViews):
    """Call `update` with each percept, and `did` with each command that is sent.

    Without a `localiser` or a `track`, the compiled stage in `perceive.py` does that job.
    """

    def __init__(
        self,
        rules: Rules,
        number: int,
        localiser: Callable[[int], Localiser] | None = None,
        track: Tracker | None = None,
        intercept_table: InterceptTable = intercept_table,
        listen: Callable[[str], Report | Tip | None] = decode,
    ) -> None:
        self._localiser, self._tracker = localiser(number) if localiser else None, track
        self._intercept_table, self._listen = intercept_table, listen
        self._row = number - 1
        self._minds = table(Mind, 1)
        minds: Any = self._minds  # Each of its columns is a table too.
        minds["server"], minds["players"] = rules.server_table, unknown_players()
        minds["me"] = table_of(Me, [Me(number=number, goalie=number == 1, age=NEVER)])
        minds["ball"] = table_of(Ball, [Ball(age=NEVER)])
        self._make_views()
        self._last_fix: Point = ORIGIN
        self._pass_call_age = 0
        self._shoot_out_goal: Side | None = None
        self._goals = {OURS: 0, THEIRS: 0}
        self._sent_off: set[int] = set()
        # Missing teammates who are still tracked, or they would be taken for others: their ages.
        self._lifeless: dict[int, int] = {}
        self._turned_round = self.is_quiet = False
        self.scene = Scene(self._read_me(), self._read_ball(), self._mind.players, rules)
        self.scene.mode, self.scene.sector_ages = Call(Mode.BEFORE_KICK_OFF), self._mind.sector_ages
        for row in range(2 * TEAM_SIZE):
            self._give_type(row, 0)

    def _make_views(self) -> None:
        minds: Any = self._minds
        self._mind = mind = self._minds[0]
        self._me, self._ball = mind.me, mind.ball
        self._read_me: Callable[[], Me] = reader(minds["me"])
        self._read_ball: Callable[[], Ball] = reader(minds["ball"])
        self._order, self._overhear = writer(minds["orders"]), writer(minds["heard"])
        self._body = bytes_of(minds["body"])
        # What a localiser's answer changes. A column is several times faster to reach than a row.
        me, past = minds["me"], minds["past"]
        self._fix_columns = me["x"], me["y"], me["age"], past["position_variance"]

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.scene.players, self.scene.sector_ages = self._mind.players, self._mind.sector_ages

    def update(self, percept: Percept, at_ease: bool = False) -> Scene:
        """Return the scene, one cycle later.

        A player who is `at_ease` takes no part in the race. If the cycle brings no surprise, it
        `is_quiet`: the race is then only counted down, and each `reach` is left as it was.
        """
        scene = self.scene
        decay, last_ball = scene.rules.server.ball_decay, scene.ball
        last_vx, last_vy = last_ball.vx, last_ball.vy  # A tracker may change that same object.
        scene.cycle = percept.cycle
        scene.mode_age += 1
        if percept.team_sheet:
            self._read_team_sheet(percept.team_sheet)
        if percept.calls or percept.substitutions:
            self._hear_announcements(percept)
        if scene.mode.what in DEAD_BALL and self._is_overdue():
            self._hear_referee(Call(Mode.PLAY_ON))
        if scene.missing:
            self._track_the_lifeless()
        for words in percept.speech:
            if words.side is OURS and (report := self._listen(words.text)):
                self._hear_teammate(words.number, report, percept.full_state is None)
        if self._turned_round:
            percept = turn_round(percept)
        if percept.full_state:
            self._know_all(percept.full_state, percept.body)
        else:
            self._sense(percept)
        if scene.missing:
            self._hide_the_missing()

        me, ball = scene.me, scene.ball
        self.is_quiet = (
            at_ease
            and math.hypot(ball.vx - last_vx * decay, ball.vy - last_vy * decay) < UNTOUCHED
            and not (ball.doubted or percept.calls or (scene.receiver and not self._pass_call_age))
        )
        if self.is_quiet:
            mine, ours, teammate, theirs, opponent = scene.race
            if ours and theirs:  # Otherwise somebody has the ball, and the gaps stay as they are.
                scene.race = new_tuple(Race, (mine - 1, ours - 1, teammate, theirs - 1, opponent))
        else:
            scene.size_up_the_ball()
            if me.can_kick:
                self._me.kick_rate = me.kick_rate
            scene.race = self._intercept_table(scene.players, me, ball, decay)
        if scene.receiver:
            self._pass_call_age += 1
            received = self._pass_call_age > 2 and scene.race.first == 0
            if received or self._pass_call_age > PASS_CALL_LASTS:
                scene.receiver = 0
        return scene

    def did(self, command: Command) -> None:
        """Remember the command, to predict what it does."""
        action, scene = command.body, self.scene
        turn = twist = power = angle = 0.0
        x = y = math.nan
        if type(action) is Turn:
            turn = action.moment
        elif type(action) is LegDash:
            twist = leg_twist(action, scene.me.effort, scene.kind, scene.server)
        elif type(action) is Kick:
            limit = scene.server.maxpower
            power, angle = clamp(action.power, -limit, limit), clamp(action.direction, -180, 180)
        elif type(action) is Move:
            x, y = action.x, action.y
        if command.gaussian_see:
            self._mind.rate_rounding = 0.0
        self._order(command.turn_neck or 0.0, turn, twist, power, angle, x, y)

    def _sense(self, percept: Percept) -> None:
        """Dead reckoning first, then the landmarks, and then the ball and the other players."""
        scene, minds, saw = self.scene, self._minds, percept.sight is not None
        sight = NO_SIGHT if percept.sight is None else percept.sight
        self._body[:] = row_bytes(percept.body)
        if not (self._tracker or (saw and self._localiser)):
            perceive.perceive(minds, sight, saw)
            scene.me, scene.ball = self._read_me(), self._read_ball()
            return
        perceive.reckon(minds, sight, saw)
        if saw and self._localiser:
            scene.me = self._ask_localiser(self._localiser, sight)
        else:
            if saw:
                perceive.localise(minds, sight)
            scene.me = self._read_me()
        if self._tracker:
            self._tracker(scene, sightings_in(sight, scene))
            perceive.take_stock(minds)
        else:
            perceive.track(minds, sight)
            scene.ball = self._read_ball()

    def _ask_localiser(self, localiser: Localiser, sight: Table[Seen]) -> Me:
        me, (xs, ys, ages, variances) = self._read_me(), self._fix_columns
        if not (landmarks := landmarks_in(sight)):
            return me
        moved = new_tuple(Vec, (me.x - self._last_fix[0], me.y - self._last_fix[1]))
        guess = new_tuple(Guess, (me.position, me.body + me.neck, moved, variances.item()))
        fix = localiser(guess, landmarks)
        if fix is None or not math.isfinite(fix[0] + fix[1]):  # It would spoil every filter.
            raise ValueError(f"the localiser returned {fix!r} in place of a position")
        xs[0], ys[0] = me.x, me.y = self._last_fix = float(fix[0]), float(fix[1])
        ages[0] = variances[0] = me.age = 0
        return me

    def _know_all(self, truth: FullState, body: BodySense) -> None:
        players, me, ball = self.scene.players, self._me, self._ball
        for column in ("x", "y", "vx", "vy", "body"):
            players[column] = truth.players[column]
        status = truth.players["status"]
        players["age"] = players["body_age"] = np.where(status & Status.PRESENT.value, 0, NEVER)
        players["goalie"] = status & Status.GOALIE.value != 0
        me.x, me.y, me.vx, me.vy = truth.players[self._row : self._row + 1].tolist()[0][:4]
        me.body, me.neck = truth.players[self._row].body, truth.players[self._row].neck
        me.stamina, me.effort, me.capacity = body.stamina, body.effort, body.capacity
        me.age = ball.age = 0
        ball.doubted = False
        me.down = players[self._row].down = max(body.tackle_cycles, body.foul_cycles)
        ball.x, ball.y, ball.vx, ball.vy = *truth.ball.position, *truth.ball.velocity
        for row in np.flatnonzero(status & Status.KICK.value).tolist():
            ball.last_touch = 1 if row < TEAM_SIZE else -1
        self.scene.me, self.scene.ball = self._read_me(), self._read_ball()

    def _hear_announcements(self, percept: Percept) -> None:
        for change in percept.substitutions:
            if change.side is OURS:
                self._give_type(change.number - 1, change.type_id)
        for call in percept.calls:
            self._hear_referee(call)

    def _hear_referee(self, call: Call) -> None:
        scene = self.scene
        if call.what is Event.RED_CARD and call.side and call.number:
            scene.players[call.number - 1 + (0 if call.side is OURS else TEAM_SIZE)].age = NEVER
            if call.side is OURS:
                self._sent_off.add(call.number)
                self._miss({*scene.missing})
        if call.what is Event.PENALTY_ONFIELD and call.side:
            self._shoot_out_goal = call.side
        if not isinstance(call.what, Mode):
            return
        if call.what is Mode.GOAL and call.side and call.number:
            self._goals[call.side] = call.number  # It is the team's total, so a repeat is harmless.
            scene.lead = self._goals[OURS] - self._goals[THEIRS]
        if call.what is Mode.PENALTY_SETUP:
            scene.penalties += call.side is OURS
            # Both teams shoot at one goal. Each still thinks that it attacks +x and defends -x.
            self._turned_round = call.side is self._shoot_out_goal
            self._ball.doubted = True
        if call.what is Mode.PENALTY_READY and call.side and not self._shoot_out_goal:
            # The call that names the goal was lost. The ball now lies in that goal's half.
            self._shoot_out_goal = THEIRS if scene.ball.x > 0 else OURS
            self._turned_round = call.side is self._shoot_out_goal
        scene.mode, scene.mode_age = call, 0
        scene.memory.course = None  # It is timed by `mode_age`, so it could seem to be due again.
        self._mind.ball_is_dead = call.what not in BALL_IS_PLAYED
        if call.what in (Mode.KICK_OFF, Mode.BEFORE_KICK_OFF):
            self._expect_ball_at(ORIGIN)
        elif call.what not in BALL_IS_PLAYED or call.what is Mode.GOAL_KICK:
            self._expect_ball_at(self._ball.position, variance=LOST)
        if call.what is not Mode.PLAY_ON:
            scene.receiver = self._ball.last_touch = 0
        if call.what in LINE_UPS or call.what is Mode.PENALTY_SETUP:  # Everybody moves.
            scene.players["age"] = NEVER

    def _read_team_sheet(self, sheet: TeamSheet) -> None:
        for shirt, type_id in sheet.types.items():
            if type_id != UNKNOWN:
                self._give_type(shirt - 1, type_id)
        self.scene.keeper = sheet.keeper or self.scene.keeper
        self._lifeless = {shirt: self._lifeless.get(shirt, NEVER) for shirt in sheet.lifeless}
        self._miss({shirt for shirt in SHIRTS if shirt not in sheet.types} | {*sheet.lifeless})

    def _miss(self, shirts: set[int]) -> None:
        """Note who is missing. A team sheet may be older than a red card."""
        scene, my_shirt = self.scene, self._row + 1
        scene.missing = tuple(sorted((shirts | self._sent_off) - {my_shirt}))
        out_of_sight = {*scene.missing} - self._lifeless.keys()
        self._mind.missing_rows = sum(1 << (shirt - 1) for shirt in out_of_sight)
        self._me.goalie = who_keeps_goal(scene) == my_shirt

    def _track_the_lifeless(self) -> None:
        """Give them their true ages back, for as long as the percept is being taken in."""
        for shirt in self.scene.missing:
            self.scene.players[shirt - 1].age = self._lifeless.get(shirt, NEVER)

    def _hide_the_missing(self) -> None:
        """No decision may count on them, even if they are in sight."""
        for shirt in self.scene.missing:
            track = self.scene.players[shirt - 1]
            if shirt in self._lifeless:
                self._lifeless[shirt] = track.age
            track.age = NEVER

    def _is_overdue(self) -> bool:
        """No restart outlasts the referee's patience, so the next call must have been lost."""
        return 0 < self.scene.server.drop_ball_time < self.scene.mode_age - LONGEST_STOPPAGE

    def _expect_ball_at(self, place: Vec, variance: float = 0.0) -> None:
        reset(self._mind.ball_filter, PLACE, place, variance)
        reset(self._mind.ball_filter, STEP, ORIGIN, 0.0)
        if variance == 0:
            self._ball.age, self._ball.doubted = 0, False

    def _hear_teammate(self, number: int, report: Report | Tip, need_news: bool) -> None:
        if isinstance(report, Tip):
            if need_news and (tip := report.number):
                self._overhear(number - 1, 0.0, 0.0, 0.0, 0.0, 0, 0, 0, 0.0, 0.0, tip)
            return
        (x, y), (vx, vy), age, receiver, row, (player_x, player_y) = report
        if not (NOBODY <= row < 2 * TEAM_SIZE and 0 <= receiver <= TEAM_SIZE):
            raise ValueError(f"{report!r} names a row or a shirt that does not exist")
        if receiver:
            self.scene.receiver, self._pass_call_age = receiver, 0
        if need_news:
            self._overhear(number - 1, x, y, vx, vy, age, receiver, row, player_x, player_y, 0)

    def _give_type(self, row: int, type_id: int) -> None:
        scene = self.scene
        kind = scene.rules.types[type_id]
        give_type(scene.players[row], kind, scene.server)
        if row == self._row:
            give_type(self._me, kind, scene.server)
            scene.kind = kind
