"""What a lab calls: `check` an answer, and get `my_team`.

Both read the cells that have been run in this kernel, exactly as `grade` reads a saved file.
"""

import atexit
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

from soccer2d import Soccer2dError
from soccer2d.answers.reader import Notebook
from soccer2d.model.team import Team
from soccer2d.teaching.course import EXERCISES
from soccer2d.teaching.marking import Marker, Status
from soccer2d.teaching.student_team import Answers
from soccer2d.teaching.submission import Submission

CHECK_SEED = 1
SIGNS = {Status.PASSED: "✓", Status.FAILED: "✗", Status.NOT_STARTED: "○"}

_cells: list[str] = []
_marker = Marker(confined=False)
atexit.register(_marker.close)


def check(answer: Callable[..., Any] | str) -> None:
    """Try an answer on many cases, and say what is wrong with the first that fails."""
    name = getattr(answer, "__name__", answer)
    if not isinstance(name, str) or name not in EXERCISES:
        names = ", ".join(EXERCISES)
        raise Soccer2dError(f"Give `check` one of these functions, without calling it: {names}.")
    verdict = _marker.mark(EXERCISES[name], _this_notebook(), CHECK_SEED)
    print(SIGNS[verdict.status], verdict.report)


def my_team() -> Team:
    """The team that plays with your answers as they are now."""
    answers = Answers.of(_this_notebook(), "my_team")
    if answers.missing:
        print(f"Not written yet, so played the naive way: {', '.join(answers.missing)}.")
    return answers.squad()


def naive_team() -> Team:
    """The team as it is before you have written anything."""
    return Answers("naive", []).squad()


def _this_notebook() -> Submission:
    if get_ipython() is None:
        raise Soccer2dError("`check` and `my_team` read a notebook's cells, so call them in one.")
    return Submission([Notebook("this notebook", _cells)])


def _note_cell(event: Any) -> None:
    """Called before and after each cell. Only the second call catches the one that imports us."""
    source = getattr(event, "info", event).raw_cell if event else ""
    if _cells[-1:] != [source] or not hasattr(event, "info"):
        _cells.append(source)


if shell := get_ipython():
    _cells += shell.history_manager.input_hist_raw[1:] if shell.history_manager else []
    shell.events.register("pre_run_cell", _note_cell)
    shell.events.register("post_run_cell", _note_cell)
