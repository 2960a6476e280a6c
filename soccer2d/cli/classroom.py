"""The work of `lab` and `grade`."""

import itertools
import os
import sysconfig
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.cli.folders import check_writable
from soccer2d.cli.progress import progress_bar
from soccer2d.teaching.handout import hand_out, starters


def open_labs(folder: Path, start_jupyter: bool) -> None:
    check_writable(folder)
    copied = hand_out(folder)
    for starter in starters():
        path = folder / starter.name
        print(f"{'New' if path in copied else 'Kept as it is'}: {path}", flush=True)
    if start_jupyter:
        from jupyterlab.labapp import main as jupyter_lab

        # So that `!soccer2d` works in a cell, even if the environment was never activated.
        os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
        root = folder.resolve()
        # Root is the only user in many containers; -y lets Ctrl-C quit without a question.
        jupyter_lab(
            [str(root / starters()[0].name), f"--notebook-dir={root}", "--allow-root", "-y"]
        )


def grade_class(submissions: Path, out: Path, confined: bool) -> None:
    from soccer2d.answers.confinement import why_not_available
    from soccer2d.teaching.grading import grade_all, student_folders, write_grades

    folders = [path for path in student_folders(submissions) if path.resolve() != out.resolve()]
    if confined and (reason := why_not_available()):
        raise Soccer2dError(
            f"The students' code cannot be confined here ({reason}): grade on such a machine,"
            " or pass --unconfined to run it with all your rights."
        )
    check_writable(out)
    grades = []
    with progress_bar("student", len(folders)) as progress:
        for grade in grade_all(folders, confined):
            grades.append(grade)
            progress(len(grades))
    sheet = out / "grades.csv"
    if sheet.exists():  # The instructor may have written in it.
        spares = (out / f"grades-{n}.csv" for n in itertools.count(1))
        print(
            f"The earlier sheet is now {sheet.rename(next(p for p in spares if not p.exists()))}."
        )
    write_grades(grades, sheet)
    blank = sum(grade.score is None for grade in grades)
    note = f"; {blank} could not be graded, and the status column says why" if blank else ""
    print(f"Wrote {sheet}, one row a student ({len(grades)} in all){note}.")
