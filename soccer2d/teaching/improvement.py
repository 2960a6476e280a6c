"""The capstone's function `improve`, from a playbook to a better one: its rules, and its check."""

import dataclasses
import functools
import itertools
import re
from collections.abc import Callable
from typing import Any

from soccer2d.answers.bans import Decoy, Fence, ReadyMadeError
from soccer2d.answers.faults import is_quit
from soccer2d.answers.importer import Inert
from soccer2d.answers.program import Program, describe
from soccer2d.answers.reader import Notebook
from soccer2d.answers.versions import Version, versions
from soccer2d.answers.worker import WorkerError
from soccer2d.teaching.assembly import assemble
from soccer2d.teaching.course import EXERCISES
from soccer2d.teaching.marking import MOST_RUINOUS, Status, Verdict
from soccer2d.teaching.runner import NONSENSE, Runner
from soccer2d.teaching.steps import IN_TEAM
from soccer2d.teaching.submission import Submission, is_namesake
from soccer2d.team.playbook import Playbook
from soccer2d.team.warm_up import warm_up

IMPROVE = "improve"
READY_MADE = (  # In a marked match it may use nothing from these: they hold whole teams.
    *(f"soccer2d.team.{name}" for name in ("basics", "named", "papers", "practice")),
    *(f"soccer2d.team.{name}" for name in ("reference", "veteran")),
    *(f"soccer2d.{name}" for name in ("cli", "grading", "learn", "match", "teaching")),
)
COMPILE_LIMIT = 300.0  # Seconds, on a slow machine.
BY_NAME = re.compile(r"import_module|__import__|\bmodules\b|\bgetattr\b|\bexec\b|\beval\b")


def check_improve(runner: Runner, submission: Submission, marked: bool = True) -> Verdict:
    """Return the verdict on the latest `improve` that works. Its reason follows "since".

    In a match that is not `marked`, it may use whatever it likes.
    """
    tried: list[Verdict] = []
    for notebook in submission.notebooks_with(IMPROVE):
        for version in versions(notebook, IMPROVE, _given(notebook), runner.rehearse, True):
            if verdict := _try(runner, version, marked):
                tried.append(verdict)
                if verdict.share:
                    return verdict
            is_ruined = sum(one.ruinous for one in tried) >= MOST_RUINOUS
            if is_ruined or (verdict and (verdict.status is Status.PASSED or notebook.is_live)):
                break  # One that changes nothing counts only if no other notebook has more.
    untouched = (one for one in tried if one.status is Status.PASSED)
    missing = Verdict(Status.NOT_STARTED, f"`{IMPROVE}` is not started.", "not started")
    if problem := submission.syntax_error(IMPROVE):
        missing = _passed_over(f"it has {problem}", None)
    return next(untouched, tried[0] if tried else missing)


def improve_to_play(runner: Runner, submission: Submission) -> Version | None:
    """Return the `improve` for a match that gives no marks, without a test if there is only one."""
    books = submission.notebooks_with(IMPROVE)
    every = (v for b in books for v in versions(b, IMPROVE, _given(b), runner.rehearse, True))
    if len(first := [*itertools.islice(every, 2)]) == 1 and books[0].is_plain(IMPROVE):
        return first[0]
    return check_improve(runner, submission, marked=False).version


def improved(book: Playbook, improve: Any, fence: Fence | None) -> tuple[Playbook, str | None]:
    """Return the better playbook; or the same one, and why."""
    try:
        better = improve(book)
        parts = vars(better).values() if isinstance(better, Playbook) else [better]
        for decoy in (part for part in parts if isinstance(part, Decoy)):
            decoy()
    except (Exception, SystemExit) as error:
        if is_quit(error):
            raise
        return book, _ready_made(fence) or f"it raised {describe(error)}"
    if any(isinstance(part, Inert) for part in parts):
        return book, "it uses the course's own code, which is only for notebooks"
    if not isinstance(better, Playbook):
        return book, "it does not return a Playbook"
    if trouble := _ready_made(fence):
        return book, trouble
    return _kept_honest(book, better) if fence else better, None


def _kept_honest(before: Playbook, after: Playbook) -> Playbook:
    """If a new slot reaches for something ready-made in play, the old slot answers instead."""
    changed: dict[str, Any] = {
        name: functools.partial(_own_work, slot, getattr(before, name))
        for name, slot in vars(after).items()
        if callable(slot) and slot is not getattr(before, name)
    }
    return dataclasses.replace(after, **changed)


def _own_work(new: Callable[..., Any], old: Any, /, *given: Any, **named: Any) -> Any:
    try:
        return new(*given, **named)
    except ReadyMadeError:
        return old and old(*given, **named)


def _ready_made(fence: Fence | None) -> str | None:
    return f"it uses the ready-made {fence.taken[0]}" if fence and fence.taken else None


def _given(notebook: Notebook) -> set[str]:
    """The exercises that `improve` gets from the team, and not from its own notebook."""
    return {
        name
        for name in EXERCISES
        if not notebook.has_answer(name) or (name in IN_TEAM and not is_namesake(notebook, name))
    }


def _try(runner: Runner, version: Version, marked: bool) -> Verdict | None:
    """None if it is no function."""
    worker, program = runner.fresh_worker(), version.program
    with_slots = marked and _may_reach_ready_made(program)
    try:
        worker.call("apply", _get_ready, with_slots, seconds=COMPILE_LIMIT)
        reply = worker.call("apply", _call, program, marked, with_slots, seconds=runner.seconds)
        if reply is None:
            return None
        trouble, changes_something = reply
    except WorkerError as error:
        verdict = _passed_over(f"it {error}", version)
        return dataclasses.replace(verdict, report=verdict.report + error.where, ruinous=True)
    except NONSENSE:
        return _passed_over("it interfered with its checker", version)
    finally:
        runner.discard_worker()
    if trouble:
        return _passed_over(str(trouble)[:600], version)
    report = f"`{IMPROVE}` returns a playbook ({version.cell})."
    return Verdict(Status.PASSED, report, share=float(bool(changes_something)), version=version)


def _may_reach_ready_made(program: Program) -> bool:
    """Only then is it worth the wait to compile the team, and to call its slots."""
    doors = ("soccer2d", "soccer2d.team")
    imports = (name.startswith(READY_MADE) or name in doors for name in program.borrowed())
    return any(imports) or bool(BY_NAME.search(program.source))


def _passed_over(reason: str, version: Version | None) -> Verdict:
    place = f" ({version.cell})" if version else ""
    report = f"`{IMPROVE}`{place} will be passed over, since {reason}."
    return Verdict(Status.FAILED, report, reason, version=version)


def _get_ready(with_slots: bool) -> None:
    """In the worker. Loading and compiling must not count against the student's time."""
    if with_slots:
        warm_up(assemble(IN_TEAM))


def _call(program: Program, marked: bool, with_slots: bool) -> tuple[str | None, bool] | None:
    """In the worker: what is wrong, and whether the playbook has changed."""
    book, fence = assemble(IN_TEAM), Fence(READY_MADE) if marked else None
    program.unpack(overwrite=True)
    taught = {name: exercise.taught for name, exercise in EXERCISES.items()}
    scope, errors = program.run(taught, fence.builtins if fence else None)
    if not callable(scope.get(IMPROVE)):
        failed = errors and IMPROVE not in scope
        return (f"it cannot be defined: {errors[0]}", False) if failed else None
    better, trouble = improved(book, scope[IMPROVE], fence)
    if with_slots and not trouble:
        warm_up(better)
    is_changed = any(
        part is not getattr(book, name) for name, part in vars(better).items() if name != "name"
    )
    return trouble or _ready_made(fence), is_changed
