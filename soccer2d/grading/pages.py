"""A feedback page for each student, an overview of the class, and Gradescope's results."""

import base64
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from soccer2d.answers.plain import from_plain
from soccer2d.grading.grades import Grade, tidy
from soccer2d.grading.records import Finding
from soccer2d.teaching.exercise import Exercise
from soccer2d.teaching.marking import cases_of, model_for
from soccer2d.teaching.showing import shaped_like
from soccer2d.viz.page import web_page

COMMONEST = 3


class Feedback:
    def __init__(self, exercises: Mapping[str, Exercise], seed: int) -> None:
        self._exercises, self._seed = exercises, seed
        self._pictures: dict[str, str] = {}  # A class makes the same mistakes over and over.

    def page(self, grade: Grade) -> str:
        """It holds nothing about other students, and no flag."""
        title = f"Feedback for {grade.student.label}"
        body = f"<h1>{escape(title)}</h1><p><b>{_points(grade.score, grade.max_score)}</b></p>"
        body += "".join(f"<p>{escape(note)}</p>" for note in _general_notes(grade))
        for column, worth in grade.worth.items():
            body += f"<h2>{escape(column)}: {_points(grade.points(column), worth)}</h2>"
            body += f"<pre>{escape(text)}</pre>" if (text := _report(grade, column)) else ""
            if (finding := grade.record.findings.get(column)) and finding.case is not None:
                body += self._picture(self._exercises[column], finding.case, finding.got)
        return web_page(title, body)

    def _picture(self, exercise: Exercise, index: int, got: Any) -> str:
        from soccer2d.teaching.failure_picture import draw_failure  # Matplotlib is slow to load.
        from soccer2d.viz.pitch import png

        key = repr((exercise.name, index, got))
        if key not in self._pictures:
            cases, image = cases_of(exercise, self._seed), ""
            result = shaped_like(model_for(exercise, cases, index), from_plain(got))
            if figure := draw_failure(exercise, cases[index], result):
                data = base64.b64encode(png(figure)).decode()
                image = f'<img alt="The case that failed" src="data:image/png;base64,{data}">'
            self._pictures[key] = image
        return self._pictures[key]


def overview_page(grades: Sequence[Grade]) -> str:
    scores = [grade.score for grade in grades if grade.score is not None]
    body = f"<h1>The class</h1><p>{len(scores)} of {len(grades)} students are graded."
    if scores:
        middle = f"the median {statistics.median(scores):g}, of {grades[0].max_score:g}"
        body += f" The mean is {statistics.fmean(scores):.1f} and {middle}."
    rows = sorted(
        _exercise_row(grades, c) for c in grades[0].worth if c not in grades[0].settings.written
    )
    body += "</p><h2>Exercises, the hardest first</h2>"
    body += _table(("Exercise", "Right", "The commonest mistakes"), (row[1:] for row in rows))
    body += "<h2>Students, first those who need a look</h2>"
    ordered = sorted(grades, key=lambda grade: (grade.score is not None, not grade.flags))
    return web_page(
        "The class",
        body + _table(("Student", "Score", "Status", "Flags"), map(_student_row, ordered)),
    )


def gradescope_results(grade: Grade) -> dict[str, Any]:
    """Gradescope has no blank: what could not be graded gets 0, and says so."""
    tests = [
        {
            "name": column,
            "score": grade.points(column) or 0,
            "max_score": worth,
            "status": "passed" if (grade.points(column) or 0) >= worth else "failed",
            "output": _report(grade, column),
            "output_format": "text",
        }
        for column, worth in grade.worth.items()
        if column not in grade.settings.written  # Those it has its own pages for.
    ]
    score = (
        sum(grade.points(str(test["name"])) or 0 for test in tests)
        if grade.score is None
        else grade.score
    )
    return {"score": score, "output": grade.status, "output_format": "text", "tests": tests}


def _general_notes(grade: Grade) -> list[str]:
    notes, penalty = (
        [note[:1].upper() + note[1:] + "." for note in grade.record.notes],
        grade.settings.late_penalty,
    )
    if grade.late:
        notes.append("Handed in late" + (f", which costs {penalty:.0%}." if penalty else "."))
    if grade.adjustment:
        notes.append(f"Adjusted by {grade.adjustment:+g}.")
    return notes + [one.comment for item, one in grade.overrides.items() if item not in grade.worth]


def _report(grade: Grade, column: str) -> str:
    finding, override = grade.record.findings.get(column), grade.overrides.get(column)
    parts = [finding.report] if finding else []
    parts += [f"From your instructor: {override.comment or 'marked by hand'}"] if override else []
    return "\n".join(parts)


def _exercise_row(grades: Sequence[Grade], column: str) -> tuple[float, str, str, str]:
    found: list[Finding] = [
        g.record.findings[column] for g in grades if column in g.record.findings
    ]
    graded = [finding for finding in found if finding.share is not None]
    right = sum(finding.share == 1 for finding in graded)
    mistakes = Counter(f.hint or f.reason.partition(":")[0] for f in graded if f.share != 1)
    listed = "<br>".join(f"{n} × {escape(what)}" for what, n in mistakes.most_common(COMMONEST))
    return right / max(1, len(graded)), escape(column), f"{right} of {len(graded)}", listed


def _student_row(grade: Grade) -> tuple[str, ...]:
    link = f'<a href="feedback/{grade.student.slug}.html">{escape(grade.student.label)}</a>'
    score = "" if grade.score is None else str(tidy(grade.score))
    return link, score, escape(grade.status), escape("; ".join(grade.flags))


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{title}</th>" for title in titles)
    lines = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>\n" for row in rows)
    return f'<table class="words"><tr>{head}</tr>{lines}</table>'


def _points(points: float | None, most: float) -> str:
    return "not graded" if points is None else f"{points:g} of {most:g}"
