"""Plays a scenario's episodes on rcssserver, in synch mode. A trainer puts everything in place.

The server is started here, on free ports, and all its clients share this one process.
"""

import contextlib
import select
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from soccer2d.logs.recording import Frame, Moment, Score
from soccer2d.match.entrants import HOST
from soccer2d.match.programs import Program
from soccer2d.match.rcssserver import _free_ports
from soccer2d.model.calls import Call, Mode, Side
from soccer2d.model.commands import Command, ViewWidth
from soccer2d.model.geometry import Mover
from soccer2d.model.state import PlayerState, index_of
from soccer2d.model.table import table
from soccer2d.protocol.commands import format_command
from soccer2d.protocol.inbox import Inbox
from soccer2d.protocol.joining import join, knock
from soccer2d.protocol.link import PROTOCOL_VERSION
from soccer2d.protocol.params import parse_rules
from soccer2d.protocol.sexp import parse
from soccer2d.team.player import Player

SETTINGS = {
    "synch_mode": "true",
    "coach_w_referee": "true",  # The trainer moves things, and the referee still judges.
    "half_time": 1_000_000,
    "game_logging": "false",
    "text_logging": "false",
}
SILENCE = 10.0  # s
CALM = 6  # cycles between two episodes, which outlast the keeper's ban on a second catch
LONGEST_RESET = 50  # cycles
PLAY_ON = Call(Mode.PLAY_ON)
NOBODY_THERE = table(PlayerState, 22)


@contextlib.contextmanager
def real_drill(start):
    """Yield a RealDrill with the players of that start."""
    with contextlib.ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        ports = dict(zip(("port", "coach_port", "olcoach_port"), _free_ports(3), strict=True))
        options = [f"server::{name}={value}" for name, value in (SETTINGS | ports).items()]
        command = [shutil.which("rcssserver"), *options]
        server = Program(command, folder, {"RCSS_CONF_DIR": str(folder)})
        cleanup.callback(server.close)
        seats = {}
        for side, shirts in zip(Side, (start.players, start.opponents), strict=True):
            for number in range(1, max(shirts, default=0) + 1):  # Shirts go in order of arrival.
                link, greeting, welcome = join(HOST, ports["port"], side.name, goalie=number == 1)
                cleanup.callback(link.close)
                if number in shirts:
                    seats[side, number] = link, (inbox := Inbox(side.name, greeting))
                    for message in welcome:
                        inbox.read(message)
                else:
                    link.send("(bye)")
                for joined, _ in seats.values():
                    joined.send("(done)")
        trainer, _ = knock(HOST, ports["coach_port"], f"(init (version {PROTOCOL_VERSION}))", "")
        cleanup.callback(trainer.close)
        yield RealDrill(seats, trainer)


class RealDrill:
    def __init__(self, seats, trainer):
        self.seats, self.trainer = seats, trainer
        trainer.send("(eye on)")
        self._wait_for_trainers_turn()
        self.rules = parse_rules(next(iter(seats.values()))[1].rule_messages)

    def play(self, scenario, beginning):
        """Play on from what `reset` returned. Return the last frame and the cycles played."""
        players, percepts = beginning
        for cycle in range(1, scenario.cycles + 1):
            percepts = self._step({seat: players[seat].act(percepts[seat]) for seat in players})
            if scenario.until(frame := self._frame(percepts)):
                return frame, cycle
        return frame, scenario.cycles

    def reset(self, start, books):
        """Return new players with the playbook of their side, and their first percepts."""
        players = {seat: Player(books[seat[0]], seat[1], self.rules) for seat in self.seats}
        return players, self._place(start)

    def _place(self, start):
        """Return the first percepts, as in a drill: all are up and fresh, and have just looked."""
        orders = ["(change_mode play_on)", *_moves(start), "(recover)"]
        percepts = self._step({}, orders)
        for cycle in range(LONGEST_RESET):
            bodies = {seat: percept.body for seat, percept in percepts.items()}
            # A narrow view comes in every cycle. After it, all look in the same cycles.
            view = ViewWidth.NARROW if cycle < 2 else ViewWidth.NORMAL if cycle == 2 else None
            commands = {seat: Command(None, -body.neck, view) for seat, body in bodies.items()}
            percepts = self._step(commands, orders)
            is_up = not any(body.tackle_cycles or body.foul_cycles for body in bodies.values())
            if cycle >= CALM and is_up and all(one.sight is not None for one in percepts.values()):
                return {seat: replace(one, calls=(PLAY_ON,)) for seat, one in percepts.items()}
        raise AssertionError("The players do not look in the same cycle.")

    def _step(self, commands, orders=()):
        for seat, (link, inbox) in self.seats.items():
            inbox.thinking = False
            link.send((format_command(commands[seat]) if commands else "") + "(done)")
        for order in (*orders, "(done)"):
            self.trainer.send(order)
        self._listen()
        percepts = {seat: inbox.take() for seat, (_, inbox) in self.seats.items()}
        assert not any(one.substitutions for one in percepts.values()), "A body has changed."
        return percepts

    def _wait_for_trainers_turn(self):
        """Answer the server until it waits for the trainer too."""
        while not self._hear_trainer():
            for link, _ in self.seats.values():
                link.send("(done)")
            assert select.select([self.trainer], [], [], SILENCE)[0], "The server is silent."
        self._hear_players()

    def _listen(self):
        while not self._hear_trainer():  # It is told to think last.
            assert select.select([self.trainer], [], [], SILENCE)[0], "The server is silent."
        self._hear_players()

    def _hear_trainer(self):
        is_due = False
        for message, _ in self.trainer.receive():
            assert not message.startswith("(error"), message
            is_due = is_due or message.startswith("(think)")
            if message.startswith("(see_global"):
                self._truth = message
        return is_due

    def _hear_players(self):
        for link, inbox in self.seats.values():
            for message, _ in link.receive(limit=10_000):
                inbox.read(message.rstrip("\0"))
            assert inbox.thinking and not inbox.errors, inbox.errors

    def _frame(self, percepts):
        """Return the places that the trainer sees, and the first call that the referee made."""
        _, cycle, *things = parse(self._truth.rstrip("\0"))
        players = NOBODY_THERE.copy()
        for name, *numbers in things:
            if name == ["b"]:
                ball = Mover(*map(float, numbers))
            elif name[0] == "p":
                row = players[index_of(Side[name[1].strip('"')], int(name[2]))]
                row.x, row.y = map(float, numbers[:2])
        calls = next(iter(percepts.values())).calls
        mode = next((call for call in calls if isinstance(call.what, Mode)), PLAY_ON)
        goals = tuple(int(mode[:2] == (Mode.GOAL, side)) for side in Side)
        return Frame(Moment(int(cycle), 0), mode, Score(goals), ball, players)


def _moves(start):
    yield "(move (ball) {} {} 0 {} {})".format(*start.ball, *start.ball_velocity)
    for side, placing in zip(Side, (start.players, start.opponents), strict=True):
        for number, (x, y, body) in placing.items():
            yield f"(move (player {side.name} {number}) {x} {y} {(body + 180) % 360 - 180} 0 0)"
