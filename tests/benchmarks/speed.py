"""The speed figures, side by side: `python tests/benchmarks/speed.py [HELIOS_START_SCRIPT]`.

Run it on an idle machine. Given helios-base's start.sh, and with rcssserver on PATH, it also
times the real server, from kick-off to the final whistle. The last line is JSON.
"""

import collections
import contextlib
import functools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import nbformat
import numpy as np
import psutil
from nbclient import NotebookClient

from soccer2d.match.embedded import play_match
from soccer2d.match.entrants import CommandTeam
from soccer2d.match.rcssserver import play_on_rcssserver
from soccer2d.match.served import play_served
from soccer2d.protocol.client import play
from soccer2d.protocol.inbox import Inbox
from soccer2d.team.named import built_in
from soccer2d.team.player import Player

ROUNDS = 3
SOLUTIONS = Path(__file__).parents[2] / "solutions"
SOCCER2D = [sys.executable, "-m", "soccer2d"]
reference = functools.partial(built_in, "reference")


def seconds(work):
    start = time.perf_counter()
    work()
    return round(time.perf_counter() - start, 2)


def embedded_seconds(seed):
    """On one core, where the system lets us say so."""
    me = psutil.Process()
    cores = me.cpu_affinity() if hasattr(me, "cpu_affinity") else None
    if cores:
        me.cpu_affinity(cores[:1])
    taken = seconds(lambda: play_match(reference(), reference(), seed))
    if cores:
        me.cpu_affinity(cores)
    return taken


def helios_seconds(start_script, seed):
    command, marks = f"{start_script} -h {{host}} -p {{port}} -P {{coach_port}} -t ", {}

    def note(cycle):
        marks.setdefault(cycle, time.perf_counter())

    play_on_rcssserver(CommandTeam(command + "A"), CommandTeam(command + "B"), seed, progress=note)
    return round(marks[max(marks)] - marks[min(cycle for cycle in marks if cycle > 0)], 2)


def command_seconds(left, right, seed, *more):
    """The whole command, with its start-up."""
    command = [*SOCCER2D, "match", left, right, f"--seed={seed}", *more]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def udp_figures():
    """Our team in a process of its own, as `play` runs it, against itself on our server."""
    command = f'"{sys.executable}" "{__file__}" --timed-team {{port}} '
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        play_served(CommandTeam(f'{command} "{report}"'), reference(), record=False)
        return json.loads(report.read_text())


def timed_team(port, report):
    """A decision's time is that of reading the cycle's messages, and acting on them."""
    spent, decisions = collections.Counter(), []

    def timed(owner, name, shirt_of):
        method = getattr(owner, name)

        def timed_method(self, *given):
            start, answer = time.perf_counter(), method(self, *given)
            spent[shirt_of(self)] += time.perf_counter() - start
            if name == "respond":  # The last stage of a cycle.
                decisions.append(1000 * spent.pop(shirt_of(self)))
            return answer

        setattr(owner, name, timed_method)

    def write_report(outcome):
        if outcome.cycle >= 5990 and not Path(report).exists():
            figures = {
                "decisions": len(decisions),
                "median_ms": round(float(np.median(decisions)), 3),
                "p99.9_ms": round(float(np.quantile(decisions, 0.999)), 3),
                "team_mb": psutil.Process().memory_info().rss >> 20,
            }
            Path(report).write_text(json.dumps(figures))

    timed(Inbox, "read", lambda inbox: inbox.number)
    for stage in ("perceive", "choose", "respond"):
        timed(Player, stage, lambda player: player.world.scene.me.number)
    play(reference(), "127.0.0.1", port, "timed", write_report)


def cold_lab_seconds():
    """With no kernel compiled, no bytecode, and no Matplotlib font list."""
    with tempfile.TemporaryDirectory() as folder:
        empty = dict.fromkeys(("NUMBA_CACHE_DIR", "MPLCONFIGDIR", "PYTHONPYCACHEPREFIX"), folder)
        client = NotebookClient(nbformat.read(SOLUTIONS / "01_your_first_goal.ipynb", as_version=4))
        return seconds(lambda: client.execute(env=os.environ | empty))


def growth(cycles, logged):
    """The seconds and peak megabytes of the command, for a match of that length."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*SOCCER2D, "match", "reference", "reference", "--seed=0", f"--cycles={cycles}"]
        command += ["--out", folder] if logged else []
        start, peak = time.perf_counter(), 0
        match = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        waiter = threading.Thread(target=match.wait)
        waiter.start()
        while waiter.is_alive():
            with contextlib.suppress(psutil.Error):
                peak = max(peak, match.memory_info().rss)
            waiter.join(0.05)
        return {"seconds": round(time.perf_counter() - start, 1), "mb": peak >> 20}


def measurements(start_script):
    play_match(reference(), reference(), cycles=500)  # Compile.
    ours, theirs = [], []
    for seed in range(ROUNDS):
        ours.append(embedded_seconds(seed))
        theirs += [helios_seconds(start_script, seed)] if start_script else []
    yield "embedded_seconds", ours
    if theirs:
        yield "rcssserver_seconds", theirs
        yield "ratio", round(statistics.median(theirs) / statistics.median(ours), 2)
    for teams in (("reference", "reference"), (SOLUTIONS, "club")):
        command_seconds(*teams, 0, "--cycles=100")  # Compile.
        yield f"{Path(teams[0]).name}_command", [command_seconds(*teams, n) for n in range(ROUNDS)]
    yield "udp", udp_figures()
    yield "cold_lab_seconds", cold_lab_seconds()
    ask_for_help = lambda: subprocess.check_output([*SOCCER2D, "--help"])  # noqa: E731
    yield "help_seconds", max(seconds(ask_for_help) for _ in range(5))
    for logged in (False, True):
        yield "logged" if logged else "unlogged", {n: growth(n, logged) for n in (2000, 20000)}


if __name__ == "__main__":
    if sys.argv[1:2] == ["--timed-team"]:
        timed_team(int(sys.argv[2]), sys.argv[3])
    else:
        found = {}
        for name, figure in measurements(sys.argv[1] if len(sys.argv) > 1 else None):
            print(name, found.setdefault(name, figure), flush=True)
        print(json.dumps(found))
