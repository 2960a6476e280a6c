"""A match in which the caller plays the left team, cycle by cycle, against another program."""

import contextlib
import dataclasses
import threading
import weakref
from collections.abc import Sequence

import numpy as np

from soccer2d.match.entrants import CommandTeam, Entrants
from soccer2d.match.served import KICK_OFF_WAIT
from soccer2d.model.calls import Side
from soccer2d.model.commands import Command
from soccer2d.model.percepts import Percept
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import match_params
from soccer2d.model.team import TeamError
from soccer2d.sim.player_types import draw_rules
from soccer2d.sim.udp.server import STILL_HERE, Server

HEARTBEAT = 1.0  # s. A team leaves a silent server, and a learner may stop for long to learn.


class HostedMatch:
    """It starts the program, which joins over UDP. The seed fixes only the player types."""

    def __init__(
        self, name: str, against: CommandTeam, seed: int, cycles: int, full_state: bool
    ) -> None:
        rng, params = np.random.default_rng(seed), match_params(cycles)
        params = dataclasses.replace(
            params, synch_mode=True, kick_off_wait=KICK_OFF_WAIT, fullstate_l=full_state
        )
        self._server = server = Server(draw_rules(params, rng), rng, record=True)
        self.simulator, self._steps, self._against = server.simulator, server.run(), against
        server.teams[Side.LEFT] = name
        for number in range(1, TEAM_SIZE + 1):
            index = self.simulator.add_player(Side.LEFT, number, goalie=number == 1)
            server.reception.goalies[index] = number == 1
        self._entrants = Entrants(against, against)  # Only the first is ever started.
        cleanup, closed = contextlib.ExitStack(), threading.Event()
        for action in (server.close, self._entrants.close, closed.set):
            cleanup.callback(action)
        self.close = weakref.finalize(self, cleanup.close)  # At the latest, when Python ends.
        threading.Thread(target=_keep_in_touch, args=(server, closed), daemon=True).start()

    def play_cycle(self, commands: Sequence[Command | None]) -> list[Percept | None]:
        """Deliver the left team's commands, wait for the right's, and return the percepts."""
        server = self._server
        if Side.RIGHT not in server.teams:
            self._entrants.tend([], server.port, server.coach_port)
            server.hold_kick_off()
        elif not server.reception.players:
            raise TeamError(f"The team `{self._against.command}` has left the match.", Side.RIGHT)
        for index, command in enumerate(commands):
            if command:
                self.simulator.command(index, command)
        next(self._steps)
        return self.simulator.percepts


def _keep_in_touch(server: Server, closed: threading.Event) -> None:
    game = server.simulator.game
    earlier = game.moment
    while not closed.wait(HEARTBEAT):
        for client in server.reception.clients if game.moment == earlier else ():
            with contextlib.suppress(OSError):  # The other thread has just closed it.
                client.link.send(STILL_HERE)
        earlier = game.moment
