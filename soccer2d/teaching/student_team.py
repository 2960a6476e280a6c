"""The team that plays with a student's answers, and the naive version of what is not started."""

import ast
import functools
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.answers.program import Program
from soccer2d.model.team import Team
from soccer2d.teaching.course import EXERCISES, TAUGHT
from soccer2d.teaching.submission import Submission
from soccer2d.team.learned import Learned
from soccer2d.team.named import server_name
from soccer2d.team.playbook import Playbook
from soccer2d.team.remote import RemoteTeam
from soccer2d.team.squad import Squad

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answers:
    """A student's code, as it is sent to the process that plays with it."""

    team_name: str
    programs: Sequence[tuple[Program, Sequence[str]]]  # One a notebook, and the answers in it.
    learned: Learned = field(default_factory=Learned)

    @classmethod
    def of(cls, submission: Submission, team_name: str) -> "Answers":
        programs = []
        for notebook in submission.notebooks:
            names = [name for name in EXERCISES if submission.notebook_with(name) is notebook]
            if names:
                programs.append((notebook.program(names, EXERCISES.keys() - names), names))
        return cls(team_name, programs)

    @property
    def missing(self) -> list[str]:
        return [name for name in EXERCISES if not any(name in names for _, names in self.programs)]

    @property
    def source(self) -> str:
        return "\n".join(
            ast.unparse(s.node) for program, _ in self.programs for s in program.statements
        )

    def playbook(self) -> Playbook:
        """Each call runs the student's code afresh, so two playbooks share no globals."""
        functions = {name: EXERCISES[name].naive for name in self.missing}
        scopes = []
        for program, names in self.programs:
            scope, errors = program.run(functions)
            for error in errors:
                _warn_once(f"A statement that the answers need has failed: {error}")
            functions |= {name: scope.get(name, EXERCISES[name].naive) for name in names}
            scopes.append(scope)
        for scope in scopes:  # An answer may call one that is in another notebook.
            scope.update(functions)
        replacements = {EXERCISES[name].taught: function for name, function in functions.items()}
        return replace(TAUGHT.using(replacements), name=self.team_name)

    def squad(self) -> Team:
        return Squad(self.playbook)

    def remote_team(self) -> Team:
        """The same team in a process of its own."""
        return RemoteTeam(self.team_name, self.squad)


def answers_in(folder: Path, upto: int | None = None) -> Answers:
    """Those in the notebooks that are saved there. It warns of each one that is missing."""
    submission = Submission.read(folder)
    if submission.unreadable:
        raise Soccer2dError(f"In {folder}, {submission.unreadable[0]}")
    if not submission.notebooks:
        raise Soccer2dError(
            f"{folder} holds no notebook; `soccer2d lab` puts the labs in a folder."
        )
    name = server_name(folder.resolve().name)
    answers = Answers.of(submission, name)
    for exercise in answers.missing:
        why = submission.syntax_error(exercise)
        why = f"has {why}" if why else "is not started, or not saved"
        log.warning("%s plays with a naive `%s`, since that exercise %s.", name, exercise, why)
    return answers


@functools.cache
def _warn_once(message: str) -> None:
    log.warning(message)
