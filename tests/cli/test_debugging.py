"""A debugger or an endless loop outside a notebook, and what a pipe gets."""

import dataclasses
import functools
import os
import subprocess
import sys

import pytest

from soccer2d.match.fixture import Fixture, play_fixture
from soccer2d.model.calls import Side
from soccer2d.teaching.naive import NAIVE
from soccer2d.team.squad import Idle, Squad
from tests.helpers import ROOT, soccer2d, write_notebook

STOPS = "def turn_needed(position, body, target):\n    breakpoint()\n    return 0.0"
RUNS = "def run_to(me, target):\n    found = open('a.txt').read()\n    breakpoint()\n    return 1"


def test_debug_stops_in_a_folders_team_and_one_q_ends_the_match(tmp_path):
    write_notebook(tmp_path / "lab.ipynb", [RUNS])
    (tmp_path / "a.txt").write_text("in my folder")
    run = soccer2d("match", tmp_path, "idle", "--seed", 1, "--debug", input="p found\nq\n")
    assert run.stdout.count("(Pdb)") == 2 and "'in my folder'" in run.stdout
    assert ("-> return 1" if sys.version_info < (3, 13) else "-> breakpoint()") in run.stdout
    assert run.returncode == 1 and "Traceback" not in run.stderr
    if sys.version_info < (3, 14):  # A later debugger says itself that it ends the process.
        assert run.stderr.endswith("so the match is over.\n")


def test_the_marks_of_check_come_through_a_windows_pipe(tmp_path):
    write_notebook(tmp_path / "lab.ipynb", [STOPS])
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = soccer2d("check", tmp_path, "--lab", 1, env=windows, encoding="utf-8")
    assert "01 ✗○○○" in run.stdout and "(Pdb)" not in run.stdout


@pytest.mark.parametrize("side", Side)
def test_a_team_that_loops_in_a_series_forfeits(side, monkeypatch):
    def coach(rules):
        while True:
            pass

    monkeypatch.setenv("SOCCER2D_PATIENCE", "0.1")
    looping = functools.partial(Squad, dataclasses.replace(NAIVE, choose_types=coach))
    teams = (looping, Idle) if side is Side.LEFT else (Idle, looping)
    played = play_fixture(Fixture(*teams, seed=0, cycles=2))
    assert played.forfeited_by is side and "`coach` was stopped after 0.1 s" in played.why


def test_windows_pipes_close_quietly_when_python_ends():
    """`check` keeps its process there, until IPython is left."""
    script = """
import atexit, io
from soccer2d.answers.pipes import ThreadedPipes
pipes = ThreadedPipes(io.BytesIO(), replies := io.BytesIO())
atexit.register(lambda: (pipes.close(), print(replies.closed)))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert (run.stdout, run.stderr) == ("True\n", "")
