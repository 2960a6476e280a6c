import os
import shutil
import subprocess
import sys
import zipfile

import pytest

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


TINY = """
import numba
from soccer2d.model.geometry import wrap
from soccer2d.model.kernel_cache import keep_on_disk
compiled = numba.njit(wrap)
keep_on_disk(compiled)
print(compiled(190.0), "compiled" if compiled.stats.cache_misses.total() else "loaded")
"""


def with_a_hole(content):
    middle = len(content) // 2
    return (
        content[:middle]
        + bytes(255 - byte for byte in content[middle:][:64])
        + content[middle + 64 :]
    )


@pytest.mark.parametrize("damage", [lambda content: content[:999], with_a_hole])
def test_a_damaged_cache_heals_itself(tmp_path, damage):
    cache = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DISABLE_JIT": "0"}
    python(TINY, ROOT, **cache)
    [archive] = tmp_path.iterdir()
    archive.write_bytes(damage(archive.read_bytes()))
    assert python(TINY, ROOT, **cache).stdout == "-170.0 compiled\n"
    assert zipfile.ZipFile(archive).testzip() is None
    assert python(TINY, ROOT, **cache).stdout == "-170.0 loaded\n"


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "home").touch()  # Not even root can make a folder in a file.
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "home" / "cache"), "NUMBA_DISABLE_JIT": "0"}
    assert python(TINY, ROOT, **cache).stdout == "-170.0 compiled\n"


def test_a_kernel_that_cannot_take_those_types_is_compiled_only_once(tmp_path):
    calls = """
from numba.core import errors, event
with event.install_recorder("numba:compile") as compiles:
    for _ in range(3):
        try:
            compiled("north")
        except errors.TypingError as error:
            print("refused", "unicode_type" in str(error))
own = [e for _, e in compiles.buffer if e.is_start and e.data["dispatcher"] is compiled]
print(len(own))
"""
    cache = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_DISABLE_JIT": "0"}
    assert python(TINY + calls, ROOT, **cache).stdout.splitlines()[1:] == [
        *["refused True"] * 3,
        "1",
    ]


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
