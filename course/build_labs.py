"""Runs each notebook in solutions/, and makes labs/ from them: `python course/build_labs.py`."""

import json
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from soccer2d.teaching.starters import make_starter

ROOT = Path(__file__).resolve().parents[1]
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(path: Path) -> dict[str, Any]:
    """The notebook with fresh outputs: its text and still pictures, but no replay or widget."""
    notebook = nbformat.read(path, as_version=4)
    for _ in range(2):  # The first run compiles, and says so among the outputs.
        NotebookClient(notebook, record_timing=False).execute()
    notebook.metadata = METADATA
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _is_worth_keeping(output)]
            for output in cell.outputs:
                output.get("data", {}).pop("text/html", None)
    solved: dict[str, Any] = json.loads(nbformat.writes(notebook))
    return solved


def _is_worth_keeping(output: dict[str, Any]) -> bool:
    return not any("widget" in kind for kind in output.get("data", {}))


def save(notebook: dict[str, Any], path: Path) -> None:
    text = json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True)
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for solution in sorted((ROOT / "solutions").glob("*.ipynb")):
        print(f"Running {solution.name}")
        solved = execute(solution)
        save(solved, solution)
        save(make_starter(solved), ROOT / "labs" / solution.name)
