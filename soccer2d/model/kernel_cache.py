"""Keeps each kernel's machine code in a zip file of its own.

Numba's cache is not enough by itself. It misses a change to a formula in another file, it runs
whatever a damaged file holds, and it needs a folder that it can write to. So Numba works in a
temporary folder, which is filled from the zip file and packed into it again. The file's name
covers all the source that the kernel can reach, and its checksums reveal any damage.

An exported team brings its own zip files, since it must not compile while the kick-off nears.
"""

import ast
import contextlib
import functools
import hashlib
import os
import platform
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import TypingError

from soccer2d.files import cache_folder, replacing

# To parse only these statements, and not whole modules, saves a tenth of a second at each start.
OWN_IMPORT = re.compile(r"^(?:from|import) soccer2d\b(?:[^(#\n]*\([^)]*\)|.*)", re.MULTILINE)
SHIPPED = "SOCCER2D_KERNELS"  # Names the folder with an exported team's zip files.
PLATFORM = (numba.__version__, sys.version, platform.machine())

archives_in_use: list[Path] = []  # Those of the kernels that this process has called.


def keep_on_disk(kernel: Any) -> None:
    """Make a function of Numba's look in the cache before it compiles, and fill it afterwards."""
    compile_afresh = kernel.compile
    source = fingerprint(kernel.__module__)  # Now, since the files may be edited while we run.
    refusals: dict[tuple[Any, ...], str] = {}  # Why it cannot be compiled for those types.

    @global_compiler_lock  # type: ignore[untyped-decorator]
    def compile_or_load(types: tuple[Any, ...]) -> Any:
        if types in kernel.overloads:
            return compile_afresh(types)
        if types in refusals:
            raise TypingError(refusals[types])
        version = _digest(source, kernel.__module__, str(types), *PLATFORM)
        archive = cache_folder() / f"{kernel.__name__}-{version}.zip"
        archives_in_use.append(archive)
        with (
            tempfile.TemporaryDirectory(prefix="soccer2d-kernel-") as scratch,
            _shipped_or(archive) as found,
        ):
            folder = _cache_in(kernel, scratch)
            _unpack(found, folder)
            try:
                machine_code = compile_afresh(types)
            except TypingError as error:
                refusals[types] = str(error)
                raise
            if kernel.stats.cache_misses[types]:
                _pack(folder, archive)
        return machine_code

    kernel.compile = compile_or_load


@functools.cache
def fingerprint(module: str) -> str:
    """Return a digest of a loaded module and of all that it imports from this package."""
    modules = [module]
    for name in modules:  # The list grows as imports are found.
        modules += [other for other in _imports(name) if other not in modules]
    return _digest(*map(_source, modules))


@functools.cache
def _imports(module: str) -> list[str]:
    names = []
    for node in ast.parse("\n".join(OWN_IMPORT.findall(_source(module)))).body:
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    own = (name for name in names if name.startswith("soccer2d.") and name in sys.modules)
    return list(dict.fromkeys(own))


@functools.cache
def _source(module: str) -> str:
    return Path(str(sys.modules[module].__file__)).read_text(encoding="utf-8")


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]


@contextlib.contextmanager
def _shipped_or(archive: Path) -> Iterator[Path]:
    """Yield the exported team's own file if it has one that fits, and otherwise `archive`.

    In the second case the team's players take turns, so that only the first of them compiles.
    """
    shipped = os.environ.get(SHIPPED)
    if shipped and Path(shipped, archive.name).exists():
        yield Path(shipped, archive.name)
        return
    with contextlib.ExitStack() as turn:
        if shipped and sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):  # Without a cache, each player compiles alone.
                archive.parent.mkdir(parents=True, exist_ok=True)
                lock = turn.enter_context(archive.with_suffix(".lock").open("w"))
                fcntl.flock(lock, fcntl.LOCK_EX)
        yield archive


def _cache_in(kernel: Any, scratch: str) -> Path:
    """Point this one kernel's cache into `scratch`, and return the folder that Numba chose."""
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, scratch
    try:
        kernel.enable_caching()
    finally:
        numba.config.CACHE_DIR = users_folder
    return Path(kernel.stats.cache_path)


def _unpack(archive: Path, folder: Path) -> None:
    """Leave the folder empty if the file is missing or damaged: the kernel is compiled again."""
    try:
        with zipfile.ZipFile(archive) as packed:
            files = {Path(name).name: packed.read(name) for name in packed.namelist()}
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile):
        return
    for name, content in files.items():
        (folder / name).write_bytes(content)


def _pack(folder: Path, archive: Path) -> None:
    """Do nothing if the cache is read-only or full: that costs only time."""
    with contextlib.suppress(OSError):
        archive.parent.mkdir(parents=True, exist_ok=True)
        with replacing(archive) as draft, zipfile.ZipFile(draft, "w") as packed:
            for file in folder.iterdir():
                packed.write(file, file.name)
