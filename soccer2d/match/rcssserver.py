"""A match on the real rcssserver, which is started for it and cleaned up afterwards."""

import contextlib
import re
import shutil
import socket
import tempfile
import time
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.files import replacing
from soccer2d.logs.reader import peek, read_result
from soccer2d.logs.writer import LOG_NAMES, make_room
from soccer2d.match.embedded import Progress, cycles_played
from soccer2d.match.entrants import HOST, CommandTeam, Entrant, Entrants
from soccer2d.match.programs import Program
from soccer2d.match.result import Result
from soccer2d.model.rules import CYCLES_A_SECOND, MATCH_CYCLES, match_params
from soccer2d.protocol.link import PROTOCOL_VERSION

INSTRUCTIONS = "https://github.com/rcsoccersim/rcssserver#readme"
BANNER = re.compile(r"rcssserver-(\d+)\.[\d.]+")
ARRIVAL = re.compile(r"A new \(v\d+\) player \((\S+) \d+\) connected")
START_LIMIT = 20.0  # Seconds.
# Microseconds between the server's looks for commands. With its default of 1, it keeps a core busy
# for all the time that a team in Python thinks.
SERVER_NAP = 400
CONNECT_WAIT = 1500  # Cycles of 50 ms, after which it starts with too few players.


def play_on_rcssserver(
    left: Entrant,
    right: Entrant,
    seed: int = 0,
    cycles: int = MATCH_CYCLES,
    *,
    knockout: bool = False,
    out: Path | None = None,
    progress: Progress = lambda cycle: None,
) -> Result:
    """Play in synch mode and return the result. The seed fixes only the player types."""
    command = _command(seed, cycles, knockout)
    if not (isinstance(left, CommandTeam) and isinstance(right, CommandTeam)):
        command.append(f"server::synch_micro_sleep={SERVER_NAP}")
    with (
        tempfile.TemporaryDirectory(prefix="soccer2d-") as scratch,
        contextlib.closing(Entrants(left, right)) as entrants,
    ):
        entrants.prepare()
        folder = Path(scratch)
        with contextlib.closing(_RunningServer(command, folder)) as server:
            server.wait_until_ready()
            while server.program.process.poll() is None:
                entrants.tend(server.teams, server.port, server.coach_port)
                progress(peek(folder / LOG_NAMES[0]))
                time.sleep(0.05)
        result = read_result(folder / LOG_NAMES[0]) if len(server.teams) == 2 else None
        if out and (folder / LOG_NAMES[0]).exists():
            make_room(out)
            for name in LOG_NAMES:
                with replacing(out / name) as draft:
                    shutil.copyfile(folder / name, draft)
        if result is None:
            entrants.tend(server.teams, server.port, server.coach_port)  # It may be a team's fault.
            raise Soccer2dError(f"rcssserver quit before the end ({server.complaint()}).")
        last_cycle, score = result
        played = cycles_played(last_cycle, cycles, knockout)
        return Result(entrants.names(server.teams), score, played, seed)


def _command(seed: int, cycles: int, knockout: bool) -> list[str]:
    executable = shutil.which("rcssserver")
    if executable is None:
        raise Soccer2dError(f"There is no rcssserver on PATH: install it as {INSTRUCTIONS} says.")
    if cycles % (2 * CYCLES_A_SECOND):
        raise Soccer2dError(
            "rcssserver's halves last whole seconds: make --cycles a multiple of 20."
        )
    params = match_params(cycles, knockout)
    options: dict[str, object] = {
        "auto_mode": True,
        "synch_mode": True,
        "connect_wait": CONNECT_WAIT,
        "kick_off_wait": 50,
        "game_over_wait": 10,
        "half_time": int(params.half_time),
        "extra_half_time": int(params.extra_half_time),
        "nr_extra_halfs": params.nr_extra_halfs,
        "penalty_shoot_outs": params.penalty_shoot_outs,
    }
    for log in ("game_log", "text_log"):
        options |= {f"{log}_fixed": True, f"{log}_fixed_name": "match"}
    settings = [f"server::{name}={str(value).lower()}" for name, value in options.items()]
    return [str(Path(executable).absolute()), *settings, f"player::random_seed={seed % 2**31}"]


class _RunningServer:
    """The server says on its standard output which version it is and who has joined."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.teams: list[str] = []
        self._log = folder / LOG_NAMES[0]  # It is opened once the ports are.
        self.banner: re.Match[str] | None = None
        self.port, trainer_port, self.coach_port = _free_ports(3)
        ports = {"port": self.port, "coach_port": trainer_port, "olcoach_port": self.coach_port}
        command = command + [f"server::{name}={port}" for name, port in ports.items()]
        # With settings of its own, it plays by the default rules whatever the user's files say.
        self.program = Program(command, folder, {"RCSS_CONF_DIR": str(folder)}, self._read)

    def wait_until_ready(self) -> None:
        """Wait until the server listens. Raise an error if it is too old or does not start."""
        deadline = time.monotonic() + START_LIMIT
        while not (self._log.exists() or self._too_old() or self.program.is_gone()):
            if time.monotonic() > deadline:
                break
            time.sleep(0.02)
        if self.banner and self._too_old():
            raise Soccer2dError(
                f"{self.banner[0]} is too old: install version 19 as {INSTRUCTIONS} says."
            )
        if not self._log.exists():
            raise Soccer2dError(f"rcssserver did not start ({self.program.last_words()}).")

    def complaint(self) -> str:
        """Return why the server quit, as far as its output tells."""
        waited = any("Waiting too long" in line for line in self.program.output)
        return "a team stopped answering it" if waited else self.program.last_words()

    def close(self) -> None:
        """End the server's process."""
        self.program.close()

    def _too_old(self) -> bool:
        return self.banner is not None and int(self.banner[1]) < PROTOCOL_VERSION

    def _read(self, line: str) -> None:
        self.banner = self.banner or BANNER.search(line)
        if (arrival := ARRIVAL.search(line)) and arrival[1] not in self.teams:
            self.teams.append(arrival[1])


def _free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as sockets:
        ports = []
        for _ in range(count):
            probe = sockets.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            probe.bind((HOST, 0))
            ports.append(probe.getsockname()[1])
        return ports
