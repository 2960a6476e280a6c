"""The work of `export`: a team's folder as the league's tournament scripts expect it."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.answers.cells import find_files, is_notebook
from soccer2d.cli.folders import check_writable
from soccer2d.cli.teams import find_team
from soccer2d.model.kernel_cache import SHIPPED
from soccer2d.protocol.link import check_team_name
from soccer2d.teaching.medals.judging import CHOICES_FILE
from soccer2d.teaching.student_team import FORMATION_FILE, WEIGHTS_FILE
from soccer2d.teaching.submission import Submission
from soccer2d.team.named import DESCRIPTIONS, server_name

START = """#!/bin/sh
# start HOST BASEDIR NUM launches one agent: 1 to 11 are the players, and 12 is the coach.
[ $# -ge 3 ] || {{ echo "usage: start HOST BASEDIR NUM" >&2; exit 2; }}
python={python}
cd "$2" || exit 1
# The team brings its machine code, since it would not be compiled in time for the kick-off.
export {shipped}="$PWD/{kernels}" NUMBA_CPU_NAME={processor}
export OPENBLAS_NUM_THREADS=1
port=${{SOCCER2D_PORT:-6000}}
exec "${{SOCCER2D_PYTHON:-$python}}" -m soccer2d agent {team} --host="$1" --port="$port" \\
    --coach-port="${{SOCCER2D_COACH_PORT:-$((port + 2))}}" --name={name} --number="$3"
"""
KILL = """#!/bin/sh
# Ends this user's agents of this team, on this host.
agents='soccer2d agent .* --name={pattern} --number='
pkill -u "$(id -u)" -f "$agents" && sleep 2 && pkill -KILL -u "$(id -u)" -f "$agents"
[ $? -le 1 ]  # 1 means that none was running.
"""
KERNELS = "kernels"
ANY_PROCESSOR = "generic"  # Numba's name for all those of this computer's family.


def export_team(spec: str, folder: Path, name: str | None, country: str | None) -> None:
    if spec.startswith("cmd:"):
        raise Soccer2dError("`export` takes a team of ours; a cmd: team has scripts of its own.")
    entry = find_team(spec)
    name = server_name(entry.name) if name is None else name
    check_team_name(name)
    check_writable(folder)
    if any(folder.iterdir()):
        raise Soccer2dError(f"{folder} is not empty: give a new folder.")
    # A draft that cannot be finished is removed, so the folder stays empty for the next try.
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as draft:
        _write_team(spec, Path(draft), name, country)
        for path in list(Path(draft).iterdir()):
            path.rename(folder / path.name)
    print(f"Wrote {folder}, with `start` and `kill` for the team {name}.")


def _write_team(spec: str, folder: Path, name: str, country: str | None) -> None:
    team = spec if spec in DESCRIPTIONS else _copy_team(Path(spec), folder)
    processor = os.environ.get("NUMBA_CPU_NAME", ANY_PROCESSOR)
    _ship_kernels(spec, folder / KERNELS, processor)
    start = START.format(
        python=shlex.quote(sys.executable),
        shipped=SHIPPED,
        kernels=KERNELS,
        processor=shlex.quote(processor),
        team=team,
        name=name,
    )
    scripts = {
        "start": start,
        "kill": KILL.format(pattern=name.replace("+", "[+]").replace(".", "[.]")),
    }
    for file, text in scripts.items():
        (folder / file).write_text(text, encoding="utf-8", newline="\n")
    flag = json.dumps((country or "").strip().lower())  # The league's pages find a flag by it.
    (folder / "team.yml").write_text(f"country: {flag}\n", encoding="utf-8")
    for path in folder.rglob("*"):  # The organiser starts the team as another user.
        path.chmod(0o755 if path.is_dir() or path.name in scripts else 0o644)


def _ship_kernels(spec: str, folder: Path, processor: str) -> None:
    """Numba reads the processor's name as it loads, so this takes a process of its own."""
    folder.mkdir()
    command = [sys.executable, "-m", "soccer2d.cli.team_kernels", str(folder), spec]
    environment = {name: value for name, value in os.environ.items() if name != SHIPPED}
    environment["NUMBA_CPU_NAME"] = processor
    if subprocess.run(command, env=environment, check=False).returncode:
        raise Soccer2dError("The team could not be compiled for a competition.")


def _copy_team(source: Path, folder: Path) -> str:
    """Gives the TEAM by which `play` finds the copy."""
    if source.is_file():
        shutil.copy(source, folder / WEIGHTS_FILE)
        return WEIGHTS_FILE
    root, files = source.resolve(), [*find_files(source)]
    whole = (book.program_of(range(len(book.rows))) for book in Submission.of(files).notebooks)
    data = {Path(path).name for program in whole for path in program.data}
    used = [
        f.path for f in files if is_notebook(f) or f.path.suffix == ".py" or f.path.name in data
    ]
    kept = (root / name for name in (WEIGHTS_FILE, FORMATION_FILE, CHOICES_FILE))
    for path in [*used, *filter(Path.is_file, kept)]:
        copy = folder / "team" / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    return "./team"
