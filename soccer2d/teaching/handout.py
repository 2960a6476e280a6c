"""Puts the labs in a student's folder."""

import contextlib
from collections.abc import Collection, Iterable
from pathlib import Path

from soccer2d import Soccer2dError

PACKAGE = Path(__file__).parents[1]


def shipped(folder: str) -> Path:
    """A wheel has labs/ and course/ inside the package, and a checkout has them beside it."""
    return PACKAGE / folder if (PACKAGE / folder).is_dir() else PACKAGE.parent / folder


def starters(numbers: Collection[int] = ()) -> list[Path]:
    """Those of these labs, or of all."""
    by_number = {int(path.name[:2]): path for path in sorted(shipped("labs").glob("*.ipynb"))}
    if unknown := set(numbers) - by_number.keys():
        raise Soccer2dError(f"There is no lab {min(unknown)}: they go from 1 to {max(by_number)}.")
    return [path for number, path in by_number.items() if number in numbers or not numbers]


def hand_out(labs: Iterable[Path], folder: Path) -> list[Path]:
    """Copy those that the folder lacks, and give those. Nothing there is ever overwritten."""
    copied = []
    for starter in labs:
        content, copy = starter.read_bytes(), folder / starter.name
        with contextlib.suppress(FileExistsError), copy.open("xb") as file:
            file.write(content)
            copied.append(copy)
    return copied
