import os
import shutil
import subprocess
import sys

from tests.helpers import ROOT

REACH = """
from soccer2d.world.scene import make_scene
print(make_scene(me=(0, 0), ball=(20, 0)).race.mine)
"""


def python(code, folder, **environment):
    command, env = [sys.executable, "-B", "-c", code], os.environ | environment
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)


def test_a_change_to_a_formula_in_another_file_is_not_hidden_by_the_cache(tmp_path):
    shutil.copytree(ROOT / "soccer2d", tmp_path / "soccer2d", ignore=lambda *_: ["__pycache__"])
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "0"}
    first, cached = (python(REACH, tmp_path, **cache) for _ in range(2))
    assert first.stdout == cached.stdout == "20\n"
    assert "Compiling" in first.stderr and cached.stderr == ""

    motion = tmp_path / "soccer2d" / "model" / "motion.py"
    motion.write_bytes(motion.read_bytes().replace(b"return speed * (", b"return 9 * speed * ("))
    assert python(REACH, tmp_path, **cache).stdout == "26\n"


def test_a_match_runs_uncompiled_and_ends_the_same():
    match = """
from soccer2d.match.embedded import play_match
from soccer2d.team.named import built_in
last = play_match(built_in("reference"), built_in("reference"), 1, 50).recording.frames[-1]
print(last.players["kicks"].sum(), last.players["dashes"].sum(), last.players["x"].round(3))
"""
    plain = python(match, ROOT, NUMBA_DISABLE_JIT="1")
    assert plain.stderr == ""
    assert plain.stdout == python(match, ROOT).stdout and not plain.stdout.startswith("0")
