"""Opens a log, gzipped or not, and tells by its first bytes what kind it is."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from soccer2d import Soccer2dError

MAX_LOG_BYTES = 600_000_000  # Unzipped. A match has about 22 MB as text, and 55 MB as JSON.
CHUNK = 1 << 20  # Bytes.
CONVERT = "convert it with librcsc's `rcgverconv --version 5 FILE -o NEW.rcg`"


class Kind(Enum):
    TEXT = auto()
    JSON = auto()
    COMMANDS = auto()


KINDS = {
    Kind.TEXT: r"ULG[456]\s*(\(|\Z)",
    Kind.JSON: r'\[\s*\{\s*"',
    Kind.COMMANDS: r"\d+(,\d+)?\s+(Recv |\()",
}
REFUSALS = {
    r"ULG\x02": f"is in the old binary format, version 2: {CONVERT}",
    r"ULG\x03": f"is in the old binary format, version 3: {CONVERT}",
    r"\0[\x01\x02\x03]": f"seems to be in the old binary format, version 1: {CONVERT}",
    r"(JSON|ULG6)\s*\[": "is in the JSON of rcssserver 17 or 18: record as text, or with 19",
    r"\ufffd\ufffd": "is saved as UTF-16: save it as UTF-8",
    r"\Z": "is empty",
    r"": "is neither a game log (.rcg) nor a command log (.rcl)",
}


class LogFile(NamedTuple):
    path: Path
    kind: Kind
    text: io.TextIOBase
    cut: bool  # The gzip stream ends too soon.

    def damaged(self, line: int) -> Soccer2dError:
        return Soccer2dError(f"Line {line} of {self.path} is damaged.")


def open_log(path: Path) -> LogFile:
    data, cut = unzipped(path)
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="replace")
    start = text.read(200).lstrip()
    text.seek(0)
    for kind, pattern in KINDS.items():
        if re.match(pattern, start):
            return LogFile(path, kind, text, cut)
    why = next(why for pattern, why in REFUSALS.items() if re.match(pattern, start))
    raise Soccer2dError(f"{path} {why}.")


def unzipped(path: Path) -> tuple[bytes, bool]:
    """The file's content, and whether it was cut off. It is measured before it is kept."""
    size = 0
    for chunk in _chunks(path):
        if (size := size + len(chunk)) > MAX_LOG_BYTES:
            raise Soccer2dError(f"{path} holds over {MAX_LOG_BYTES // 1_000_000} MB, our limit.")
    content, cut = io.BytesIO(), False
    for chunk in _chunks(path):
        content.write(chunk)
        cut = not chunk
    return content.getvalue(), cut


def _chunks(path: Path) -> Iterator[bytes]:
    """An empty last one means that the gzip stream was cut off."""
    with path.open("rb") as raw:
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        try:
            while chunk := file.read1(CHUNK):
                yield chunk
        except EOFError:
            yield b""
        except (gzip.BadGzipFile, zlib.error):
            raise Soccer2dError(f"{path} is a damaged gzip file.") from None
