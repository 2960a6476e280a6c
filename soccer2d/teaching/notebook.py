"""What a lab calls: `check` an answer, get `my_team`, and see it before and after.

They read the cells that have been run in this kernel, exactly as `grade` reads a saved file.
"""

import atexit
import functools
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

import soccer2d
from soccer2d import Soccer2dError
from soccer2d.answers.cells import find_files
from soccer2d.answers.kernel import Kernel
from soccer2d.answers.own_files import OwnFiles
from soccer2d.answers.reader import Notebook
from soccer2d.answers.versions import Version
from soccer2d.learn.gain import Gain
from soccer2d.match.comparison.report import Comparison
from soccer2d.match.comparison.sequential import USUAL_BUDGET
from soccer2d.match.result import Result
from soccer2d.match.versions import digest, freeze, library_version
from soccer2d.model.team import Team
from soccer2d.teaching.absence import explain_absence, not_run_yet, saved_beside, saved_but_not_run
from soccer2d.teaching.course import CAPSTONE, EXERCISES, LAB_OF
from soccer2d.teaching.failure_picture import draw_failure
from soccer2d.teaching.improvement import IMPROVE, check_improve
from soccer2d.teaching.marking import SIGNS, Marker, Status, Verdict
from soccer2d.teaching.medals.in_notebook import check_mission
from soccer2d.teaching.mission import Mission
from soccer2d.teaching.missions import MISSION_OF, MISSIONS
from soccer2d.teaching.steps import IN_TEAM
from soccer2d.teaching.student_team import (
    Answers,
    answers_of,
    in_team,
    missions_to_play,
    taught_team,
)
from soccer2d.teaching.submission import Submission, labs_in
from soccer2d.team.learned import Learned
from soccer2d.team.tracing import Traced
from soccer2d.viz.pitch import picture
from soccer2d.viz.progress import progress_line

USUAL_TRIALS = 30  # Starts, for each of the two teams.
SHOWN_OF = 5  # Starts, from which the one for the replays is usually chosen.
EXPERIMENTS = Path("experiments")  # Beside the capstone's notebook.

_kernel = Kernel(shell, {*EXERCISES, *MISSION_OF, IMPROVE}) if (shell := get_ipython()) else None
_verdicts: dict[tuple[str, str], Verdict] = {}  # By the exercise's name and the answer's source.
_marker = Marker.for_own_folder()
atexit.register(_marker.close)


def check(answer: Callable[..., Any] | str) -> None:
    """Try an answer on many cases, and say what is wrong with the first that fails.

    For a mission, play its drill, and show the medal, the score and the worst attempts.
    """
    name = _name_of(answer)
    if name in MISSION_OF:
        check_mission(MISSION_OF[name], Submission([_this_notebook()]), _marker)
        return
    verdict = _mark(name)
    print(SIGNS[verdict.status], explain_absence(verdict, [name], _this_notebook()))
    if verdict.failure and (figure := draw_failure(EXERCISES[name], *verdict.failure)):
        display(picture(figure))


def is_solved(answer: Callable[..., Any]) -> bool:
    """For a cell that needs a right answer. If this one is not, it says so."""
    name = _name_of(answer)
    if name in MISSION_OF:  # It has no right result, so it is enough that it is written.
        this = _this_notebook()
        if lacking := [one for one in MISSION_OF[name].functions if not this.has_answer(one)]:
            notes = "\n".join(not_run_yet(saved_but_not_run(lacking)))
            print(notes or f"Run this cell again once you have written `{lacking[0]}`.")
        return not lacking
    right = _mark(name).status is Status.PASSED
    if not right:
        print(f"Run this cell again once `{name}` passes its check.")
    return right


def my_team(lab: int | None = None, learned: Learned | None = None) -> Team:
    """The team after that lab (by default this one), with your answers as they are now.

    Earlier labs come from the notebooks saved beside this one, or else are lent.
    In the capstone it is the team that `soccer2d match .` plays.
    """
    lab = _lab_of(_this_notebook()) if lab is None else lab
    with progress_line("Reading your answers"):
        if lab >= CAPSTONE:
            return _with(answers_of(_submission(lab), Path.cwd(), None, _marker), learned).squad()
        answers = _answers(lab)
    if labs := sorted({LAB_OF[name] for name in answers.lent}):
        print(
            f"For {len(answers.lent)} exercises of lab {', '.join(map(str, labs))} no right answer"
            " is saved in this folder, so the taught versions play."
        )
    for note in answers.untrained():
        print(note)
    return _with(answers, learned).squad()


def naive_team() -> Team:
    """The team as it is before you have written anything."""
    return Answers("naive").squad()


def opening_replay(lab: int) -> Result:
    """The team as it is before that lab, in a start of the lab's drill that shows its fault."""
    with progress_line("Choosing a start"):
        return _mission(lab).task.play(Traced(taught_team(lab - 1)), example_start(lab)).result


def before_and_after(
    lab: int, team: Team | None = None, trials: int | None = None
) -> Result | Comparison | None:
    """Play the lab's drill without and with your work on it, and replay the opening's start.

    Both teams play the earlier labs as they were taught, so any change comes from this lab.
    In the capstone, play your team against itself without `improve`, in at most `trials` matches.
    """
    if lab == CAPSTONE:
        return _test_improve(team, trials or USUAL_BUDGET)
    own = [*(name for name in IN_TEAM if LAB_OF[name] == lab), *_mission(lab).functions]
    if team is None and not any(map(_this_notebook().has_answer, own)):
        notes = "\n".join(not_run_yet(saved_but_not_run(own)))
        print(notes or "There is nothing to compare yet. Run this cell again after the exercises.")
        return None
    (measure, sign, play), usual = MISSIONS[lab].task, min(USUAL_TRIALS, MISSIONS[lab].starts)
    teams, seeds = (taught_team(lab - 1), team or _lab_alone(lab)), range(max(2, trials or usual))
    with progress_line("Playing") as line:
        # Yours plays first, so that a fault in it shows at once.
        after = [float(play(teams[1], n).value) for n in line.each("Your team: start", seeds)]
        before = [float(play(teams[0], n).value) for n in line.each("The old team: start", seeds)]
        line.begin("Choosing a start for the replay")
        result = play(Traced(teams[1]), example_start(lab)).result
    print(Gain(measure, sign, before, after))
    print("The replay shows one start, as an example. The numbers are from all of them.")
    return result


def _lab_alone(lab: int) -> Team:
    """With the earlier missions, a lab that adds nothing would seem to bring their whole gain."""
    with progress_line("Reading your answers"):
        whole = _answers(lab)
    answers = whole.of_lab(lab)
    if len(answers.missions) < len(whole.missions):
        print("Both teams play without your earlier missions, so any change comes from this lab.")
    for note in answers.untrained():
        print(note)
    return answers.squad()


def _test_improve(team: Team | None, budget: int) -> Comparison | None:
    """Each pair of teams gets a folder of its own, so no two versions are ever pooled."""
    submission = _submission(CAPSTONE)
    with progress_line(f"Trying `{IMPROVE}`"):
        verdict = check_improve(_marker, submission, marked=False)
    if team is None and not verdict.share:
        untouched = f"`{IMPROVE}` changes nothing yet, so there is nothing to compare."
        print(verdict.report if verdict.status is Status.FAILED else untouched)
        return None
    with progress_line("Reading your answers"):
        answers = answers_of(submission, Path.cwd(), None, _marker)
    without = [version for version in answers.versions if version.name != IMPROVE]
    new = team or replace(answers, team_name="after").squad()
    old = replace(answers, team_name="before", versions=without).squad()
    version = digest(freeze(new)[1], freeze(old)[1], library_version(), budget)
    comparison: Comparison = soccer2d.compare(
        new, old, budget=budget, out=EXPERIMENTS / version[:8]
    )
    return comparison


@functools.cache
def example_start(lab: int) -> int:
    """Return the start, of the first few, at which the lab's steps gain most.

    If they gain nothing in any of those, it is the first later start at which they do.
    """
    (_, sign, play), teams = MISSIONS[lab].task, (taught_team(lab - 1), taught_team(lab))
    gains: list[float] = []
    for seed in range(USUAL_TRIALS):
        before, after = (float(play(team, seed).value) for team in teams)
        gains.append(sign * (after - before))
        if len(gains) >= SHOWN_OF and max(gains) > 0:
            break
    return gains.index(max(gains))


def _answers(lab: int) -> Answers:
    """A wrong answer of this lab plays as it is, unless it would hang or kill the kernel."""
    read_saved = functools.cache(saved_beside)
    submission, chosen, unwritten = _submission(lab, read_saved), list[Version | None](), []
    this = Submission(submission.notebooks[:1])
    for name in in_team(lab):
        is_own = LAB_OF[name] == lab
        # What has been run here goes before a saved copy, even if only the copy passes.
        verdict = _verdict(name, this if is_own and this.notebooks_with(name) else submission)
        if verdict.status is Status.PASSED:
            chosen.append(verdict.version)
        elif is_own and verdict.status is Status.NOT_STARTED and not this.notebooks_with(name):
            unwritten.append(name)
        elif is_own and verdict.version and not verdict.ruinous:
            print(f"`{name}` does not pass its check, and plays as it is.")
            chosen.append(verdict.version)
        elif is_own:
            why = explain_absence(verdict, [name], this.notebooks[0])
            print(f"{why}\nSo the team plays `{name}` the naive way.")
    chosen += missions_to_play(submission, Path.cwd(), lab, _marker)
    mission = MISSIONS[lab].functions if lab in MISSIONS else ()
    lacking = [name for name in mission if not submission.notebooks_with(name)]
    _say_what_is_missing(unwritten, saved_but_not_run([*unwritten, *lacking], read_saved))
    return Answers.of(chosen, "my_team", lab).with_files_in(Path.cwd(), lab)


def _say_what_is_missing(exercises: list[str], saved: Collection[str]) -> None:
    """A mission comes at the end of its lab, so it is missed only once it has been saved."""
    if unwritten := [name for name in exercises if name not in saved]:
        print(f"Not written yet, so played the naive way: {', '.join(unwritten)}.")
    if saved:
        names = ", ".join(saved)
        print(f"Saved, but not run since the kernel started, so the team plays without: {names}.")


def _lab_of(notebook: Notebook) -> int:
    """After a restart, a single cell of the lab may have been run."""
    labs = LAB_OF | {name: mission.lab for name, mission in MISSION_OF.items()}
    begun = (lab for name, lab in labs.items() if notebook.defines(name))
    return max(labs_in(notebook) or begun, default=1)


def _mark(name: str) -> Verdict:
    with progress_line(f"Checking `{name}`"):
        return _marker.mark(EXERCISES[name], Submission([_this_notebook()]))


def _submission(lab: int, read_saved: Callable[[], Submission] = saved_beside) -> Submission:
    """Return this notebook as it has been run, and the saved notebooks of the other labs."""
    this = _this_notebook()
    if lab >= CAPSTONE:  # Only the capstone looks as far as `match` does.
        saved, has_own = Submission.read(Path.cwd()).notebooks, this.defines(IMPROVE)
        return Submission([this, *(b for b in saved if labs_in(b) or not has_own)])
    saved = read_saved().notebooks if lab > 1 else []
    labs = [(book, max(labs_in(book))) for book in saved if labs_in(book)]
    return Submission([this, *(b for b, n in labs if n <= lab and n not in labs_in(this))])


def _with(answers: Answers, learned: Learned | None) -> Answers:
    if learned is None:
        return answers
    return replace(answers, learned=replace(learned, trained=answers.learned.trained))


def _mission(lab: int) -> Mission:
    if lab not in MISSIONS:
        raise Soccer2dError(f"Only labs 1 to {max(MISSIONS)} have a drill, and {lab!r} is none.")
    return MISSIONS[lab]


def _verdict(name: str, submission: Submission) -> Verdict:
    """It is remembered if the answer's text is all that it rests on."""
    books = submission.notebooks_with(name)
    key = name, books[0].program([name]).source if books else ""
    if key in _verdicts:
        return _verdicts[key]
    verdict = _marker.mark(EXERCISES[name], submission)
    is_sure = verdict.status is Status.PASSED or verdict.ruinous  # Hanging again would be slow.
    is_latest = verdict.version and verdict.version.age == 0 and len(books) == 1
    if is_sure and is_latest and books[0].is_complete(books[0].needed([name])):
        _verdicts[key] = verdict
    return verdict


def _name_of(answer: Any) -> str:
    """A lambda, or a function that a decorator has wrapped, does not carry its exercise's name."""
    shell = get_ipython()
    scope = shell.user_ns if shell and callable(answer) else {}
    names = [*EXERCISES, *MISSION_OF]
    bound = [name for name in names if name in scope and scope[name] is answer]
    name = getattr(answer, "__name__", answer)
    if bound and name not in bound:
        return bound[0]
    if not isinstance(name, str) or name not in names:
        raise Soccer2dError(
            "Give `check` an exercise's function, without calling it: check(run_to)."
        )
    return name


def _this_notebook() -> Notebook:
    if _kernel is None:
        raise Soccer2dError("`check` and `my_team` read a notebook's cells, so call them in one.")
    return _kernel.notebook(OwnFiles(lambda: find_files(Path.cwd())))
