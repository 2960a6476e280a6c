"""Finds notebooks, and reads their code cells."""

import json
from pathlib import Path

from soccer2d import Soccer2dError

MAX_NOTEBOOK_BYTES = 50_000_000
MAX_CODE, MAX_CELLS = 500_000, 5000  # A lab has about 4000 characters, in 20 cells.


def find_notebooks(folder: Path) -> list[Path]:
    """The notebooks in a folder and below it, oldest first, without hidden copies and links."""
    found = [
        path
        for path in folder.rglob("*.[iI][pP][yY][nN][bB]")
        if not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        and path.is_file()
        and path.resolve().is_relative_to(folder.resolve())
    ]
    return sorted(found, key=lambda path: (path.stat().st_mtime, len(path.name), path))


def read_cells(path: Path) -> tuple[list[str], list[str]]:
    """The code cells in order, and the others. An error's text follows the file's name."""
    check_size(path.stat().st_size)
    try:
        return parse_cells(path.read_bytes())
    except OSError as error:
        raise Soccer2dError(f"cannot be read ({error.strerror}).") from None


def check_size(size: int) -> None:
    if size > MAX_NOTEBOOK_BYTES:
        limit = MAX_NOTEBOOK_BYTES // 1_000_000
        raise Soccer2dError(f"is over {limit} MB: clear its outputs and save it again.")


def parse_cells(data: bytes) -> tuple[list[str], list[str]]:
    if data.startswith(b"%PDF"):
        raise Soccer2dError("is a PDF, not a Jupyter notebook.")
    try:
        sources = [
            (c["cell_type"] == "code", "".join(c["source"])) for c in json.loads(data)["cells"]
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Soccer2dError("is damaged, or is not a Jupyter notebook.") from None
    code, prose = ([text for kind, text in sources if kind is wanted] for wanted in (True, False))
    if sum(map(len, code)) > MAX_CODE or len(code) > MAX_CELLS:
        raise Soccer2dError(f"has over {MAX_CODE:,} characters or {MAX_CELLS} cells of code.")
    return code, prose
