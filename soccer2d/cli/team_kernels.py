"""Copies the machine code that a team plays with: `python -m` this module, FOLDER and TEAM."""

import shutil
import sys
from pathlib import Path

from soccer2d.cli.teams import find_team
from soccer2d.files import cache_folder
from soccer2d.model.kernel_cache import archives_in_use
from soccer2d.teaching.team_process import preload
from soccer2d.team.named import DESCRIPTIONS
from soccer2d.team.warm_up import warm_up


def copy_kernels(folder: Path, spec: str) -> None:
    """Compile what is not in the cache yet, and copy the team's kernels to the folder."""
    if spec not in DESCRIPTIONS and Path(spec).is_dir():
        preload()  # All that a student's code may call.
    elif playbook := find_team(spec).playbook:
        warm_up(playbook())
    found = [archive for archive in archives_in_use if archive.exists()]
    if archives_in_use and not found:
        sys.exit(f"Nothing can be written in {cache_folder()}: set NUMBA_CACHE_DIR to a folder.")
    for archive in found:
        shutil.copy(archive, folder)


if __name__ == "__main__":
    copy_kernels(Path(sys.argv[1]), sys.argv[2])
