"""The far end of a Worker: `python -m soccer2d.answers.service PARENT`."""

import functools
import json
import os
import pickle
import signal
import sys
import tempfile
import threading
import traceback
from pathlib import Path
from typing import Any

from soccer2d.answers.confinement import confine
from soccer2d.answers.faults import own_lines
from soccer2d.answers.lifetime import die_with_parent
from soccer2d.answers.own_folder import mirror
from soccer2d.answers.pipes import linger
from soccer2d.answers.whereabouts import Whereabouts
from soccer2d.files import cache_folder
from soccer2d.model.collector import collecting_seldom

RUN_AS = "SOCCER2D_RUN_AS"  # Under root, the user as whom students' code is to run.
KEPT_VARIABLES = (
    *("PYTHONPATH", "PYTHONUSERBASE", "HOME", "LD_LIBRARY_PATH"),
    *("NUMBA_DISABLE_JIT", "NUMBA_CPU_NAME", "SOCCER2D_KERNELS", RUN_AS),
)
ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OPENBLAS", "OMP", "MKL", "NUMBA")}
SETTINGS = ONE_THREAD | {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg"}
PROGRESS = b"+"  # Starts a line that is no reply, but says how much of the work is done.
NOTE = b"?"  # Starts one that says where the work is: the lines, and the service's `doing`.
NO_DEBUGGER = "`breakpoint()` is passed over here. It works in `drill`, and with `match --debug`."


def bare_environment() -> dict[str, str]:
    """Return the variables for a process that will be confined: none of the user's secrets."""
    kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
    return kept | SETTINGS | {"NUMBA_CACHE_DIR": str(cache_folder().resolve())}


@collecting_seldom()
def serve(parent: int) -> None:
    """Answer each request that comes on standard input, until that is closed."""
    die_with_parent(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which will end us.
    # Move the two pipes out of the way of `input` and `print`.
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout, sys.breakpointhook = sys.stderr, _pass_over_breakpoint

        def send(value: Any, kind: bytes = b"") -> None:
            replies.write(kind + json.dumps(value).encode() + b"\n")
            replies.flush()

        whereabouts = Whereabouts(lambda lines: send([lines, getattr(service, "doing", 0)], NOTE))
        try:
            service = _set_up(*pickle.load(requests))
        except (OSError, KeyError) as error:
            send(str(error))
            return
        send(None)
        while requests.peek(1):
            method, arguments, with_progress, lingering = pickle.load(requests)
            named = {"progress": lambda done: send(done, PROGRESS)} if with_progress else {}
            with whereabouts:
                reply = getattr(service, method)(*arguments, **named)
            send(reply)
            if lingering:
                linger(requests)


def _pass_over_breakpoint(*given: Any, **named: Any) -> None:
    """Nobody can type to this process, so a debugger would print a prompt in every cycle."""
    _say_once("\n".join([*own_lines(traceback.walk_stack(sys._getframe(1)))[:1], NO_DEBUGGER]))


@functools.cache
def _say_once(text: str) -> None:
    print(text)


def _set_up(
    make_service: type, confined: bool, memory: int, scratch: Path, folder: Path | None
) -> Any:
    service = make_service()
    if user := os.environ.get(RUN_AS):
        become(user, scratch)
        for module in (os.__file__, __file__):  # Or else right answers would fail at an import.
            Path(module).read_bytes()
    if not confined:
        os.chdir(folder or scratch)
        return service
    own_files = mirror(folder, scratch) if folder else []
    _move_into(scratch)
    # Matplotlib starts a timer as it lists its fonts, only to say that this may take a while.
    threading.Timer.start = lambda self: None  # type: ignore[method-assign]
    confine(scratch, memory, [*own_files, *_kernel_files()])
    return service


def _move_into(scratch: Path) -> None:
    os.chdir(scratch)
    tempfile.tempdir = os.environ["MPLCONFIGDIR"] = os.environ["IPYTHONDIR"] = str(scratch)


def _kernel_files() -> list[Path]:
    """NUMBA_CACHE_DIR may name a folder that holds other things too."""
    cache = cache_folder()
    return [cache] if cache.name == "soccer2d" else [*cache.glob(f"*-{'[0-9a-f]' * 16}.zip")]


def become(user: str, scratch: Path) -> None:
    """Give up root's rights for those of that user, who gets the scratch folder."""
    if sys.platform != "win32":
        import pwd

        account, parent = pwd.getpwnam(user), os.getppid()
        os.chown(scratch, account.pw_uid, account.pw_gid)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
        die_with_parent(parent)  # A change of user undoes that.
        _move_into(scratch)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
