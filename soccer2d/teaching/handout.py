"""Puts the labs in a student's folder."""

import contextlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def starters() -> list[Path]:
    """A wheel has them inside the package, and a checkout beside it."""
    return sorted(PACKAGE.glob("labs/*.ipynb")) or sorted(PACKAGE.parent.glob("labs/*.ipynb"))


def hand_out(folder: Path) -> list[Path]:
    """Copy the labs that the folder lacks, and give those. Nothing there is ever overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for starter in starters():
        content, copy = starter.read_bytes(), folder / starter.name
        with contextlib.suppress(FileExistsError), copy.open("xb") as file:
            file.write(content)
            copied.append(copy)
    return copied
