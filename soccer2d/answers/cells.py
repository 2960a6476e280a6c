"""Finds notebooks, and reads their code cells."""

import json
from pathlib import Path

from soccer2d import Soccer2dError

MAX_NOTEBOOK_BYTES = 50_000_000


def find_notebooks(folder: Path) -> list[Path]:
    """The notebooks in a folder and below it, oldest first, without hidden copies and links."""
    found = [
        path
        for path in folder.rglob("*.[iI][pP][yY][nN][bB]")
        if not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        and path.is_file()
        and path.resolve().is_relative_to(folder.resolve())
    ]
    return sorted(found, key=lambda path: (path.stat().st_mtime, path))


def read_cells(path: Path) -> tuple[list[str], list[str]]:
    """The code cells in order, and the others. An error's text follows the file's name."""
    if path.stat().st_size > MAX_NOTEBOOK_BYTES:
        limit = MAX_NOTEBOOK_BYTES // 1_000_000
        raise Soccer2dError(f"is over {limit} MB: clear its outputs and save it again.")
    try:
        cells = json.loads(path.read_bytes())["cells"]
        sources = [(cell["cell_type"] == "code", "".join(cell["source"])) for cell in cells]
        return [s for code, s in sources if code], [s for code, s in sources if not code]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Soccer2dError("is damaged, or is not a Jupyter notebook.") from None
    except OSError as error:
        raise Soccer2dError(f"cannot be read ({error.strerror}).") from None
