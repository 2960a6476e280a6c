"""The team that plays with a student's answers."""

import contextlib
import copy
import functools
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from soccer2d import Soccer2dError
from soccer2d.answers.bans import Decoy, Fence
from soccer2d.answers.conform import in_place_of
from soccer2d.answers.faults import is_quit
from soccer2d.answers.fork_server import ForkServer
from soccer2d.answers.guard import guard
from soccer2d.answers.program import sparing_files
from soccer2d.answers.versions import Version
from soccer2d.model.team import Team
from soccer2d.tactics.formation_files.files import read_formation
from soccer2d.tactics.formations.formation import Formation
from soccer2d.teaching.assembly import assemble
from soccer2d.teaching.colab import no_notebook
from soccer2d.teaching.course import CAPSTONE, EXERCISES, LAB_OF, LABS
from soccer2d.teaching.improvement import IMPROVE, READY_MADE, improve_to_play, improved
from soccer2d.teaching.marking import Marker, Status
from soccer2d.teaching.medals.bans import MissionFence
from soccer2d.teaching.medals.faults import FAULTS, explain, written_by
from soccer2d.teaching.medals.judging import unwritten, version_to_play
from soccer2d.teaching.medals.slots import Troubles, guarded, own_slots, tagged
from soccer2d.teaching.mission import Work
from soccer2d.teaching.missions import MISSION_OF, MISSIONS
from soccer2d.teaching.steps import IN_TEAM
from soccer2d.teaching.submission import Submission
from soccer2d.teaching.team_process import MarkedTeam, WarmService
from soccer2d.team.learned import Learned, read_learned
from soccer2d.team.named import server_name
from soccer2d.team.playbook import Playbook
from soccer2d.team.rebind import rebind
from soccer2d.team.remote import RemoteTeam
from soccer2d.team.squad import Squad
from soccer2d.team.tracing import credited

WEIGHTS_FILE, FORMATION_FILE = "weights.json", "formation.conf"
FORMATION_LAB = 7  # The student draws the formation in this lab.
TUNING_LAB = 18  # From this lab on, a team plays with what `tune`, `fit` and `duel` have found.

Scope = dict[str, Any]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answers:
    """A student's code, as it is sent to the process that plays with it."""

    team_name: str
    versions: Sequence[Version] = ()  # One for each exercise that it plays with, and `improve`.
    lent: Sequence[str] = ()  # The exercises for which the taught version stands in.
    learned: Learned = field(default_factory=Learned)
    formation: Formation | None = None
    is_marked: bool = False  # Then its code may use nothing that is ready-made.
    missions: Sequence[Version] = ()  # One for each mission that it plays with.

    @classmethod
    def of(cls, versions: Iterable[Version | None], team_name: str, upto: int) -> "Answers":
        """Return the team after that lab. It is lent what is missing from the labs before it."""
        chosen = [version for version in versions if version]
        own = cls(team_name, [version for version in chosen if version.name not in MISSION_OF])
        lent = [name for name in in_team(upto - 1) if name not in own.written]
        return replace(own, lent=lent, missions=[one for one in chosen if one.name in MISSION_OF])

    def of_lab(self, lab: int) -> "Answers":
        """Return the taught team from before that lab, with only that lab's work added."""
        steps = (one for one in self.versions if LAB_OF[one.name] == lab)
        missions = (one for one in self.missions if MISSION_OF[one.name].lab == lab)
        team = Answers.of([*steps, *missions], self.team_name, lab)
        formation = self.formation if lab == FORMATION_LAB else None
        return replace(team, learned=self.learned, formation=formation)

    @property
    def written(self) -> list[str]:
        """Return the names of the student's functions, other than those of missions."""
        return [version.name for version in self.versions]

    @property
    def source(self) -> str:
        """Return all that decides how the team plays."""
        parts = (self.lent, self.learned, self.formation and self.formation.samples)
        programs = (version.program.source for version in (*self.versions, *self.missions))
        return "\n".join([repr(parts), *programs, *map(repr, self.learned.trained.items())])

    def playbook(self, troubles: Troubles | None = None) -> Playbook:
        """Return the playbook. Each call runs the code afresh, so two of them share no globals.

        With `troubles`, a mission that goes wrong is noted there, and its step slot answers.
        """
        fence = Fence(READY_MADE) if self.is_marked else None
        functions, scopes = self._run_steps(fence)
        swaps = {
            e.taught: functions[n] for n, e in EXERCISES.items() if functions[n] is not e.taught
        }
        loaded = [_Mission(version, self.is_marked) for version in self.missions]
        # An answer may call another: by its name, or by way of the library.
        places = [
            (scope, name)
            for scope in (*scopes, *(one.scope for one in loaded))
            for name, value in scope.items()
            if callable(value) and not isinstance(value, Decoy)
        ]
        book, steps = self._assembled(loaded)
        own = {slot: getattr(book, slot) for slot in own_slots(book)}
        empty: dict[str, Any] = dict.fromkeys(own)  # No copy may be made of the student's slots.
        roots = [replace(book, **empty), steps if troubles else None]
        book, steps, *rebound = rebind(
            [*roots, *(scope[name] for scope, name in places)], swaps, everywhere=False
        )
        for (scope, name), function in zip(places, rebound, strict=True):
            scope[name] = function
        fences = {name: one.fence for one in loaded for name in one.functions if one.fence}
        book = guarded(replace(book, **own), fences, steps, troubles)
        if IMPROVE in functions:
            book, trouble = improved(book, functions[IMPROVE], fence)
            if trouble:
                _warn_once(f"`{IMPROVE}` is passed over, since {trouble}.")
        return replace(book, name=self.team_name)

    @guard()
    def squad(self) -> Team:
        """Return the team, in this process."""
        _warn_once.cache_clear()  # Each new team says what is wrong with it, but not eleven times.
        return Squad(self.playbook)

    def remote_team(
        self,
        confined: bool = False,
        folder: Path | None = None,
        fork_server: ForkServer | None = None,
    ) -> Team:
        """Return the same team in a process of its own, which sees the student's own `folder`."""
        if self.is_marked and self.missions:
            return MarkedTeam(self.team_name, self._squad_with_data, confined)
        service = WarmService if confined else None
        return RemoteTeam(self.team_name, self._squad_with_data, service, folder, fork_server)

    def with_files_in(self, folder: Path, upto: int | None = None) -> "Answers":
        """Return the team with what is saved there, and belongs to it after that lab."""
        weights, formation = folder / WEIGHTS_FILE, folder / FORMATION_FILE
        learned = read_learned(weights) if weights.is_file() else Learned()
        if upto is not None and upto < TUNING_LAB:
            learned = Learned(trained={n: one for n, one in learned.trained.items() if n <= upto})
        drawn = read_formation(formation) if formation.is_file() else None
        return replace(self, learned=learned, formation=drawn)

    def untrained(self) -> list[str]:
        """Return a sentence about each mission whose stored training is missing or out of date."""
        notes = []
        for version in (one for one in self.missions if MISSION_OF[one.name].training):
            lab, name = MISSION_OF[version.name].lab, version.name
            advice = f"Run `check({name})` in lab {lab}."
            if lab not in self.learned.trained:
                notes.append(f"`{name}` does not play: {WEIGHTS_FILE} has no training. {advice}")
            elif self.learned.trained[lab].code != version.program.digest:
                notes.append(f"`{name}` plays with a training from before your changes. {advice}")
        return notes

    def _squad_with_data(self, troubles: Troubles | None = None) -> Team:
        for version in (*self.versions, *self.missions):
            version.program.unpack(overwrite=False)
        return Squad(functools.partial(self.playbook, troubles))

    def _run_steps(self, fence: Fence | None) -> tuple[dict[str, Any], list[Scope]]:
        """Return the function that plays for each exercise, and the globals of the student's."""
        available, scopes = {*self.written, *self.lent}, []
        functions = {
            name: exercise.taught if name in available else exercise.naive or exercise.taught
            for name, exercise in EXERCISES.items()
        }
        for version in self.versions:
            name = version.name
            others = {other: one for other, one in functions.items() if other != name}
            scopes.append(scope := _run(version, others, fence if name == IMPROVE else None))
            if name in scope:
                functions[name] = _fit_for_play(name, scope[name])
            else:
                _warn_once(f"`{name}` cannot be defined, so the team plays without your version.")
        return functions, scopes

    def _assembled(self, loaded: list["_Mission"]) -> tuple[Playbook, Playbook]:
        """Return the playbook with the missions, and the one with only the steps."""
        available, results = {*self.written, *self.lent}, self.learned.trained
        trained = {lab: copy.deepcopy(one.result) for lab, one in results.items()}
        steps = assemble(available, Work({}, self.formation))
        functions: dict[str, Any] = {}
        for one in loaded:
            if one.mission.lab in trained or not one.mission.training:
                functions |= one.functions
        try:  # A function such as `my_formation` is called right here.
            book = assemble(available, Work(functions, self.formation, trained))
        except FAULTS as error:
            if is_quit(error) or not (name := written_by(error)):
                raise
            _warn_once(f"The team plays without `{name}`, which fails:\n{explain(error)}")
            return self._assembled([one for one in loaded if name not in one.functions])
        own: dict[str, Any] = {slot: getattr(book, slot) for slot in own_slots(book)}
        return replace(self.learned.applied_to(book), **own), self.learned.applied_to(steps)


class _Mission:
    """One player's copy of a mission's code. It has no functions if some cannot be defined."""

    def __init__(self, version: Version, is_marked: bool) -> None:
        self.mission = MISSION_OF[version.name]
        self.fence = MissionFence(self.mission.lab) if is_marked else None
        self.scope, names = _run(version, {}, self.fence), self.mission.functions
        self.functions = {}
        if all(callable(self.scope.get(name)) for name in names):
            self.functions = {name: tagged(self.scope[name], name) for name in names}
        else:
            _warn_once(f"`{version.name}` cannot be defined, so the team plays without it.")


def taught_team(upto: int) -> Team:
    """The team after that lab, with the taught version of every exercise."""
    return Answers(f"after_lab_{upto}", lent=in_team(upto)).squad()


def in_team(upto: int) -> list[str]:
    """Return the exercises that the team plays with after that lab."""
    return [name for name in EXERCISES if name in IN_TEAM and LAB_OF[name] <= upto]


def last_lab_started(submission: Submission) -> int:
    """Return the number of the last lab in which anything has been started."""
    labs = LAB_OF | {name: mission.lab for name, mission in MISSION_OF.items()}
    return max((lab for name, lab in labs.items() if submission.notebooks_with(name)), default=1)


def answers_in(folder: Path, upto: int | None = None, marker: Marker | None = None) -> Answers:
    """Return the answers that are saved there, and say which are missing.

    Where there are several versions of one, the marker finds the version that passes.
    """
    with contextlib.closing(Marker.for_own_folder()) as own:
        marker = marker or own
        marker.launch()
        submission = Submission.read(folder)
        if submission.unreadable:
            raise Soccer2dError(f"In {folder}, {submission.unreadable[0]}")
        if not submission.notebooks:
            raise no_notebook(folder)
        return answers_of(submission, folder, upto, marker)


def answers_of(submission: Submission, folder: Path, upto: int | None, marker: Marker) -> Answers:
    """Return the team of those notebooks, with the folder's weights and formation."""
    name = folder.resolve().name
    lab = last_lab_started(submission) if upto is None else upto
    chosen = [marker.version_to_play(EXERCISES[one], submission) for one in in_team(lab)]
    chosen += missions_to_play(submission, folder, lab, marker)
    if upto is None or upto >= CAPSTONE:
        chosen.append(improve_to_play(marker, submission))
    answers = Answers.of(chosen, server_name(name), lab).with_files_in(folder, upto)
    for note in answers.untrained():
        log.warning(note)
    if lab < max(LABS):
        log.warning("%s plays as after lab %d.", name, lab)
    if answers.lent:
        log.warning(
            "%s plays the taught version of %s, which are not written.",
            name,
            ", ".join(answers.lent),
        )
    for exercise in (n for n in EXERCISES if n in IN_TEAM and LAB_OF[n] == lab):
        if exercise not in answers.written:
            why = submission.syntax_error(exercise)
            why = f"has {why}" if why else "is not started, or not saved"
            log.warning("%s plays with a naive `%s`, since that exercise %s.", name, exercise, why)
    return answers


def missions_to_play(
    submission: Submission, folder: Path, upto: int, marker: Marker
) -> Iterator[Version]:
    """Yield the best version of each mission up to that lab, and say which are only half there."""
    for mission in (one for one in MISSIONS.values() if one.lab <= upto):
        if version := version_to_play(mission, submission, marker, folder):
            yield version
            continue
        verdict = unwritten(mission, submission)
        is_begun = any(map(submission.notebooks_with, mission.functions))
        if is_begun or verdict.status is Status.FAILED:
            log.warning("The mission of lab %d does not play. %s", mission.lab, verdict.report)


def _run(version: Version, given: Scope, fence: Fence | None) -> Scope:
    with sparing_files(version.program) if version.is_whole else contextlib.nullcontext():
        scope, errors = version.program.run(given, fence.builtins if fence else None)
    for error in errors:
        _warn_once(f"A statement that the answers need has failed: {error}")
    return scope


def _fit_for_play(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    return (
        credited(in_place_of(EXERCISES[name].taught, function), name)
        if name in EXERCISES
        else function
    )


@functools.cache
def _warn_once(message: str) -> None:
    log.warning(message)
