"""The files in a folder or a zip. Nothing is unpacked, so no name in a zip becomes a path."""

import functools
import io
import os
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from soccer2d import Soccer2dError

MAX_ARCHIVE_BYTES = 2_000_000_000  # Unpacked.
MAX_INNER_BYTES = 300_000_000  # For a zip that a student has handed in.
MAX_ENTRIES = 200_000
UTF_8_FLAG = 0x800
ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    NotImplementedError,
    ValueError,
)


class File(NamedTuple):
    parts: tuple[str, ...]  # Its folders and its name.
    size: int
    time: float  # Higher is newer.
    load: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.parts[-1]

    def is_a(self, suffix: str) -> bool:
        return self.name.lower().endswith(suffix)

    def read(self) -> bytes:
        """An error's text follows the file's name."""
        try:
            return self.load()
        except (OSError, *ZIP_ERRORS):
            raise Soccer2dError("cannot be read: it is damaged, or has a password.") from None


def in_folder(folder: Path) -> list[File]:
    """Without links that leave a student's own subfolder."""
    files = []
    for top in sorted(folder.iterdir()):
        inside = sorted(top.rglob("*")) if top.is_dir() and not _is_junk((top.name,)) else [top]
        for path in inside:
            if path.is_file() and path.resolve().is_relative_to(top.resolve()):
                files.append(one_file(path, path.relative_to(folder).parts))
        if top.is_dir():  # So that an empty folder is a student too.
            files.append(File((text_of(top.name), ""), 0, 0.0, bytes))
    return [file for file in files if not _is_junk(file.parts)]


def one_file(path: Path, parts: tuple[str, ...]) -> File:
    status = path.stat()
    return File(tuple(map(text_of, parts)), status.st_size, status.st_mtime, path.read_bytes)


def in_zip(source: Path | IO[bytes], limit: int = MAX_ARCHIVE_BYTES) -> list[File]:
    """An error's text follows the file's name. A zip cannot give more than its listing says."""
    try:
        archive = zipfile.ZipFile(source)
    except ZIP_ERRORS:
        raise Soccer2dError("is damaged, or is not a zip.") from None
    entries = archive.infolist()
    if len(entries) > MAX_ENTRIES or sum(entry.file_size for entry in entries) > limit:
        raise Soccer2dError(f"unpacks to over {limit // 1_000_000} MB or {MAX_ENTRIES} files.")
    files = (
        File(_parts(one), one.file_size, _seconds(one), functools.partial(_unzip, archive, one))
        for one in entries
    )
    return [file for file in files if file.parts != ("",) and not _is_junk(file.parts)]


def opened(files: list[File], problems: list[str]) -> Iterator[File]:
    """Each zip among them gives way to its contents. Zips within those stay shut."""
    for file in files:
        if not file.is_a(".zip"):
            yield file
            continue
        try:
            if file.size > MAX_INNER_BYTES:
                raise Soccer2dError(f"is over {MAX_INNER_BYTES // 1_000_000} MB.")
            inside = sorted(in_zip(io.BytesIO(file.read()), MAX_INNER_BYTES), key=age)
            yield from (one._replace(time=file.time + k / 1e6) for k, one in enumerate(inside))
        except Soccer2dError as error:
            problems.append(f"{file.name} {error}")


def age(file: File) -> tuple[float, int, str]:
    """The oldest sorts first. At the same time, `lab-1.ipynb` is a later copy of `lab.ipynb`."""
    return file.time, len(file.name), file.name


def text_of(name: str) -> str:
    """A name as it was typed, whatever the locale, and however macOS has split its accents."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "replace"))


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    name = entry.filename
    if not entry.flag_bits & UTF_8_FLAG:  # Many programs write UTF-8, and do not say so.
        name = name.encode("cp437", "replace").decode("utf-8", "replace")
    *folders, last = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return (*(folder for folder in folders if folder not in ("", ".", "..")), last)


def _seconds(entry: zipfile.ZipInfo) -> float:
    return time.mktime((*entry.date_time, 0, 0, 0))


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("other methods unpack without a limit")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _is_junk(parts: tuple[str, ...]) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in parts)
