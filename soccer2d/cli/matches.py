"""The work of `match`, `play` and `serve`."""

import contextlib
import json
import sys
from pathlib import Path

from soccer2d import Soccer2dError
from soccer2d.cli.folders import check_writable
from soccer2d.cli.progress import progress_bar
from soccer2d.logs.writer import write_logs
from soccer2d.match.embedded import play_match
from soccer2d.match.entrants import CommandTeam, Entrant
from soccer2d.match.rcssserver import play_on_rcssserver
from soccer2d.match.result import Result
from soccer2d.match.served import ServedMatch, play_served
from soccer2d.model.rules import MATCH_CYCLES
from soccer2d.protocol.client import play
from soccer2d.teaching.student_team import team_from_folder
from soccer2d.team.named import BUILT_IN


def find_team(spec: str) -> Entrant:
    """What a TEAM argument stands for."""
    if spec.startswith("cmd:") and spec[4:].strip():
        return CommandTeam(spec[4:])
    if spec in BUILT_IN:
        return BUILT_IN[spec]()
    if spec and Path(spec).is_dir():
        return team_from_folder(Path(spec))
    raise Soccer2dError(
        f"{spec!r} is not a team: give a built-in one ({', '.join(BUILT_IN)}),"
        " a folder of notebooks, or cmd:COMMAND."
    )


def run_match(
    left_spec: str,
    right_spec: str,
    seed: int,
    cycles: int,
    out: Path | None,
    on_rcssserver: bool,
    knockout: bool,
    as_json: bool,
) -> None:
    left, right = find_team(left_spec), find_team(right_spec)
    if out:
        check_writable(out)
    with progress_bar("cycle", cycles) as progress:
        if on_rcssserver:
            result = play_on_rcssserver(
                left, right, seed, cycles, knockout=knockout, out=out, progress=progress
            )
        elif isinstance(left, CommandTeam) or isinstance(right, CommandTeam):
            result = play_served(
                left, right, seed, cycles, knockout=knockout, record=bool(out), progress=progress
            )
        else:
            result = play_match(
                left, right, seed, cycles, knockout=knockout, record=bool(out), progress=progress
            )
    if out and result.recording:
        write_logs(result.recording, out)
    _report(result, as_json)


def join_server(spec: str, host: str, port: int, name: str | None) -> None:
    team = find_team(spec)
    if isinstance(team, CommandTeam):
        raise Soccer2dError("`play` takes a built-in team or a folder; run a cmd: team by itself.")
    with progress_bar("cycle", MATCH_CYCLES) as progress:
        outcome = play(team, host, port, name, lambda so_far: progress(so_far.cycle))
    print(
        f"{name or team.name} scored {outcome.goals_for} and conceded {outcome.goals_against}"
        f" in {outcome.cycle} cycles, on the {outcome.side.name.lower()}."
    )


def run_server(
    host: str,
    port: int,
    synch: bool,
    seed: int,
    cycles: int,
    out: Path,
    knockout: bool,
    as_json: bool,
) -> None:
    check_writable(out)
    address = (host, port, port and port + 2)
    match = ServedMatch(seed, cycles, knockout=knockout, synch=synch, address=address)
    server = match.server
    print(
        f"Waiting for players at {host}:{server.port}, and coaches at port {server.coach_port}.",
        file=sys.stderr,
    )
    try:
        with contextlib.closing(match), progress_bar("cycle", cycles) as progress:
            match.play(progress)
    finally:  # What was played is kept, even if the match is cut short.
        result = match.result()
        if result.recording and result.recording.frames:
            write_logs(result.recording, out)
    _report(result, as_json)


def _report(result: Result, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"matches": [result.as_json()]}))
    else:
        print(f"{result}   ({result.cycles} cycles, seed {result.seed})")
