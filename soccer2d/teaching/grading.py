"""Marks a class, and writes grades.csv."""

import contextlib
import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.teaching.course import EXERCISES
from soccer2d.teaching.marking import Marker, Status
from soccer2d.teaching.submission import Submission

GRADING_SEED = 2  # Not the seed of `check`, so that the students have not seen these cases.
MAX_SCORE = sum(exercise.points for exercise in EXERCISES.values())


@dataclass(frozen=True)
class Grade:
    student: str
    points: dict[str, int | None]  # None for what could not be graded.
    status: str

    @property
    def score(self) -> int | None:
        """None if a part could not be graded: that needs the instructor, not a silent zero."""
        known = [points for points in self.points.values() if points is not None]
        return sum(known) if len(known) == len(self.points) else None


def student_folders(submissions: Path) -> list[Path]:
    if not submissions.is_dir():
        raise Soccer2dError(f"{submissions} is not a folder; it should hold one for each student.")
    visible = [
        path for path in submissions.iterdir() if not path.name.startswith((".", "__MACOSX"))
    ]
    if loose := [
        path.name for path in visible if path.suffix.lower() == ".ipynb" and path.is_file()
    ]:
        raise Soccer2dError(
            f"{submissions} holds {min(loose)} outside any student's folder: give each student"
            " a subfolder, and name the folder that holds those."
        )
    if not (folders := sorted(path for path in visible if path.is_dir())):
        raise Soccer2dError(
            f"{submissions} has no subfolders; it should hold one for each student."
        )
    return folders


def grade_all(folders: Sequence[Path], confined: bool) -> Iterator[Grade]:
    """Each student gets a new process, so that nothing of one can reach the next."""
    for folder in folders:
        with contextlib.closing(Marker(confined)) as marker:
            yield grade(folder, marker)


def grade(folder: Path, marker: Marker) -> Grade:
    submission = Submission.read(folder)
    notes = [note.rstrip(".") for note in submission.unreadable]
    if not submission.notebooks:
        return Grade(
            folder.name, dict.fromkeys(EXERCISES), _status(notes or ["no notebook"], False)
        )
    points: dict[str, int | None] = {}
    for name, exercise in EXERCISES.items():
        verdict = marker.mark(exercise, submission, GRADING_SEED)
        if verdict.status is Status.NOT_STARTED and submission.unreadable:
            points[name] = None  # The answer may be in the file that we cannot read.
            continue
        points[name] = exercise.points if verdict.status is Status.PASSED else 0
        if verdict.reason:
            notes.append(f"{name}: {verdict.reason}")
    return Grade(folder.name, points, _status(notes, None not in points.values()))


def write_grades(grades: Sequence[Grade], path: Path) -> None:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["student", "score", "max_score", "status", *EXERCISES])
    for one in grades:
        writer.writerow(
            [_as_text(one.student), one.score, MAX_SCORE, one.status, *one.points.values()]
        )
    text = sheet.getvalue()
    # Excel misreads accented names without a byte-order mark, and scripts trip over a needless one.
    path.write_bytes(text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace"))


def _status(notes: list[str], graded: bool) -> str:
    summary = "graded" if graded else "not graded"
    return f"{summary} ({'; '.join(notes)})" if notes else summary


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless it has a quote in front."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
