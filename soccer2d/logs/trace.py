"""The trace file: each player's thoughts in a match of ours, as gzipped JSON beside its logs."""

import gzip
import json
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.logs.assembly import MALFORMED, ROWS
from soccer2d.logs.files import unzipped
from soccer2d.logs.reader import match_stem
from soccer2d.logs.recording import Trace
from soccer2d.model.thought import thought_from_plain

FORMAT_VERSION = 1
SUFFIX = ".trace"


def pack_trace(trace: Trace) -> bytes:
    shirts = {shirt: trace[row] for shirt, row in ROWS.items() if row in trace}
    text = json.dumps({"version": FORMAT_VERSION, "players": shirts}, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=4, mtime=0)


def read_trace(log: Path) -> Trace:
    """The trace that goes with that log; empty if there is none."""
    path = Path(f"{match_stem(log)}{SUFFIX}")
    if not path.exists():
        return {}
    try:
        saved = json.loads(unzipped(path)[0])
        if saved["version"] != FORMAT_VERSION:
            raise Soccer2dError(f"{path} is from a newer soccer2d: upgrade to read it.")
        return {
            ROWS[shirt]: [*map(thought_from_plain, thoughts)]
            for shirt, thoughts in saved["players"].items()
        }
    except MALFORMED:
        raise Soccer2dError(f"{path} is damaged: remove it to see the plain replay.") from None
