"""What a TEAM argument stands for."""

import functools
import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from soccer2d import Soccer2dError
from soccer2d.answers.confinement import by_default
from soccer2d.answers.fork_server import ForkServer
from soccer2d.cli.debugging import DebuggedTeam
from soccer2d.cli.head_start import lasting_server
from soccer2d.match.embedded import play_match
from soccer2d.match.entrants import CommandTeam
from soccer2d.match.fixture import Recipe
from soccer2d.match.workers import in_worker
from soccer2d.model.team import Team
from soccer2d.teaching.marking import Marker
from soccer2d.teaching.student_team import Answers, answers_in
from soccer2d.team.learned import Learned, read_learned
from soccer2d.team.named import DESCRIPTIONS, PLAYBOOKS, built_in, server_name, trained
from soccer2d.team.playbook import Playbook
from soccer2d.team.squad import Squad


class Entry(NamedTuple):
    name: str
    recipe: Recipe
    digest: str  # Changes when the team does.
    playbook: Callable[[], Playbook] | None = None
    learned: Learned = Learned()
    is_students: bool = False
    folder: Path | None = None  # If there is one, `playbook` runs its code: call that `Apart`.
    source: str = ""  # The code of a folder's team.


def find_team(
    spec: str, upto: int | None = None, debug: bool = False, fork_server: ForkServer | None = None
) -> Entry:
    """Return the team that an argument names. With `debug`, a folder's plays in this process.

    With a `fork_server`, a folder's team starts sooner, but its recipe cannot be pickled.
    """
    if spec.startswith("cmd:") and spec[4:].strip():
        return Entry(spec, functools.partial(CommandTeam, spec[4:]), digest_of(spec))
    if spec in DESCRIPTIONS:
        book = functools.partial(trained, Learned(spec), spec) if spec in PLAYBOOKS else None
        return Entry(spec, functools.partial(built_in, spec), digest_of(spec), book, Learned(spec))
    path = Path(spec)
    if spec and path.is_dir():
        marker = Marker(confined=True, fork_server=fork_server) if fork_server else None
        answers, folder = answers_in(path, upto, marker), path.resolve()
        name = folder.name
        digest, learned = digest_of(answers.source), replace(answers.learned, team=None)
        recipe: Recipe = functools.partial(_own_team, answers, folder, fork_server)
        if debug:
            recipe = functools.partial(DebuggedTeam, answers, folder)
        return Entry(name, recipe, digest, answers.playbook, learned, True, folder, answers.source)
    if path.is_file() and path.suffix.lower() != ".ipynb":
        return _from_weights(path)
    if path.is_file():
        raise Soccer2dError(f"{spec} is a file: give the folder that holds it, {path.parent}.")
    raise Soccer2dError(
        f"{spec!r} is not a team: give a built-in one (reference, or another that"
        " `soccer2d teams` lists), a folder of notebooks, a weights file, or cmd:COMMAND."
    )


def compile_for(entries: list[Entry]) -> None:
    """Compile here and once, rather than in every process that is about to play."""
    names = {"veteran", *(entry.learned.team or "" for entry in entries)}
    for name in names & PLAYBOOKS.keys():
        team = built_in(name)
        team.prepare()
        play_match(team, built_in("idle"), cycles=2, record=False)


def list_teams() -> None:
    for name, description in DESCRIPTIONS.items():
        print(f"{name:12}{description}")


def _own_team(answers: Answers, folder: Path, fork_server: ForkServer | None) -> Team:
    """It is confined if the machine that plays it can do that."""
    if by_default() and in_worker():
        fork_server = fork_server or lasting_server()
    return answers.remote_team(by_default(), folder, fork_server)


def _from_weights(path: Path) -> Entry:
    learned = read_learned(path)
    if learned.team not in PLAYBOOKS:
        raise Soccer2dError(
            f'{path} names no built-in "team" with a playbook. If it is for your own,'
            " put it in your folder as weights.json, and give the folder."
        )
    book = functools.partial(trained, learned, server_name(path.stem))
    return Entry(path.stem, functools.partial(Squad, book), digest_of(repr(learned)), book, learned)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
