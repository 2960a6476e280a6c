"""The time and memory of reading a log: `python tests/benchmarks/logs.py LOG.rcg.gz...`.

Each log's frames are repeated to the length of 1 and of 10 matches, and read in a new process.
"""

import gzip
import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

FRAMES = 6600  # In a match, with its stoppages.
PROBE = """
import resource, sys, time
start = time.perf_counter()
from soccer2d import Soccer2dError
from soccer2d.logs.reader import read_logs
imported = time.perf_counter()
try:
    outcome = f"{len(read_logs(sys.argv[1]).frames)} frames"
except Soccer2dError:
    outcome = "refused"
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
seconds = time.perf_counter() - imported
print(f"{outcome} in {seconds:.1f} s, after {imported - start:.1f} s of imports; {peak:.0f} MB")
"""


def measure(name, lines):
    with tempfile.TemporaryDirectory() as folder:
        with gzip.open(path := Path(folder) / "log", "wb", compresslevel=1) as file:
            file.writelines(lines)
        print(name, end=": ", flush=True)
        subprocess.run([sys.executable, "-c", PROBE, path], check=True)


if __name__ == "__main__":
    for log in sys.argv[1:]:
        lines = gzip.decompress(Path(log).read_bytes()).splitlines(keepends=True)
        shows = [line for line in lines if line.startswith((b"(show", b'{"show'))]
        for matches in (1, 10):
            frames = itertools.islice(itertools.cycle(shows), matches * FRAMES)
            measure(f"{Path(log).name} x {matches}", [*lines[: lines.index(shows[0])], *frames])
    measure("1 GB of line ends", [b"ULG6", *[b"\n" * 1_000_000] * 1000])
