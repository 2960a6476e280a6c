import os
import shutil
import subprocess
import time

import pytest

from soccer2d.model.state import Status
from soccer2d.teaching.student_team import answers_in
from tests.helpers import assert_refused, serving, soccer2d


def test_a_folder_is_copied_and_nothing_is_overwritten(first_lab, tmp_path):
    assert soccer2d("export", first_lab, tmp_path, "--country", "Côte d'Ivoire").returncode == 0
    assert answers_in(tmp_path / "team").source == answers_in(first_lab).source
    assert "play ./team" in (tmp_path / "start").read_text("utf-8")
    assert (tmp_path / "team.yml").read_text() == 'country: "C\\u00f4te d\'Ivoire"\n'
    assert_refused(soccer2d("export", "club", tmp_path), "not empty")
    assert_refused(soccer2d("export", "club", tmp_path / "b", "--name=a;b"), "not a legal")


@pytest.mark.skipif(not shutil.which("pkill"), reason="needs a POSIX shell and pkill")
def test_start_launches_one_player_the_rest_outlive_him_and_kill_ends_them(tmp_path):
    folder, name = tmp_path / "my team", f"C++{os.getpid()}"
    assert soccer2d("export", "club", folder, "--name", name).returncode == 0
    with serving(cycles=6000, synch=False, kick_off_wait=6000) as match:
        players, agents = match.server.simulator.game.players, []

        def wait_until(condition):
            while not condition():
                assert agents[-1].poll() is None
                time.sleep(0.05)

        env = os.environ | {"SOCCER2D_PORT": str(match.server.port)}
        try:
            for number in (1, 2, 3):
                command = [folder / "start", "127.0.0.1", folder, str(number)]
                agents.append(subprocess.Popen(command, env=env))
                wait_until(lambda n=number: players[n - 1].moves > 0)
            assert [bool(player.status & Status.GOALIE) for player in players[:3]] == [1, 0, 0]
            assert not players[3].status & Status.PRESENT
            agents[1].kill()
            turns = players[2].turns
            wait_until(lambda: players[2].turns > turns + 10)
        finally:
            ending = subprocess.run([folder / "kill"])
        assert ending.returncode == 0 and all(agent.wait(30) for agent in agents)
    assert subprocess.run([folder / "kill"]).returncode == 0
