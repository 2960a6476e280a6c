"""The simulator's front door: players join, send commands and get percepts."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from soccer2d.logs.recording import Entry, Frame, Moment, Recording, Sender
from soccer2d.model.calls import CLOCK_STOPPED, Call, Mode, Side
from soccer2d.model.commands import Action, Catch, Command, Dash, Kick, LegDash, Move, Tackle, Turn
from soccer2d.model.geometry import clamp, polar, wrap
from soccer2d.model.percepts import Percept, Substitution
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.model.state import NOBODY, Status, index_of, number_of, side_of
from soccer2d.model.table import writer
from soccer2d.model.views import HoldsViews
from soccer2d.sim.ball_play import catch, kick, move, tackle
from soccer2d.sim.game import Game, indices_in
from soccer2d.sim.movement import LUCK_SHAPE, move_everything
from soccer2d.sim.player_types import Bench
from soccer2d.sim.recovery import clear_status, recover, refresh
from soccer2d.sim.referee.referee import Referee
from soccer2d.sim.senses import Senses

MAX_FOCUS_DISTANCE = 40.0  # Metres.
SENDERS = [Sender(side_of(index), number_of(index)) for index in range(2 * TEAM_SIZE)]
IDLE_LEG = Dash(0.0)


class Simulator(HoldsViews):
    """One match. Players are known by their index: 0 to 10 on the left, 11 to 21 on the right.

    `recording`, if given, gets a frame for each step. With `sight` off nobody gets a `see`,
    which saves time when both teams have the full state. A deep copy or a pickle of a running
    simulator continues exactly as the original does.
    """

    def __init__(
        self,
        rules: Rules,
        rng: np.random.Generator,
        recording: Recording | None = None,
        sight: bool = True,
    ) -> None:
        self.game = Game(rules, rng)
        self.referee = Referee(self.game)
        self.senses = Senses(self.game, sight)
        self.benches = {side: Bench(self.game, side) for side in Side}
        self.recording = recording
        self.teams_are_in = True  # Until it is true, the first kick-off waits.
        self.calls: list[tuple[Moment, Call]] = []  # Those of the last step,
        self.changes: list[Substitution] = []  # its substitutions,
        self.percepts: list[Percept | None] = []  # and its percepts.
        self._waited = 0
        self._necks = np.full(2 * TEAM_SIZE, math.nan)  # The turns that wait for the next step.
        self._said: dict[int, str] = {}
        self._make_views()

    def _make_views(self) -> None:
        self._stride_writers = [writer(self.game.strides[i:]) for i in range(2 * TEAM_SIZE)]
        # Python reaches a number in a memoryview several times faster than one in a row.
        players: Any = self.game.player_table
        self._columns = {name: players[name].data for name in players.dtype.names}
        self._neck_turns: Any = self._necks.data

    @property
    def over(self) -> bool:
        return self.game.mode.what is Mode.TIME_OVER

    def add_player(self, side: Side, number: int, goalie: bool = False) -> int:
        """Bring a player in at the touchline, and return the player's index."""
        index = index_of(side, number)
        player = self.game.players[index]
        player.status |= Status.PRESENT | (Status.GOALIE if goalie else 0)
        return index

    def play_cycle(self, commands: Sequence[Command | None]) -> list[Percept | None]:
        """Deliver one command for each index, in random order as over a network, and step."""
        order = [*range(len(commands))]
        self.game.rng.shuffle(order)
        for index in order:
            if command := commands[index]:
                self.command(index, command)
        if self.recording:
            sent = [(SENDERS[index], command) for index in order if (command := commands[index])]
            self.recording.entries.add_commands(self.game.moment, sent)
        return self.step()

    def command(self, index: int, command: Command) -> str | None:
        """Receive a command. Gives the server's complaint, if it has one."""
        game, players = self.game, self._columns
        if command.turn_neck is not None and math.isnan(self._neck_turns[index]):
            self._neck_turns[index] = command.turn_neck
        if command.view is not None:
            players["view_width"][index] = int(command.view)
            players["view_changes"][index] += 1
            if players["focus_direction"][index]:
                self._turn_focus(index, 0.0)
        if command.say and len(command.say) <= game.server.say_msg_size:
            self._said.setdefault(index, command.say)
            players["says"][index] += 1
        if command.attention is not None:
            self._attend(index, command.attention)
        if command.change_focus is not None:
            self._change_focus(index, *command.change_focus)
        if command.point is not None:
            self._point(index, command.point)
        if command.gaussian_see:
            players["gaussian_see"][index] = self.senses.needs_normal_luck = True
        if command.body and not game.has_acted[index]:
            return self._act(index, command.body)
        return None

    def step(self) -> list[Percept | None]:
        """Advance by one cycle, and give each player's percept."""
        if not self.over:
            self.judge(self.move())
        self.rest()
        return self.sense()

    def move(self) -> list[int]:
        """The physics of a step. Gives the players whom the ball hit."""
        game, rules = self.game, self.game.rules
        lining_up = game.mode.what is Mode.BEFORE_KICK_OFF
        move_everything(
            *(game.ball_table, game.player_table, game.strides, self._necks),
            *(rules.type_table, rules.server_table, game.rng.random(LUCK_SHAPE), lining_up),
        )
        self._necks.fill(math.nan)
        hit = [] if lining_up else game.collide()
        if game.holder != NOBODY:
            keeper = game.players[game.holder]
            arms = game.kind(game.holder).player_size + game.server.ball_size
            game.place_ball(keeper.position + polar(arms, keeper.body))
        return hit

    def judge(self, hit: list[int]) -> None:
        """The clock ticks, unless it is stopped, and the referee reviews the step."""
        game, before = self.game, self.game.mode.what
        for index in hit:
            self.referee.touched(index)
        stopped, (cycle, steps) = before in CLOCK_STOPPED, game.moment
        game.moment = Moment(cycle, steps + 1) if stopped else Moment(cycle + 1, 0)
        self.referee.review()
        if stopped and game.mode.what is not before:
            game.moment = Moment(cycle + 1, 0)

    def rest(self) -> None:
        """Players recover, and the frame is logged; or the wait for a kick-off goes on."""
        game = self.game
        recover(game.player_table, game.rules.type_table, game.rules.server_table)
        if game.mode.what is not Mode.BEFORE_KICK_OFF:
            self._record_frame()
        elif self.teams_are_in:
            self._waited += 1
            if self._waited >= game.server.kick_off_wait:
                self.kick_off()

    def sense(self) -> list[Percept | None]:
        """Close the cycle: hand out the percepts, and let everybody act again."""
        game = self.game
        self.calls, self.changes = game.calls[:], []
        game.calls.clear()
        for bench in self.benches.values():
            self.changes += bench.changes
            bench.changes.clear()
        calls = []
        for moment, call in self.calls:
            calls.append(call)
            if self.recording:
                self.recording.entries.append(Entry(moment, None, f"(referee {call})"))
        self.percepts = percepts = self.senses.percepts(calls, self.changes, self._said)
        self._said.clear()
        game.has_acted = [False] * len(percepts)
        for index in indices_in(clear_status(game.player_table)):
            game.has_acted[index] = True
        return percepts

    def kick_off(self) -> None:
        """Start a half."""
        game, self._waited = self.game, 0
        for side in Side:
            if game.moment.cycle == 0:
                self.benches[side].assign_the_rest()
            if not self.referee.clock.in_extra_time:
                for index, player in game.team(side):
                    refresh(player, game.kind(index), game.server)
        self.referee.kick_off()

    def frame(self) -> Frame:
        """A copy of the true state."""
        return Frame(self.game.moment, self.game.mode, self.game.score, *self.senses.true_state())

    def _record_frame(self) -> None:
        if self.recording:
            frames = self.recording.frames
            if not (frames and frames[-1].mode.what is Mode.TIME_OVER):
                frames.append(self.frame())

    def _act(self, index: int, action: Action) -> str | None:
        stride = self._stride_writers[index]
        if isinstance(action, Dash):  # The commonest come first.
            power, angle = action.power, action.direction
            stride(True, power, angle, True, power, angle, False, 0.0)
        elif isinstance(action, Turn):
            stride(False, 0.0, 0.0, False, 0.0, 0.0, True, action.moment)
        elif isinstance(action, LegDash):
            left, right = action.left or IDLE_LEG, action.right or IDLE_LEG
            left_leg = action.left is not None, left.power, left.direction
            stride(*left_leg, action.right is not None, right.power, right.direction, False, 0.0)
        elif isinstance(action, Move):  # It leaves the body free for another action.
            return move(self.game, index, action)
        elif isinstance(action, Kick):
            kick(self.game, self.referee, index, action)
        elif isinstance(action, Tackle):
            tackle(self.game, self.referee, index, action)
        elif isinstance(action, Catch):
            catch(self.game, self.referee, index, action)
        self.game.has_acted[index] = True
        return None

    def _attend(self, index: int, shirt: int) -> None:
        players, target, side = self._columns, NOBODY, SENDERS[index].side
        if shirt:
            target = index_of(side if shirt > 0 else side.other, abs(shirt))
        if abs(shirt) <= TEAM_SIZE and target != index:
            players["attention"][index] = target
            players["attentions"][index] += 1

    def _change_focus(self, index: int, metres: float, degrees: float) -> None:
        player = self.game.players[index]
        player.focus_distance = clamp(player.focus_distance + metres, 0.0, MAX_FOCUS_DISTANCE)
        player.focus_changes += 1
        self._turn_focus(index, degrees)

    def _turn_focus(self, index: int, degrees: float) -> None:
        player = self.game.players[index]
        edge = player.view_width / 2
        player.focus_direction = clamp(wrap(player.focus_direction + degrees % 360), -edge, edge)

    def _point(self, index: int, target: tuple[float, float] | tuple[()]) -> None:
        player, server = self.game.players[index], self.game.server
        if player.since_point < server.point_to_ban:
            return
        player.points += 1
        player.since_point = 0 if target else server.point_to_duration
        if target:
            self.senses.needs_normal_luck = True
            arm = polar(clamp(target[0], -1000, 1000), player.body + player.neck + target[1] % 360)
            player.point_x, player.point_y = player.position + arm
