"""Grades a class: marks whoever has no up-to-date record, and writes all that follows from them."""

import contextlib
import json
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from soccer2d.grading import capstone
from soccer2d.grading.examiner import Examiner
from soccer2d.grading.grades import Grade
from soccer2d.grading.intake import Student, labs_among
from soccer2d.grading.overrides import Overrides, read_overrides
from soccer2d.grading.pages import Feedback, gradescope_results, overview_page
from soccer2d.grading.records import Finding, Record, load_record
from soccer2d.grading.settings import Settings
from soccer2d.match.executors import open_executor
from soccer2d.teaching.course import CAPSTONE, chosen_labs
from soccer2d.teaching.exercise import Exercise


@dataclass
class Batch:
    students: list[Student]
    settings: Settings
    labs: Collection[int]  # Empty for those that anybody has handed in.
    out: Path

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        labs = chosen_labs(self.settings.labs, self.labs or self._labs_handed_in())
        return {one.name: one for lab in labs.values() for one in lab.exercises}

    @cached_property
    def matches(self) -> dict[str, float]:
        opponents = self.settings.opponents.items() if CAPSTONE in self.labs else ()
        return {capstone.column(name): points for name, points in opponents}

    @cached_property
    def worth(self) -> dict[str, float]:
        exercises = {name: self.settings.points_for(name) for name in self.exercises}
        return exercises | self.matches | dict(self.settings.written)

    def overrides(self) -> Overrides:
        """Rows about other labs' exercises are allowed, and passed over."""
        others = [one.name for lab in self.settings.labs.values() for one in lab.exercises]
        others += map(capstone.column, self.settings.opponents)
        rows = read_overrides(self.out / "overrides.csv", self.students, [*self.worth, *others])
        return {
            label: {
                item: one for item, one in own.items() if item in self.worth or item not in others
            }
            for label, own in rows.items()
        }

    def mark(
        self, examiner: Examiner, only: Student | None, jobs: int, progress: Callable[[int], None]
    ) -> None:
        (self.out / "records").mkdir(exist_ok=True)
        threads = ThreadPoolExecutor(jobs)  # Each only waits for a student's process.
        with open_executor(jobs) if self.matches else contextlib.nullcontext() as executor:
            try:
                chosen = [only] if only else self.students
                futures = [
                    threads.submit(self._mark, one, examiner, executor, bool(only))
                    for one in chosen
                ]
                for done, future in enumerate(as_completed(futures), start=1):
                    future.result()
                    progress(done)
            finally:
                threads.shutdown(wait=False, cancel_futures=True)

    def grades(self, overrides: Overrides) -> list[Grade]:
        records = ((student, load_record(self._record_path(student))) for student in self.students)
        return [
            Grade(student, record, self.worth, self.settings, overrides.get(student.label, {}))
            for student, record in records
            if record and record.findings.keys() == {*self.exercises, *self.matches}
        ]

    def write_pages(
        self, grades: Sequence[Grade], seed: int, progress: Callable[[int], None]
    ) -> None:
        feedback = Feedback(self.exercises, seed)
        for done, grade in enumerate(grades, start=1):
            self._write(f"feedback/{grade.student.slug}.html", feedback.page(grade))
            progress(done)
        self._write("overview.html", overview_page(grades))

    def write_gradescope(self, grades: Sequence[Grade]) -> None:
        for grade in grades:
            folder = f"gradescope/{grade.student.slug}/" if len(self.students) > 1 else ""
            self._write(f"{folder}results.json", json.dumps(gradescope_results(grade), indent=1))

    def export_answers(self) -> None:
        """A file for each student, without the comments and docstrings that all were given."""
        for student in self.students:
            submission = student.submission()
            sources = [
                notebook.program(names, self.exercises.keys() - names).bare_source
                for notebook in submission.notebooks
                if (names := [n for n in self.exercises if submission.notebook_with(n) is notebook])
            ]
            self._write(f"answers/{student.slug}.py", "\n".join(sources) + "\n")

    def _mark(
        self, student: Student, examiner: Examiner, executor: Executor | None, again: bool
    ) -> None:
        record, path = (
            Record(examiner.basis(student, [*self.exercises, *self.matches])),
            self._record_path(student),
        )
        if not again and (earlier := load_record(path)) and earlier.basis == record.basis:
            return
        try:
            examiner.examine(student, [*self.exercises.values()], record)
            if executor and student.submission().notebooks:
                team = examiner.team(student, record)
                record.findings |= capstone.play_capstone(
                    team, self.settings, examiner.seed, examiner.confined, executor
                )
        except (RecursionError, MemoryError):
            record.notes.append("its code is too deeply nested, or too big, to be read")
        for column in (*self.exercises, *self.matches):
            record.findings.setdefault(column, Finding(None, "It could not be graded."))
        record.save(path)

    def _labs_handed_in(self) -> set[int]:
        notebooks = [names for student in self.students for names in student.defined_names()]
        labs = {lab for names in notebooks for lab in labs_among(names)}
        for number, lab in self.settings.labs.items():  # A private lab has names of its own.
            if number > CAPSTONE and any(
                one.name in names for one in lab.exercises for names in notebooks
            ):
                labs.add(number)
        return labs or {1}

    def _record_path(self, student: Student) -> Path:
        return self.out / "records" / f"{student.slug}.json"

    def _write(self, name: str, text: str) -> None:
        (self.out / name).parent.mkdir(parents=True, exist_ok=True)
        (self.out / name).write_text(text, encoding="utf-8", errors="replace")
