"""Does a team's play on our server look like its play on the real one?

python tests/benchmarks/agreement.py FOLDER 'LEFT COMMAND' 'RIGHT COMMAND' [GAMES]

Plays GAMES (10) matches on each server, keeping the logs in FOLDER and going on from those that
are there. For each count, Welch's t-test says whether the two means differ by more than chance.
"""

import itertools
import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.stats import ttest_ind

from soccer2d.logs.reader import read_logs
from soccer2d.logs.writer import write_logs
from soccer2d.match.entrants import CommandTeam
from soccer2d.match.rcssserver import play_on_rcssserver
from soccer2d.match.served import play_served

COUNTERS = ("kicks", "tackles", "catches")
MODES = ("goal", "kick_in", "corner_kick", "goal_kick", "offside", "foul_charge")


def counts(folder):
    frames = read_logs(folder / "match.rcg").frames
    modes = Counter(mode.what for mode, _ in itertools.groupby(frame.mode for frame in frames))
    commands = {name: int(frames[-1].players[name].sum()) for name in COUNTERS}
    return {mode: modes[mode] for mode in MODES} | commands


def play_series(folder, teams, games):
    for seed, server in itertools.product(range(games), ("rcssserver", "embedded")):
        out = folder / server / str(seed)
        if not (out / "match.rcg").exists():
            if server == "rcssserver":
                play_on_rcssserver(*teams, seed, out=out)
            else:
                write_logs(play_served(*teams, seed).recording, out)
        print(server, seed, found := counts(out), flush=True)
        yield server, found


def compare(results):
    real, ours = ([c for s, c in results if s == server] for server in ("rcssserver", "embedded"))
    summary = {}
    for name in (*MODES, *COUNTERS):
        a, b = (np.array([match[name] for match in series], float) for series in (real, ours))
        p = ttest_ind(a, b, equal_var=False).pvalue if a.std() + b.std() else float(a[0] == b[0])
        summary[name] = {
            "rcssserver": [round(a.mean(), 1), round(a.std(ddof=1), 1)],
            "embedded": [round(b.mean(), 1), round(b.std(ddof=1), 1)],
            "p": round(float(p), 3),
        }
    return summary


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        raise SystemExit(__doc__)
    games = int(sys.argv[4]) if len(sys.argv) == 5 else 10
    teams = [CommandTeam(command) for command in sys.argv[2:4]]
    print(json.dumps(compare(list(play_series(Path(sys.argv[1]), teams, games)))))
