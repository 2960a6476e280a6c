import dataclasses
import os
import shutil
from pathlib import Path

import hypothesis
import pytest

from soccer2d.learn.tasks import TASKS
from soccer2d.teaching.mission import Levels
from soccer2d.teaching.missions import MISSION_OF, MISSIONS
from tests.helpers import ROOT, SOLUTION

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_config_folder(tmp_path_factory):
    """So that grading keeps no seed in the home of whoever runs the tests."""
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("config"))


@pytest.fixture(scope="session")
def recordings():
    folder = ROOT.parent / "shared" / "recordings"
    if not folder.is_dir():
        pytest.skip("needs the real server's recordings in ../shared/recordings")
    return folder


@pytest.fixture(scope="session")
def public_files():
    folder = ROOT.parent / "shared" / "public-files"
    if not folder.is_dir():
        pytest.skip("needs other people's logs and formations in ../shared/public-files")
    return folder


@pytest.fixture(scope="session")
def first_lab(tmp_path_factory):
    """The folder of a student who has solved lab 01 and no other."""
    folder = tmp_path_factory.mktemp("student") / "ada"
    folder.mkdir()
    shutil.copy(SOLUTION, folder)
    return folder


@pytest.fixture
def short_mission(monkeypatch):
    """Lab 02's mission with a short drill and wide levels: `tests.helpers.runner` answers it."""
    task, levels = TASKS["run"], Levels(bronze=52, silver=33, gold=30)
    mission = dataclasses.replace(MISSIONS[2], task=task, starts=12, levels=levels)
    monkeypatch.setitem(MISSIONS, 2, mission)
    monkeypatch.setitem(MISSION_OF, "my_run", mission)
    return mission


@pytest.fixture
def for_this_processor(monkeypatch):
    """Let `export` use the cached kernels. Those for any processor would have to be compiled."""
    from llvmlite.binding import get_host_cpu_name

    monkeypatch.setenv("NUMBA_CPU_NAME", get_host_cpu_name())


@pytest.fixture
def rcssserver():
    if not shutil.which("rcssserver"):
        pytest.skip("needs rcssserver on PATH")


@pytest.fixture(scope="module")  # Its event loop must be gone before nbval needs one.
def browser():
    """Headless Chromium, which can look up no host but this one."""
    from playwright.sync_api import sync_playwright

    executable = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not executable or not Path(executable).exists():
        pytest.skip("needs chromium on PATH, or its path in CHROMIUM")
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=[loopback_only])
        yield browser
        browser.close()
