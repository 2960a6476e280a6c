"""What a TEAM argument stands for."""

import functools
import hashlib
from pathlib import Path
from typing import NamedTuple

from soccer2d import Soccer2dError
from soccer2d.match.embedded import play_match
from soccer2d.match.entrants import CommandTeam
from soccer2d.match.fixture import Recipe
from soccer2d.teaching.student_team import answers_in
from soccer2d.team.named import DESCRIPTIONS, PLAYBOOKS, built_in


class Entry(NamedTuple):
    name: str
    recipe: Recipe
    digest: str  # Changes when the team does.


def find_team(spec: str) -> Entry:
    if spec.startswith("cmd:") and spec[4:].strip():
        return Entry(spec, functools.partial(CommandTeam, spec[4:]), _digest(spec))
    if spec in DESCRIPTIONS:
        return Entry(spec, functools.partial(built_in, spec), _digest(spec))
    path = Path(spec)
    if spec and path.is_dir():
        answers = answers_in(path)
        return Entry(path.resolve().name, answers.remote_team, _digest(answers.source))
    if path.is_file():
        raise Soccer2dError(f"{spec} is a file: give the folder that holds it, {path.parent}.")
    raise Soccer2dError(
        f"{spec!r} is not a team: give a built-in one (reference, or another that"
        " `soccer2d teams` lists), a folder of notebooks, or cmd:COMMAND."
    )


def compile_for(entries: list[Entry]) -> None:
    """Compile here and once, rather than in every process that is about to play."""
    for name in {"reference", *(entry.name for entry in entries)} & PLAYBOOKS.keys():
        team = built_in(name)
        team.prepare()
        play_match(team, built_in("idle"), cycles=2, record=False)


def list_teams() -> None:
    for name, description in DESCRIPTIONS.items():
        print(f"{name:12}{description}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
