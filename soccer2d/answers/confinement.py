"""Shuts a process in, with what the Linux kernel offers to any user: Landlock and seccomp.

Afterwards it can read Python and the system's libraries, and write in one scratch folder.
It cannot open a socket, start a process, signal another, or take more than its share of memory.
"""

import ctypes
import os
import platform
import site
import struct
import sys
import sysconfig
from pathlib import Path

LARGEST_FILE = 10 << 20  # Bytes.
CPU_ALLOWANCE = 3600  # Seconds, so that it ends even if whoever times it is killed.

# From linux/landlock.h. The calls have the same numbers on every processor.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
OLDEST_LANDLOCK = 3  # Linux 6.2: the first that can forbid truncating a file.
WRITE_FILE, READ_FILE, READ_DIR = 1 << 1, 1 << 2, 1 << 3
ALL_FILE_RIGHTS = (1 << 15) - 1
MAKE_DEVICES = 1 << 6 | 1 << 11
SYSTEM_FOLDERS = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/usr/share/zoneinfo")
SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/urandom", "/proc/cpuinfo")

# From the kernel's tables: the architecture's audit code, then the calls to forbid. Those are
# socket, the ways to start a process or a thread, to signal or trace one, to change its limits,
# to keep memory outside its own, and to change a file's mode, owner, times or attributes,
# none of which Landlock covers.
FORBIDDEN_EVERYWHERE = (424, 425, 435, 452, 463, 466)
FORBIDDEN_CALLS = {
    "x86_64": (
        0xC000003E,
        (41, 56, 57, 58, 62, 200, 234, 129, 297, 101, 160, 302, 29, 68, 319),
        (90, 91, 268, 92, 93, 94, 260, 132, 235, 261, 280, 188, 189, 190, 197, 198, 199),
    ),
    "aarch64": (
        0xC00000B7,
        (198, 220, 129, 130, 131, 138, 240, 117, 164, 261, 194, 186, 279),
        (52, 53, 54, 55, 88, 5, 6, 7, 14, 15, 16),
    ),
}


def why_not_available() -> str | None:
    """The reason that this machine cannot confine a process, or None if it can."""
    if sys.platform != "linux" or platform.machine() not in FORBIDDEN_CALLS:
        return "that needs Linux on a 64-bit PC or Arm processor"
    if ctypes.CDLL(None).syscall(CREATE_RULESET, None, 0, 1) < OLDEST_LANDLOCK:
        return "that needs Linux 6.2 or later, with Landlock turned on"
    return None


def confine(scratch: Path, memory: int) -> None:
    """There is no way back. Call it while the process has a single thread.

    `memory` is in bytes of address space, on top of what the imports took.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    _limit_resources(memory)
    _must(libc.prctl(38, 1, 0, 0, 0))  # PR_SET_NO_NEW_PRIVS
    _limit_files(libc, scratch)
    _limit_calls(libc)


def _limit_resources(memory: int) -> None:
    if sys.platform == "linux":
        import resource

        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        for limit, most in (
            (resource.RLIMIT_AS, used + memory),
            (resource.RLIMIT_FSIZE, LARGEST_FILE),
            (resource.RLIMIT_CPU, CPU_ALLOWANCE),
            (resource.RLIMIT_NOFILE, 256),
            (resource.RLIMIT_CORE, 0),
        ):
            hard = resource.getrlimit(limit)[1]
            resource.setrlimit(limit, (most if hard < 0 else min(most, hard),) * 2)


def _limit_files(libc: ctypes.CDLL, scratch: Path) -> None:
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib")]
    python += [*site.getsitepackages(), site.getusersitepackages(), str(Path(__file__).parents[1])]
    python.append(sysconfig.get_config_var("LIBDIR"))
    rights = dict.fromkeys([*python, *SYSTEM_FOLDERS], READ_FILE | READ_DIR)
    rights |= dict.fromkeys(SYSTEM_FILES, READ_FILE)
    rights |= {os.devnull: READ_FILE | WRITE_FILE, str(scratch): ALL_FILE_RIGHTS & ~MAKE_DEVICES}
    ruleset = _must(libc.syscall(CREATE_RULESET, struct.pack("Q", ALL_FILE_RIGHTS), 8, 0))
    for path, allowed in rights.items():
        if path and Path(path).exists():
            handle = os.open(path, os.O_RDONLY)
            _must(libc.syscall(ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed, handle), 0))
            os.close(handle)
    _must(libc.syscall(RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)


def _limit_calls(libc: ctypes.CDLL) -> None:
    """Install a filter, in classic BPF, under which each forbidden call fails with EPERM."""
    architecture, *groups = FORBIDDEN_CALLS[platform.machine()]
    load, if_equal, if_at_least, finish = 0x20, 0x15, 0x35, 0x06
    allow, refuse = (finish, 0, 0, 0x7FFF0000), (finish, 0, 0, 0x00050001)
    program = [(load, 0, 0, 4), (if_equal, 1, 0, architecture), refuse]
    program += [(load, 0, 0, 0), (if_at_least, 0, 1, 0x40000000), refuse]  # The x32 twins.
    for call in (*FORBIDDEN_EVERYWHERE, *groups[0], *groups[1]):
        program += [(if_equal, 0, 1, call), refuse]
    code = ctypes.create_string_buffer(
        b"".join(struct.pack("HBBI", *op) for op in [*program, allow])
    )
    header = struct.pack("HP", len(program) + 1, ctypes.addressof(code))
    _must(libc.prctl(22, 2, header, 0, 0))  # PR_SET_SECCOMP, SECCOMP_MODE_FILTER


def _must(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), "could not confine the process")
    return result
