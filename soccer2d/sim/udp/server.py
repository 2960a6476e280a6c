"""The server's loop: wait for commands, step, tell everybody what they sense."""

import logging
import select
import time
from collections.abc import Iterator

import numpy as np

from soccer2d.logs.recording import Recording
from soccer2d.model.calls import Side
from soccer2d.model.commands import Command
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.model.team import TeamError
from soccer2d.protocol.link import Link
from soccer2d.sim.simulator import Simulator
from soccer2d.sim.udp.clients import Client
from soccer2d.sim.udp.reception import Reception

CONNECT_WAIT = 300  # Steps after the last arrival, until a match starts with too few players.
SYNCH_PATIENCE = 1.25  # Seconds to wait for every `(done)`.
MOST_MISSES = 20  # Such waits in a row, after which the match is given up.
SYNCH_LINE_UP_STEP = 0.05  # Seconds a step before the first kick-off, while teams connect.
FAREWELL_STEPS = 5  # After time is over, in case the call was lost on its way.
STILL_HERE = "(ok paused)"  # Teams leave a server that is silent for 5 s.

log = logging.getLogger(__name__)


class Server:
    """Listens from the moment that it is made. A port of 0 means any free one."""

    allows_pauses = False  # In synch mode, wait as long as it takes for a player in a debugger.

    def __init__(
        self,
        rules: Rules,
        rng: np.random.Generator,
        host: str = "127.0.0.1",
        port: int = 0,
        coach_port: int = 0,
        record: bool = False,
    ) -> None:
        _compile_kernels(rules)
        self.teams: dict[Side, str] = {}
        self.simulator = Simulator(rules, rng, Recording(rules, self.teams) if record else None)
        self.simulator.teams_are_in = False
        self.reception = Reception(self.simulator, self.teams, host, port, coach_port)
        self.port: int = self.reception.player_door.socket.getsockname()[1]
        self.coach_port: int = self.reception.coach_door.socket.getsockname()[1]
        rules.server.olcoach_port = self.coach_port  # This is how a team finds it.
        self._arrivals, self._steps_since_arrival = 0, 0
        self._misses = 0
        self._next_step = time.monotonic()

    def run(self) -> Iterator[None]:
        """Play the match, yielding after each step."""
        farewell = 0
        while farewell < FAREWELL_STEPS:
            self._gather_commands()
            self._count_arrivals()
            self._step()
            farewell += self.simulator.over
            yield

    def hold_kick_off(self) -> None:
        """Start the wait for more players afresh."""
        self._steps_since_arrival = 0

    def close(self) -> None:
        self.reception.close()

    def _gather_commands(self) -> None:
        game, now = self.simulator.game, time.monotonic()
        if not game.server.synch_mode:  # Keep to the beat, but do not hurry after a hitch.
            self._next_step = max(self._next_step + game.server.simulator_step / 1000, now)
            self._listen(self._next_step, self._next_step)
            return
        pause = SYNCH_LINE_UP_STEP if game.moment.cycle == 0 else 0.0
        self._listen(now + pause, now + SYNCH_PATIENCE)
        if self.allows_pauses:
            self._wait_out_pause()
        late = [client for client in self.reception.clients if client.thinking]
        self._misses = self._misses + 1 if late and game.moment.cycle > 0 else 0
        if self._misses > MOST_MISSES:
            side, number = late[0].who
            raise TeamError(
                f"The match was given up: {self.teams[side]}'s {number or 'coach'} did not"
                f" answer `(think)` with `(done)` in {self._misses} cycles.",
                side,
            )

    def _wait_out_pause(self) -> None:
        """Stand still while a player that has answered before is thinking, and is still there."""
        told = False
        while paused := [c for c in self.reception.clients if c.thinking and c.has_answered]:
            if not told:
                told, team = True, self.teams[paused[0].side]
                cycle = self.simulator.game.moment.cycle
                log.warning("Cycle %d waits until %s answers. Ctrl-C ends the match.", cycle, team)
            for client in self.reception.clients:
                client.link.send(STILL_HERE)
                if client.link.peer_gone:
                    self.reception.dismiss(client)
            self._listen(time.monotonic(), time.monotonic() + SYNCH_PATIENCE)

    def _listen(self, at_least: float, at_most: float) -> None:
        """Serve datagrams until `at_least`, and on to `at_most` while anyone is still thinking."""
        reception = self.reception
        doors = (reception.player_door, reception.coach_door)
        while True:
            clients = reception.clients
            deadline = at_most if any(client.thinking for client in clients) else at_least
            wait = deadline - time.monotonic()
            sources: list[Link | Client] = [*doors, *clients]
            ready = select.select(sources, [], [], max(0.0, wait))[0]
            # Who is first to the ball must not depend on who joined first.
            for k in self.simulator.game.rng.permutation(len(ready)):
                source = ready[k]
                if not isinstance(source, Client):
                    reception.answer(source)
                    continue
                source.receive()
                if source.gone:
                    reception.dismiss(source)
            if wait <= 0:
                return

    def _count_arrivals(self) -> None:
        arrivals = len(self.reception.goalies)
        self._steps_since_arrival = (
            self._steps_since_arrival + 1 if arrivals == self._arrivals else 0
        )
        self._arrivals = arrivals
        waited_out = arrivals > 0 and self._steps_since_arrival >= CONNECT_WAIT
        if arrivals == 2 * TEAM_SIZE or waited_out:
            self.simulator.teams_are_in = True

    def _step(self) -> None:
        reception, percepts = self.reception, self.simulator.step()
        for client in reception.clients:
            client.tell_news()
        for coach in reception.coaches.values():
            while words := coach.next_advice():
                self._pass_on(coach.side, words)
            coach.tell()
        for index, player in list(reception.players.items()):
            if (percept := percepts[index]) and not player.link.peer_gone:
                player.tell(percept)
            else:  # The player was sent off, or the program has ended.
                reception.dismiss(player)
        if self.simulator.game.server.synch_mode:
            watching = [coach for coach in reception.coaches.values() if coach.watching]
            for client in (*reception.players.values(), *watching):
                client.thinking = True
                client.link.send("(think)")
                if client.link.peer_gone:
                    reception.dismiss(client)

    def _pass_on(self, side: Side, words: str) -> None:
        cycle = self.simulator.game.moment.cycle
        for player in self.reception.players.values():
            if player.side is side:
                text = words if player.reads_coach_language else "(unsupported_clang)"
                player.link.send(f"(hear {cycle} online_coach_{side.name.lower()} {text})")


def _compile_kernels(rules: Rules) -> None:
    """Rehearse a step, so that no client has to wait for the compiler."""
    rehearsal = Simulator(rules, np.random.default_rng(0))
    rehearsal.command(rehearsal.add_player(Side.LEFT, 1), Command(say="ready"))
    rehearsal.kick_off()
    rehearsal.step()
