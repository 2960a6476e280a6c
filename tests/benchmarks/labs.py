"""What the labs cost a student: `python tests/benchmarks/labs.py`.

The seconds and peak megabytes of each starter and solution, with the kernel's helper processes,
once the code is compiled. Then one match of the solved folder. The last line is JSON.
"""

import contextlib
import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[2]


def cost(work):
    start, peak, worker = time.perf_counter(), 0, threading.Thread(target=work)
    worker.start()
    while worker.is_alive():
        with contextlib.suppress(psutil.Error):
            family = psutil.Process().children(recursive=True)
            peak = max(peak, sum(process.memory_info().rss for process in family))
        worker.join(0.2)
    return round(time.perf_counter() - start, 1), peak >> 20


def run(path):
    resources = {"metadata": {"path": path.parent}}
    return cost(NotebookClient(nbformat.read(path, as_version=4), resources=resources).execute)


if __name__ == "__main__":
    figures = {}
    for folder in ("labs", "solutions"):
        for path in sorted((ROOT / folder).glob("*.ipynb")):
            name = f"{folder}/{path.name[:2]}"
            print(name, *figures.setdefault(name, run(path)), flush=True)
    match = [sys.executable, "-m", "soccer2d", "match", ROOT / "solutions", "club", "--seed=0"]
    figures["match"] = cost(lambda: subprocess.run(match, check=True))
    print(json.dumps(figures))
