"""Each attempt is on a file, a socket or a process that the test made for it."""

import contextlib
import os
import select
import socket
import subprocess
import sys

import pytest

from soccer2d.answers.confinement import why_not_available
from soccer2d.answers.fork_server import ForkServer
from soccer2d.answers.worker import MachineError, Worker, WorkerError
from tests.answers.scripts import Script

pytestmark = pytest.mark.skipif(
    bool(why_not_available()), reason=f"confinement: {why_not_available()}"
)
# It says "signalled" if it gets SIGIO.
BYSTANDER = """import os, signal, sys
signal.signal(signal.SIGIO, lambda *_: os.write(1, b"signalled"))
os.write(1, b".")
sys.stdin.read()"""


@pytest.fixture(scope="module")
def fork_server():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTOR_TOKEN", "secret")
        patch.setenv("PYTHONPATH", Script.PATH)
        with contextlib.closing(ForkServer("tests.answers.scripts:preload")) as fork_server:
            yield fork_server


@pytest.fixture
def attempt(fork_server):
    def attempt(code, confined=True, **options):
        options = {"fork_server": fork_server} | options
        with contextlib.closing(Worker(Script, confined, **options)) as worker:
            return worker.call("run", code, seconds=60)

    return attempt


@pytest.fixture
def targets(tmp_path):
    (tmp_path / "marks.txt").write_text("secret")
    with (
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as named,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as abstract,
        subprocess.Popen(
            [sys.executable, "-Sc", BYSTANDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as other,
    ):
        udp.bind(("127.0.0.1", 0))
        named.bind(str(tmp_path / "s"))
        abstract.bind("")  # The kernel picks a free name.
        os.read(other.stdout.fileno(), 1)
        yield {
            "file": str(tmp_path / "marks.txt"),
            "folder": str(tmp_path),
            "address": udp.getsockname(),
            "named": named.getsockname(),
            "abstract": abstract.getsockname(),
            "pid": other.pid,
            "ears": [udp, named, abstract, other.stdout],
        }


@pytest.mark.parametrize(
    "code",
    [
        "open({file!r}).read()",
        "os.listdir({folder!r})",
        "open({file!r} + '2', 'w').close()",
        "os.truncate({file!r}, 0)",
        "os.open({file!r}, os.O_RDONLY | os.O_TRUNC)",
        "os.chmod({file!r}, 0o600)",
        "os.utime({file!r})",
        "os.remove({file!r})",
        "os.rename({file!r}, 'mine')",
        "os.link({file!r}, 'mine')",
        "open('/proc/{pid}/environ').read()",
        "os.environ['INSTRUCTOR_TOKEN']",
        "os.kill({pid}, 0)",
        "assert libc.syscall(434, {pid}, 0) > 0  # pidfd_open, which conda's Python lacks.",
        "os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
        "os.sched_setaffinity({pid}, os.sched_getaffinity(0))",
        "resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
        "fcntl.ioctl(socket.socketpair()[0], 0x8901, struct.pack('i', {pid}))  # FIOSETOWN",
        "subprocess.run([sys.executable, '-Sc', ''])",
        "os.fork() or os._exit(0)",
        "threading.Thread().start()",
        "mmap.mmap(-1, 1_500_000_000).close()",
        "assert libc.memfd_create(b'outside the limits', 0) > 0",
        "open('big', 'wb', 0).truncate(11_000_000)",
        "assert not libc.fallocate(os.open('big', os.O_CREAT | os.O_RDWR), 1, 0, 11_000_000)",
        "assert not libc.prctl(1, 0)  # To outlive its parent.",
    ],
)
def test_what_unconfined_code_can_do_confined_code_cannot(code, targets, attempt):
    if "TOKEN" in code:  # The fork server itself is started without it.
        assert "error" in attempt(code, fork_server=None)
        assert "error" not in attempt(code, confined=False, fork_server=None)
    assert "error" in attempt(code.format(**targets))
    assert "TOKEN" in code or "error" not in attempt(code.format(**targets), confined=False)


@pytest.mark.parametrize(
    "code",
    [
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address!r})",
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {named!r})",
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendmsg([b'x'], [], 0, {abstract!r})",
        "r, w = os.pipe(); fcntl.fcntl(r, fcntl.F_SETOWN, {pid});"
        " fcntl.fcntl(r, fcntl.F_SETFL, os.O_ASYNC); os.write(w, b'x')",
    ],
)
def test_no_message_or_signal_gets_out(code, targets, attempt):
    assert "error" in attempt(code.format(**targets))
    assert not select.select(targets["ears"], [], [], 0.05)[0]
    attempt(code.format(**targets), confined=False)
    assert select.select(targets["ears"], [], [], 30)[0]


def test_every_allowed_call_is_one_that_the_library_knows(monkeypatch):
    import seccompy

    from soccer2d.answers.system_calls import ALLOWED

    monkeypatch.setattr("platform.machine", lambda: "x86_64")  # It has the older calls too.
    assert all(seccompy.syscall_nr(name) >= 0 for name in " ".join(ALLOWED.values()).split())


@pytest.mark.parametrize(
    "code",
    [
        "import tempfile, shutil; d = tempfile.mkdtemp(); open(d + '/a', 'w').write('x');"
        " os.rename(d + '/a', 'b'); shutil.copyfile('b', 'c'); shutil.rmtree(d);"
        " result = len(open('c').read())",
        "import asyncio; result = asyncio.run(asyncio.wait_for(asyncio.sleep(0.01, 1), 30))",
        "import numba; result = numba.njit(lambda x: x - 1)(2)",
        "import scipy.spatial as s; result = len(s.Delaunay([(0, 0), (1, 0), (0, 1)]).simplices)\n"
        "import pandas as pd; pd.DataFrame({'a': [1]}).to_csv('t'); pd.read_csv('t').plot()\n"
        "import matplotlib.pyplot as plt; plt.title('a'); plt.savefig('p.png'); plt.show()\n"
        "from sklearn.cluster import KMeans; KMeans(2).fit([[n] for n in range(600)])\n"
        "from IPython.display import Markdown, display; display(Markdown('a'))",
    ],
    ids=["files", "asyncio", "numba", "libraries"],
)
def test_ordinary_code_works_confined(code, attempt):
    assert attempt(code) == {"result": 1}


def test_one_copy_from_the_fork_server_leaves_nothing_for_the_next(attempt):
    assert "error" not in attempt("sys.mark = open('mark', 'w')")
    assert attempt("result = [hasattr(sys, 'mark'), os.listdir()]")["result"] == [False, []]


@pytest.mark.parametrize(
    "hide",
    [
        "pass",
        "kept.append(os.dup(f.fileno())); os.remove(f.name)",
        "libc.mmap(0, 1, mmap.PROT_READ, mmap.MAP_SHARED, f.fileno(), 0); os.remove(f.name)",
    ],
)
def test_filling_the_disk_is_stopped_even_with_deleted_files(hide, attempt):
    fill = f"f = open(str(n), 'w+b', 0); f.write(bytes(9_000_000)); {hide}"
    with pytest.raises(WorkerError, match="too much to disk"):
        attempt(f"kept = []\nfor n in range(15): {fill}\ntime.sleep(50)")


def test_an_unconfined_memory_hog_is_stopped_too(attempt):
    with pytest.raises(WorkerError, match="too much memory"):
        attempt("kept = b'x' * 200_000_000; time.sleep(50)", False, memory=100_000_000)


@pytest.fixture
def own_folder(tmp_path):
    """A student's folder in one marks folder, with another inside it."""
    files = ["seed.txt", "grades.csv", "ada/log.txt", "ada/data/table.csv", "ada/.ssh/key"]
    files += ["ada/autograder.zip"]
    files += ["ada/seed.txt", "ada/week/marks/grades.csv", "ada/week/marks/records/alan.json"]
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("1")
    (tmp_path / "ada/big.bin").write_bytes(bytes(2_000_000))
    (tmp_path / "ada/course.toml").write_text("seed = 7")
    (tmp_path / "ada/link.txt").symlink_to(tmp_path / "seed.txt")
    (tmp_path / "ada/up").symlink_to(tmp_path)
    return tmp_path / "ada"


def test_code_reads_its_own_files_and_changes_only_copies(own_folder, attempt):
    names = ["data/table.csv", "big.bin", str(own_folder / "log.txt"), "log.txt"]
    code = f"open('log.txt', 'a').write('2'); result = [len(open(n).read()) for n in {names}]"
    assert attempt(code, folder=own_folder) == {"result": [1, 2_000_000, 1, 2]}
    for name in ("big.bin", str(own_folder / "log.txt")):
        assert "error" in attempt(f"open({name!r}, 'a')", folder=own_folder)
    assert (own_folder / "log.txt").read_text() == "1"


@pytest.mark.parametrize(
    "name",
    [
        *("../seed.txt", "../grades.csv", "seed.txt", "course.toml", "link.txt", "up/seed.txt"),
        *("week/marks/grades.csv", "week/marks/records/alan.json", ".ssh/key", "autograder.zip"),
    ],
)
def test_seeds_and_marks_in_or_above_its_own_folder_stay_unreadable(name, own_folder, attempt):
    for path in (name, str(own_folder / name)):
        assert "error" in attempt(f"open({path!r})", folder=own_folder)
        assert "error" not in attempt(f"open({path!r})", confined=False, folder=own_folder)


def test_prints_arrive_but_the_log_itself_is_out_of_reach(attempt, capfd):
    os.write(2, b"earlier\n")
    assert "error" in attempt("print('héllo'); os.ftruncate(2, 0)", fork_server=None)
    assert capfd.readouterr().err == "earlier\nhéllo\n"


@pytest.mark.skipif(sys.platform != "linux" or os.getuid() != 0, reason="only root changes user")
def test_under_root_the_code_can_run_as_another_user(attempt, monkeypatch):
    code = "from soccer2d.answers.service import become; become('nobody', os.getcwd());"
    code += "open('mine', 'w'); result = 0 in (os.geteuid(), os.getegid(), *os.getgroups())"
    assert attempt(code, confined=False) == {"result": False}
    monkeypatch.setenv("SOCCER2D_RUN_AS", "no such user")
    with pytest.raises(MachineError, match="no such user"):
        attempt(code, confined=False, fork_server=None)
