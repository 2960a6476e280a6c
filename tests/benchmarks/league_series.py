"""Matches of `reference` on rcssserver in synch mode that `soccer2d match` cannot start.

    python tests/benchmarks/league_series.py KIND --games 20 \\
        "helios-base/src/start.sh -h {host} -p {port} -P {coach_port}"

- `by-hand`: a server with its own random player types and its usual waits, which `soccer2d play`
  joins, as in docs/real-server.md.
- `one-leg`: the team runs by turns and plain dashes, without the two-leg dash.
- `rounded-sight`: the team does not ask for Gaussian sight.

The teams swap sides. Each line gives a match's goals, ours first, and the last one sums them up.
"""

import argparse
import contextlib
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from soccer2d.logs.reader import read_result
from soccer2d.match.entrants import HOST, CommandTeam
from soccer2d.match.programs import Program
from soccer2d.match.rcssserver import SERVER_NAP, _RunningServer, play_on_rcssserver
from soccer2d.match.series import interval
from soccer2d.skills.run.steering import steer_to
from soccer2d.team.named import REFERENCE
from soccer2d.team.squad import Squad

PLAY = f"{sys.executable} -m soccer2d play reference --host {{host}} --port {{port}}"
SETTINGS = (
    *("auto_mode=true", "synch_mode=true", "nr_extra_halfs=0", "penalty_shoot_outs=false"),
    *("game_log_fixed=true", "game_log_fixed_name=match", "text_logging=false"),
    f"synch_micro_sleep={SERVER_NAP}",
)


def by_hand(opponent, seed):
    """The seed says only who joins first."""
    order = 1 if seed % 2 == 0 else -1
    command = ["rcssserver", *(f"server::{setting}" for setting in SETTINGS)]
    with tempfile.TemporaryDirectory() as out, contextlib.ExitStack() as running:
        server = running.enter_context(contextlib.closing(_RunningServer(command, Path(out))))
        server.wait_until_ready()
        for joined, team in enumerate((PLAY, opponent)[::order]):
            start = team.format(host=HOST, port=server.port, coach_port=server.coach_port)
            running.enter_context(contextlib.closing(Program(start)))
            while len(server.teams) <= joined and not server.program.is_gone():
                time.sleep(0.05)
        while not server.program.is_gone():
            time.sleep(0.2)
        if len(server.teams) < 2:
            raise SystemExit("A team did not join in time.")
        return read_result(Path(out, "match.rcg"))[1].goals[::order]


def changed(changes, opponent, seed):
    order = 1 if seed % 2 == 0 else -1
    teams = Squad(replace(REFERENCE, **changes)), CommandTeam(opponent)
    return play_on_rcssserver(*teams[::order], seed).score.goals[::order]


KINDS = {
    "by-hand": by_hand,
    "one-leg": partial(changed, {"run": steer_to}),
    "rounded-sight": partial(changed, {"gaussian_see": False}),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("opponent", help="a command with {host}, {port} and {coach_port}")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    Squad(REFERENCE).prepare()
    seeds, margins = range(options.seed, options.seed + options.games), []
    with ProcessPoolExecutor(options.jobs) as pool:
        for ours, theirs in pool.map(partial(KINDS[options.kind], options.opponent), seeds):
            print(ours, theirs, flush=True)
            margins.append(ours - theirs)
    won, lost = sum(margin > 0 for margin in margins), sum(margin < 0 for margin in margins)
    low, high = interval(margins)
    print(f"{won}-{len(margins) - won - lost}-{lost}, {low:+.1f} to {high:+.1f} goals a match")
