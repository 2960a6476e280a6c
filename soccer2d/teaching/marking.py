"""Judges an answer. `check` and `grade` both come here."""

import dataclasses
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from soccer2d.answers.plain import from_plain
from soccer2d.answers.reader import Notebook
from soccer2d.answers.worker import Worker, WorkerError
from soccer2d.model.geometry import Mover
from soccer2d.teaching.exercise import Case, Exercise, agrees
from soccer2d.teaching.submission import Submission
from soccer2d.teaching.trial import Trial

TIME_LIMIT = 10.0  # Seconds for all the cases of one exercise.


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_STARTED = "not started"


@dataclass(frozen=True)
class Verdict:
    status: Status
    report: str  # For the student: the call that failed, both answers and the likely mistake.
    reason: str = ""  # For a table, in a few words.


class Marker:
    """Runs answers in another process, and starts a new one whenever an answer has ruined it."""

    def __init__(self, confined: bool, seconds: float = TIME_LIMIT) -> None:
        self.confined = confined
        self.seconds = seconds
        self._worker: Worker | None = None

    def mark(self, exercise: Exercise, submission: Submission, seed: int) -> Verdict:
        """The taught versions stand in for the exercises that it uses: one mistake costs once."""
        name, notebook = exercise.name, submission.notebook_with(exercise.name)
        if notebook is None:
            if problem := submission.syntax_error(name):
                return _failed(f"`{name}` has {problem}", "syntax error")
            return _not_started(name)
        given = {helper.__name__: helper for helper in exercise.uses}
        verdict = self._try(exercise, notebook, given, seed)
        if given and verdict.reason.startswith(
            "raised"
        ):  # Its own helper may take other arguments.
            on_its_own = self._try(exercise, notebook, {}, seed)
            verdict = on_its_own if on_its_own.status is Status.PASSED else verdict
        if problem := notebook.syntax_error(name):
            note = f"That is about an earlier version. The latest has {problem}"
            verdict = dataclasses.replace(verdict, report=f"{verdict.report}\n{note}")
        return verdict

    def _try(
        self, exercise: Exercise, notebook: Notebook, given: dict[str, Any], seed: int
    ) -> Verdict:
        name, cases = exercise.name, exercise.cases(np.random.default_rng(seed))
        if self._worker is None or not self._worker.alive:
            self.close()
            self._worker = Worker(Trial, self.confined, quiet=True)
        try:
            request = (notebook.program([name], given), given, name, cases)
            return _judge(exercise, cases, self._worker.call("run", *request, seconds=self.seconds))
        except WorkerError as error:
            return _failed(f"`{name}` {error}.", str(error))
        except (LookupError, TypeError, ValueError, OverflowError):
            self.close()
            return _failed(f"`{name}` interfered with its checker.", "interfered with the checker")

    def close(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None


def _judge(exercise: Exercise, cases: list[Case], outcomes: list[dict[str, Any]]) -> Verdict:
    values = [from_plain(outcome["value"]) for outcome in outcomes if "value" in outcome]
    for i, case in enumerate(cases):
        outcome, expected = outcomes[i], exercise.taught(*case)
        if "unfinished" in outcome:
            advice = "still reaches `raise NotImplementedError`. Delete that line."
            return _failed(f"`{exercise.name}` {advice}", "raises NotImplementedError")
        if "value" in outcome and agrees(expected, values[i]):
            continue
        lines = [
            f"`{exercise.name}` is not right yet.",
            f"  The call:  {exercise.name}({', '.join(map(show, case))})",
            f"  Expected:  {show(expected)}",
        ]
        if "value" in outcome:
            lines.append(f"  Yours:     {show(values[i])}")
            if hint := _hint(exercise, cases, values, i):
                lines.append(f"  Hint:      {hint}")
        else:
            lines.append(f"  It raised: {outcome['error']}")
        if outcome["printed"]:
            lines.append(f"  It printed:\n{outcome['printed'].rstrip()}")
        return _failed(
            "\n".join(lines), "wrong result" if "value" in outcome else f"raised {outcome['error']}"
        )
    return Verdict(Status.PASSED, f"`{exercise.name}` is right in all {len(cases)} cases.")


def _hint(exercise: Exercise, cases: list[Case], values: list[Any], failed: int) -> str | None:
    """That of the known mistake which explains this failure, and the most other results too."""
    got, expected = values[failed], exercise.taught(*cases[failed])
    if got is None:
        return "Your function returned nothing. Is a `return` missing?"
    if dataclasses.is_dataclass(expected) and type(got).__module__ != type(expected).__module__:
        return f"Return one command, such as `{show(expected)}`: he can do one thing a cycle."
    best, most = None, len(values) / 3  # Fewer matches than this could be chance.
    for wrong, hint in exercise.mistakes:
        hits = [agrees(wrong(*case), value) for case, value in zip(cases, values, strict=False)]
        if hits[failed] and sum(hits) > most:
            best, most = hint, sum(hits)
    return best


def show(value: Any) -> str:
    """A value as the student would type it, with short numbers and without default fields."""
    if isinstance(value, float):
        return f"{round(value, 2) + 0.0:g}"
    if isinstance(value, tuple | list):
        items = ", ".join(map(show, value))
        return f"{type(value).__name__}({items})" if hasattr(value, "_fields") else f"({items})"
    if dataclasses.is_dataclass(value) and hasattr(value, "__slots__"):
        named = isinstance(value, Mover)  # A command is short, and is written without names.
        shown = (
            f"{field.name}=" * named + show(getattr(value, field.name))
            for field in dataclasses.fields(value)
            if field.name in ("x", "y", "body") or getattr(value, field.name) != field.default
        )
        return f"{type(value).__name__}({', '.join(shown)})"
    return repr(value)


def _failed(report: str, reason: str) -> Verdict:
    return Verdict(Status.FAILED, report, reason)


def _not_started(name: str) -> Verdict:
    advice = "Put your code in place of `raise NotImplementedError`, and run that cell."
    return Verdict(Status.NOT_STARTED, f"`{name}` is not started. {advice}", "not started")
