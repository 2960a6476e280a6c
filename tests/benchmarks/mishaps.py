"""Does the team play on through trouble? `python tests/benchmarks/mishaps.py HELIOS_START OUT`

Two real-time matches of 3000 cycles on rcssserver, against helios-base:

- `loss`: once it has joined, 5 % of the datagrams to and from `reference` are dropped.
- `killed`: `reference` plays from its exported scripts, and number 6 is killed at cycle 500.

The logs go to OUT. For each it prints the score and `attendance.py`'s shares as JSON.
"""

import contextlib
import json
import os
import random
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from attendance import measure
from retrace import load

from soccer2d.cli.export import export_team
from soccer2d.match.programs import Program
from soccer2d.match.rcssserver import _command, _RunningServer
from soccer2d.protocol.client import play
from soccer2d.protocol.link import Link
from soccer2d.team.named import built_in

CYCLES, LOSS, KILLED = 3000, 0.05, 6
HOST = "127.0.0.1"
OURS_TO_SET = ("server::synch_mode", "server::connect_wait")


@contextlib.contextmanager
def real_time_match(helios, out, cycles=CYCLES):
    """helios-base is on the left. The server waits for all 22."""
    out.mkdir(parents=True)
    command = [part for part in _command(0, cycles, False) if not part.startswith(OURS_TO_SET)]
    with contextlib.closing(_RunningServer([*command, "server::connect_wait=3000"], out)) as server:
        server.wait_until_ready()
        start = f"{helios} -h {HOST} -p {server.port} -P {server.coach_port}"
        with contextlib.closing(Program(start)):
            while not server.teams:
                time.sleep(0.1)
            yield server.port
            while not server.program.is_gone():
                time.sleep(0.1)


def loss(port, out):
    rng, send, receive = random.Random(0), Link.send, Link.receive

    def start_losing(outcome):
        if outcome.cycle > 0 and Link.send is send:
            Link.send = lambda *given: rng.random() < LOSS or send(*given)
            Link.receive = lambda link: (one for one in receive(link) if rng.random() >= LOSS)

    play(built_in("reference"), HOST, port, watch=start_losing)


def killed(port, out):
    export_team("reference", out / "team", None, None)
    agents, env = [], os.environ | {"SOCCER2D_PORT": str(port)}
    try:
        for number in range(1, 13):  # With the league's pauses.
            command = [out / "team" / "start", HOST, out / "team", str(number)]
            agents.append(subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL))
            time.sleep(6 if number == 1 else 3)
        while "(show 500 " not in (out / "match.rcg").read_text():
            time.sleep(1)
        agents[KILLED - 1].kill()
        for agent in agents:
            agent.wait()
    finally:
        subprocess.run([out / "team" / "kill"])


def trial(mishap):
    out = Path(sys.argv[2]).absolute() / mishap.__name__
    with real_time_match(sys.argv[1], out) as port:
        mishap(port, out)
    return mishap.__name__, measure(load(out))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    built_in("reference").prepare()
    with ProcessPoolExecutor(2) as pool:
        print(json.dumps(dict(pool.map(trial, (loss, killed)))))
