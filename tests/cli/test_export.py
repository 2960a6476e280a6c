import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from soccer2d.model.state import Status
from soccer2d.teaching.student_team import answers_in
from tests.helpers import assert_refused, serving, soccer2d

pytestmark = pytest.mark.usefixtures("for_this_processor")


def test_a_folder_is_copied_and_nothing_is_overwritten(first_lab, tmp_path):
    assert soccer2d("export", first_lab, tmp_path, "--country", "Côte d'Ivoire").returncode == 0
    assert answers_in(tmp_path / "team").source == answers_in(first_lab).source
    assert "agent ./team" in (tmp_path / "start").read_text("utf-8")
    assert (tmp_path / "team.yml").read_text() == 'country: "c\\u00f4te d\'ivoire"\n'
    assert_refused(soccer2d("export", "club", tmp_path), "not empty")
    assert_refused(soccer2d("export", "club", tmp_path / "b", "--name=a;b"), "not a legal")


def test_an_agent_joins_before_it_loads_anything_slow():
    script = "import sys, soccer2d.cli.app, soccer2d.cli.agent; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "soccer2d.protocol.joining" in loaded and not {"numba", "numpy"} & set(loaded)


@pytest.mark.skipif(not shutil.which("pkill"), reason="needs a POSIX shell and pkill")
def test_on_a_new_host_the_team_compiles_nothing_and_is_never_without_a_keeper(tmp_path):
    folder, name = tmp_path / "my team", f"C++{os.getpid()}"
    assert soccer2d("export", "club", folder, "--name", name).returncode == 0
    files = sorted(folder.rglob("*"))
    assert all(path.stat().st_mode & 0o004 for path in files)  # Another user may read them.
    (tmp_path / "home").touch()  # Not even root can keep a cache in a file.
    with (
        serving(cycles=6000, synch=False, kick_off_wait=6000) as match,
        (tmp_path / "errors").open("w") as errors,
    ):
        server, agents = match.server, []
        players = server.simulator.game.players
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "home" / "cache")}
        env |= {"SOCCER2D_PORT": str(server.port), "SOCCER2D_COACH_PORT": str(server.coach_port)}

        def start(number):
            command = [folder / "start", "127.0.0.1", folder, str(number)]
            agents.append(subprocess.Popen(command, env=env, stderr=errors))

        def wait_until(condition):
            deadline = time.monotonic() + 300
            while not condition():
                assert agents[-1].poll() is None and time.monotonic() < deadline
                time.sleep(0.05)

        try:
            for row, number in enumerate((2, 1)):  # Number 2 has overtaken the keeper.
                start(number)
                wait_until(lambda row=row: players[row].status & Status.PRESENT)
            start(12)
            wait_until(lambda: players[0].moves and players[1].moves and server.reception.coaches)
            assert [bool(player.status & Status.GOALIE) for player in players[:2]] == [True, False]
            agents[0].send_signal(signal.SIGSTOP)  # The server cannot tell, but the coach can.
            wait_until(lambda: players[1].x < -45)
            agents[0].kill()
            wait_until(lambda: players[1].status & Status.GOALIE)
        finally:
            ending = subprocess.run([folder / "kill"])
        assert ending.returncode == 0 and all(agent.wait(30) for agent in agents)
    assert "Compiling" not in (tmp_path / "errors").read_text()
    assert sorted(folder.rglob("*")) == files
    assert subprocess.run([folder / "kill"]).returncode == 0
