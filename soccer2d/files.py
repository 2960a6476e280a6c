"""Writes files so that a full disk or a killed process never leaves half of one."""

import contextlib
import itertools
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path


def cache_folder() -> Path:
    """Return where machine code is kept: outside the install, which may be read-only."""
    import platformdirs  # Colab's setup cell needs this module before any library is installed.

    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("soccer2d"))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Give the file all of its new content, or leave it as it was. Text is written as UTF-8."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)


def write_keeping_earlier(path: Path, content: bytes) -> Path | None:
    """Write the file. If it held something else, set that aside first, and return its new path."""
    earlier = set_aside(path) if path.is_file() and path.read_bytes() != content else None
    write_atomically(path, content)
    return earlier


def set_aside(path: Path) -> Path:
    """Rename grades.csv to grades-1.csv, or to the next name that is free, and return that."""
    spares = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(1))
    return path.rename(next(spare for spare in spares if not spare.exists()))


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a hidden file to write to. It takes the place of `path` if the block succeeds."""
    if path.exists() and not path.is_file():  # A pipe or a device must stay what it is.
        yield path
        return
    target = path.resolve()  # A link keeps pointing to the file.
    draft = target.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, os.fspath(draft)):
            error.filename = os.fspath(path)  # The user knows nothing of the draft.
        raise
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
