"""The work of `agent`: one player or the coach, as the league's manager starts them."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from soccer2d import Soccer2dError
from soccer2d.protocol.joining import address_of, join_alone
from soccer2d.protocol.link import check_team_name

if TYPE_CHECKING:
    from soccer2d.model.team import Team


def run_player(spec: str, name: str, host: str, port: int) -> None:
    """Play until time is over. The player joins before the team is loaded, which takes seconds."""
    check_team_name(name)
    admission = join_alone(host, port, name)
    try:
        from soccer2d.protocol.client import play_admitted

        with _loaded(spec) as team:
            team.prepare()
            play_admitted(team, [admission], name, lambda outcome: None, with_coach=False)
    finally:
        admission.leave()


def run_coach(spec: str, name: str, host: str, port: int) -> None:
    """Coach the team until time is over."""
    from soccer2d.model.checked_team import CheckedTeam
    from soccer2d.protocol.coach import Coach

    check_team_name(name)
    door = (address_of(host), port)
    with _loaded(spec) as team:
        coach = Coach(door, name, CheckedTeam(team).start, expects_arms=True)
        with contextlib.closing(coach):
            coach.work_alone()


@contextlib.contextmanager
def _loaded(spec: str) -> Iterator["Team"]:
    from soccer2d.cli.teams import find_team
    from soccer2d.match.entrants import CommandTeam

    team = find_team(spec).recipe()
    if isinstance(team, CommandTeam):
        raise Soccer2dError("`agent` takes a team of ours; a cmd: team has scripts of its own.")
    with contextlib.closing(team):
        yield team
