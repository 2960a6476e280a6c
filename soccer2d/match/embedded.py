"""A match on the embedded simulator, with percepts handed straight to the teams."""

import contextlib
import dataclasses
import logging
from collections.abc import Callable, Iterator

import numpy as np

from soccer2d.answers.guard import guard
from soccer2d.logs.recording import Recording, Trace
from soccer2d.match.result import Result
from soccer2d.model.calls import Mode, Side
from soccer2d.model.checked_team import CheckedTeam
from soccer2d.model.collector import collecting_seldom
from soccer2d.model.percepts import Percept
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import MATCH_CYCLES, ServerParams, match_params
from soccer2d.model.state import index_of
from soccer2d.model.team import Team, think_ahead
from soccer2d.protocol.link import check_team_name
from soccer2d.sim.player_types import draw_rules
from soccer2d.sim.simulator import Simulator
from soccer2d.team.remote import RemoteTeam
from soccer2d.team.squad import Squad
from soccer2d.team.tracing import Traced
from soccer2d.viz.progress import progress_line

KICK_OFF_WAIT = 10  # Steps. In process, lining up takes no longer.

Progress = Callable[[int], None]  # Is told the cycle.

log = logging.getLogger(__name__)


@guard()
@collecting_seldom()
def play_match(
    left: Team,
    right: Team,
    seed: int = 0,
    cycles: int = MATCH_CYCLES,
    *,
    knockout: bool = False,
    full_state: bool = False,
    record: bool = True,
    trace: bool = False,
    progress: Progress = lambda cycle: None,
) -> Result:
    """Play two halves. The same teams and seed give the same match.

    A `knockout` that ends level goes to extra time and then to a shoot-out.
    With `full_state`, the players are told the truth in place of what they would see.
    With `trace`, the replay can show what each player believed and decided.
    """
    for team in (left, right):
        check_team_name(team.name)
    names = distinct_names(left.name, right.name)
    simulator = new_match(names, seed, match_params(cycles, knockout), full_state, record)
    recording = simulator.recording
    if trace:
        left, right = Traced(left), Traced(right)
    line = progress_line("Playing: cycle", cycles)
    with contextlib.closing(left), contextlib.closing(right), line as shown:
        _launch(left)
        _launch(right)
        for _ in run(simulator, left, right, simulator.step()):
            progress(cycle := simulator.game.moment.cycle)
            shown(cycle)
    if recording:
        recording.trace = trace_of(left, right)
    played = cycles_played(simulator.game.moment.cycle, cycles, knockout)
    return Result((left.name, right.name), simulator.game.score, played, seed, recording)


def new_match(
    names: tuple[str, str], seed: int, server: ServerParams, full_state: bool, record: bool = True
) -> Simulator:
    """Return a simulator with 22 players at the touchline, and player types drawn by the seed."""
    rng = np.random.default_rng(seed)
    server = dataclasses.replace(
        server, kick_off_wait=KICK_OFF_WAIT, fullstate_l=full_state, fullstate_r=full_state
    )
    rules = draw_rules(server, rng)
    recording = Recording(rules, dict(zip(Side, names, strict=True))) if record else None
    simulator = Simulator(rules, rng, recording, sight=not full_state)
    for side in Side:
        for number in range(1, TEAM_SIZE + 1):
            simulator.add_player(side, number, goalie=number == 1)
    return simulator


def run(
    simulator: Simulator, left: Team, right: Team, percepts: list[Percept | None]
) -> Iterator[None]:
    """Play from these percepts until time is over, yielding after each step."""
    left, right = take_side(simulator, Side.LEFT, left), take_side(simulator, Side.RIGHT, right)
    while not simulator.over:
        lefts, rights = percepts[:TEAM_SIZE], percepts[TEAM_SIZE:]
        think_ahead(left, lefts)
        think_ahead(right, rights)
        if hasattr(left, "think_ahead"):  # Its process is at work, so it is waited for last.
            commands = [*right.step(rights)]
            commands[:0] = left.step(lefts)
        else:
            commands = [*left.step(lefts), *right.step(rights)]
        percepts = simulator.play_cycle(commands)
        yield


def take_side(simulator: Simulator, side: Side, team: Team) -> Team:
    """Start the team and give it its player types. Return it with its commands checked."""
    if _is_squad(team):  # Its players ignore the opponents' words, so we need not deliver them.
        for _, player in simulator.game.team(side):
            player.hears_opponents = False
    elif not isinstance(_inner(team), RemoteTeam):  # Our own kinds check their commands already.
        team = CheckedTeam(team)
    wishes = team.start(simulator.game.rules)
    if simulator.game.mode.what is Mode.BEFORE_KICK_OFF:  # A drill's start fixes the types.
        for number, type_id in wishes.items():
            if refusal := simulator.benches[side].choose(number, type_id):
                log.warning(
                    "Player %d of %s is not type %d: %s", number, team.name, type_id, refusal
                )
    return team


def _inner(team: Team) -> Team:
    return team.team if isinstance(team, Traced) else team


def _is_squad(team: Team) -> bool:
    return type(_inner(team)).step is Squad.step


def _launch(team: Team) -> None:
    """Let a team's own process load its code, while we load the simulator and the other team."""
    if isinstance(inner := _inner(team), RemoteTeam):
        inner.launch()


def trace_of(left: object, right: object) -> Trace:
    """The thoughts of those of the two teams that were traced."""
    return {
        index_of(side, number): thoughts
        for side, team in zip(Side, (left, right), strict=True)
        if isinstance(team, Traced)
        for number, thoughts in team.thoughts.items()
    }


def distinct_names(left: str, right: str) -> tuple[str, str]:
    """A server tells teams apart by name, so a team that plays itself needs a second one."""
    return left, right if right != left else f"{right[:13]}-{3 if left.endswith('-2') else 2}"


def cycles_played(last_cycle: int, scheduled: int, knockout: bool) -> int:
    """A stoppage at the very end makes the server's clock run a cycle or two over."""
    return last_cycle if knockout else min(last_cycle, scheduled)
