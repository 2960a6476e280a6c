"""The code's own fault is a WorkerError, and the machine's trouble is a MachineError."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import psutil
import pytest

from soccer2d.answers import watch
from soccer2d.answers.confinement import why_not_available
from soccer2d.answers.fork_server import ForkServer
from soccer2d.answers.pipes import ThreadedPipes, linger
from soccer2d.answers.worker import MachineError, Worker, WorkerError
from tests.answers.scripts import Script

pytestmark = pytest.mark.skipif(
    bool(why_not_available()), reason=f"confinement: {why_not_available()}"
)
PRELOAD = "tests.answers.scripts:preload"
BUSY = "progress(os.getpid())\nwhile True: pass"


@pytest.fixture(scope="module")
def fork_server():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", Script.PATH)
        with contextlib.closing(ForkServer(PRELOAD)) as fork_server:
            yield fork_server


@pytest.fixture
def worker(fork_server):
    with contextlib.closing(Worker(Script, True, fork_server=fork_server)) as worker:
        yield worker


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("while True: pass", "endless loop"),
        ("time.sleep(1e6)", "endless loop"),
        ("while True: time.sleep(0.001)", "endless loop"),
        ("os.read(os.pipe()[0], 1)", "endless loop"),
        ("os.closerange(3, 99); time.sleep(1e6)", "endless loop"),
        ("os._exit(0)", "crashed"),
        ("os.abort()", "crashed"),
        ("libc.strlen(None)", "crashed"),
        ("signal.alarm(0); signal.setitimer(0, 0.001); time.sleep(9)", "crashed"),
        ("result = 'x' * 3_000_000", "crashed"),
    ],
)
def test_code_that_hangs_or_dies_is_at_fault(code, why, worker):
    with pytest.raises(WorkerError, match=why):
        worker.call("run", code, seconds=0.1 if "loop" in why else 60)
    assert not worker.alive


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_from_outside_is_the_machines_trouble(name, worker):
    with pytest.raises(MachineError, match=name):
        worker.call("run", BUSY, seconds=60, progress=lambda p: os.kill(p, getattr(signal, name)))


def test_so_is_a_process_that_is_killed_between_two_calls(fork_server):
    with contextlib.closing(Worker(Script)) as worker:
        os.kill(worker.call("run", "result = os.getpid()", seconds=60)["result"], signal.SIGKILL)
        with pytest.raises(MachineError, match="SIGKILL"):
            worker.call("run", "#" * 200_000, seconds=60)


def test_so_is_the_end_of_the_fork_server(fork_server):
    with (
        contextlib.closing(ForkServer(PRELOAD)) as doomed,
        contextlib.closing(Worker(Script, True, fork_server=doomed)) as worker,
        pytest.raises(MachineError),
    ):
        worker.call("run", BUSY, seconds=60, progress=lambda pid: doomed.close())


@pytest.mark.parametrize("code", ["raise OSError(28, 'No space')", "os._exit(1)"])
def test_so_is_a_full_disk(code, worker, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    with pytest.raises(MachineError, match="is full"):
        worker.call("run", code, seconds=60)


def test_time_in_which_the_code_may_not_run_is_not_counted(worker):
    pid = worker.call("run", "result = os.getpid()", seconds=60)["result"]
    os.kill(pid, signal.SIGSTOP)
    threading.Timer(2 * watch.WAITING * 0.1, os.kill, (pid, signal.SIGCONT)).start()
    assert worker.call("run", "result = 1", seconds=0.1) == {"result": 1}


def test_nor_is_a_leap_of_the_clock(worker, monkeypatch):
    leaps = iter([0, 0, *[3600] * 1000])
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + next(leaps))
    monkeypatch.setattr(watch, "time", clock)
    assert worker.call("run", "time.sleep(0.4)", seconds=1) == {"result": None}


def test_the_way_of_other_systems_works_too(fork_server, monkeypatch):
    monkeypatch.setattr("soccer2d.answers.worker.Pipes", ThreadedPipes)
    monkeypatch.setattr(watch, "sys", SimpleNamespace(platform="win32"))
    with contextlib.closing(Worker(Script, fork_server=fork_server)) as worker:
        long = "x" * 300_000
        assert worker.call("run", f"result = {long!r}", seconds=60) == {"result": long}
        with pytest.raises(WorkerError, match="endless loop"):
            worker.call("run", "time.sleep(1e6)", seconds=0.05)


def test_lingering_lets_others_run_until_there_is_something_to_read(monkeypatch):
    turns = []

    def another_process():
        turns.append(None)
        if len(turns) == 3:
            writing.write(b"!")

    monkeypatch.setattr("soccer2d.answers.pipes.LINGER", 600.0)
    monkeypatch.setattr(os, "sched_yield", another_process)
    ends = os.pipe()
    with os.fdopen(ends[0], "rb", 0) as reading, os.fdopen(ends[1], "wb", 0) as writing:
        linger(reading)
        assert len(turns) == 3 and reading.read(1) == b"!"


def test_a_worker_that_lingers_goes_to_sleep_if_no_call_comes(worker):
    worker.ask("run", "result = os.getpid()", seconds=60, lingering=True)
    worker.linger()
    process = psutil.Process(worker.reply()["result"])
    statuses = (time.sleep(0.01) or process.status() for _ in range(6000))
    assert psutil.STATUS_SLEEPING in statuses
    assert worker.call("run", "result = 7", seconds=60) == {"result": 7}


def test_a_worker_outlives_the_thread_that_made_it(fork_server):
    made = []
    thread = threading.Thread(target=lambda: made.append(Worker(Script)))
    thread.start()
    thread.join()
    with contextlib.closing(made[0]) as worker:
        assert worker.call("run", "time.sleep(0.1)", seconds=60) == {"result": None}


@pytest.mark.parametrize("server", ["None", f"ForkServer({PRELOAD!r})"])
def test_a_busy_worker_dies_with_a_parent_that_is_killed(server, fork_server, tmp_path):
    parent = f"""
from soccer2d.answers.worker import ForkServer, Worker
from tests.answers.scripts import Script
Worker(Script, True, fork_server={server}).call("run", {BUSY!r}, seconds=600, progress=print)"""
    with subprocess.Popen(
        [sys.executable, "-uc", parent],
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
    ) as process:
        worker = int(process.stdout.readline())
        family = psutil.Process(process.pid).children(recursive=True)
        assert worker in [one.pid for one in family]
        process.kill()
    deadline = time.monotonic() + 30
    while (left := [*filter(is_running, family)]) and time.monotonic() < deadline:
        time.sleep(0.05)
    for one in left:
        one.kill()
    assert not left


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
