"""Real-time matches on rcssserver: `python tests/benchmarks/real_time.py HELIOS_START OUT KIND...`

Each KIND is one match against helios-base. They start two minutes apart, and take eleven each:

- `reference`, `solutions`: `soccer2d play` with that team.
- `exported`: `reference` plays from its exported scripts, with the league's pauses.
- `killed`: the same, and number 6 is killed at cycle 500.

The logs go to OUT. Match k has the seed k. For each it prints the score and `attendance.py`'s
shares as JSON.
"""

import contextlib
import functools
import json
import os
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
from soccer2d.team.named import built_in

KILLED = 6
APART = 120  # s. A match needs most of a core while its players load, and a fifth of one later.
SOLUTIONS = Path(__file__).resolve().parents[2] / "solutions"
HOST = "127.0.0.1"
OURS_TO_SET = ("server::synch_mode", "server::connect_wait")


@contextlib.contextmanager
def real_time_match(helios, out, seed):
    """helios-base is on the left. The server waits for all 22."""
    out.mkdir(parents=True)
    usual = _command(seed, 6000, False)
    command = [part for part in usual if not part.startswith(OURS_TO_SET)]
    with contextlib.closing(_RunningServer([*command, "server::connect_wait=3000"], out)) as server:
        server.wait_until_ready()
        start = f"{helios} -h {HOST} -p {server.port} -P {server.coach_port}"
        with contextlib.closing(Program(start)):
            while not server.teams:
                time.sleep(0.1)
            yield server
            while not server.program.is_gone():
                time.sleep(0.1)


def plainly(team, server, out):
    port = server.port
    command = [sys.executable, "-m", "soccer2d", "play", team, f"--host={HOST}", f"--port={port}"]
    subprocess.run(command, check=True)


def exported(server, out, victim=None):
    ports = {"SOCCER2D_PORT": str(server.port), "SOCCER2D_COACH_PORT": str(server.coach_port)}
    agents, env = [], os.environ | ports
    try:
        for number in range(1, 13):  # With the league's pauses.
            command = [out.parent / "team" / "start", HOST, out.parent / "team", str(number)]
            agents.append(subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL))
            time.sleep(6 if number == 1 else 3)
        if victim:
            while "(show 500 " not in (out / "match.rcg").read_text():
                time.sleep(1)
            agents[victim - 1].kill()
        for agent in agents:
            agent.wait()
    finally:
        for agent in agents:  # The team's own `kill` would end the other matches too.
            agent.kill()


KINDS = {
    "reference": functools.partial(plainly, "reference"),
    "solutions": functools.partial(plainly, SOLUTIONS),
    "exported": exported,
    "killed": functools.partial(exported, victim=KILLED),
}


def trial(seed, kind):
    time.sleep(seed * APART)
    out = Path(sys.argv[2]).absolute() / f"{seed}-{kind}"
    with real_time_match(sys.argv[1], out, seed) as server:
        KINDS[kind](server, out)
    print(json.dumps({"kind": kind} | measure(load(out))), flush=True)


if __name__ == "__main__":
    if not (kinds := sys.argv[3:]) or set(kinds) - KINDS.keys():
        raise SystemExit(__doc__)
    built_in("reference").prepare()
    if {"exported", "killed"} & {*kinds}:
        export_team("reference", Path(sys.argv[2]).absolute() / "team", None, None)
    with ProcessPoolExecutor(len(kinds)) as pool:
        list(pool.map(trial, range(len(kinds)), kinds))
