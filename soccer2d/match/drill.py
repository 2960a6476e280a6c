"""Drills: a few players, put where you want them, until something happens."""

import contextlib
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from soccer2d import Soccer2dError
from soccer2d.answers.guard import guard
from soccer2d.logs.recording import Frame
from soccer2d.match.logged_start import LoggedStart
from soccer2d.match.result import Result
from soccer2d.model.calls import Mode
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import PlayerType
from soccer2d.model.state import PlayerState, Status, has_done
from soccer2d.model.table import Table
from soccer2d.model.team import Team
from soccer2d.team.playbook import Playbook
from soccer2d.team.practice import CLUB
from soccer2d.team.squad import Squad
from soccer2d.team.tracing import Traced

if TYPE_CHECKING:
    from soccer2d.sim.game import Game

Point = tuple[float, float]
Placing = Mapping[int, Point | tuple[float, float, float]]  # By shirt: x, y and maybe the body.

DEFAULT_BODY = PlayerType()
LIVE = (Mode.PLAY_ON, Mode.PENALTY_TAKEN)


class Start(NamedTuple):
    """Where everything is when a drill begins."""

    players: Placing
    ball: Point
    opponents: Placing
    ball_velocity: Point = (0.0, 0.0)


def play_stops(frame: Frame) -> bool:
    """Return whether play has stopped: for a goal, the ball out, a catch or an offence."""
    return not is_live(frame)


def is_live(frame: Frame) -> bool:
    """Return whether the ball is in open play, or a shoot-out's penalty is being taken."""
    return frame.mode.what in LIVE


def have_played_ball(players: Table[PlayerState]) -> bool:
    """Return whether one of these rows of a frame shows a kick or a tackle that did not miss."""
    statuses = players["status"].tolist()
    return any(has_done(one, Status.KICK) or has_done(one, Status.TACKLE) for one in statuses)


def no_trainer(game: "Game") -> None:
    """Leave the game as it is."""


def drill(
    team: Playbook | Team,
    players: Placing,
    ball: Point,
    opponents: Placing | None = None,
    *,
    against: Playbook | Team = CLUB,
    ball_velocity: Point = (0.0, 0.0),
    until: Callable[[Frame], bool] = play_stops,
    cycles: int = 150,
    seed: int = 0,
    full_state: bool = True,
    trace: bool = True,
    kind: PlayerType = DEFAULT_BODY,
    trainer: Callable[["Game"], None] = no_trainer,
) -> Result:
    """Play from a set position until the condition holds or time is up, and return the result.

    `team` attacks to the right. Number 1 keeps goal. All have a body of that `kind`, and unless
    given an angle they face the way they attack. Turn `full_state` off for noisy senses.
    With `trace`, the replay can show what each of `team` believed and the reason for each action.
    The `trainer` may change the true state of the game, before the first cycle and after each one.
    The players sense each change at once. If the ball goes out, the frame shows where it left.
    `team` also gets the percepts of the last frame, but its commands are no longer carried out.

    >>> from soccer2d.team.named import REFERENCE
    >>> drill(REFERENCE, players={9: (30, 5)}, ball=(35, 0)).score.goals
    (1, 0)
    """
    start = Start(players, ball, opponents or {}, ball_velocity)
    return _play(start, (team, against), until, cycles, seed, full_state, trace, kind, trainer)


def drill_from(
    start: Start | LoggedStart,
    team: Playbook | Team,
    *,
    against: Playbook | Team = CLUB,
    until: Callable[[Frame], bool] = play_stops,
    cycles: int = 150,
    seed: int = 0,
    full_state: bool = True,
    trace: bool = True,
    trainer: Callable[["Game"], None] = no_trainer,
) -> Result:
    """Play a `drill` from a start, such as the moment of a log that `start_at` returns.

    The clock and the score begin at 0. If play has stopped at the start, `until` is not asked
    before the ball is in play again.
    """
    if not isinstance(start, Start | LoggedStart):
        raise Soccer2dError("`drill_from` needs a start first: write `start_at(log, cycle)`.")
    teams = team, against
    return _play(start, teams, until, cycles, seed, full_state, trace, DEFAULT_BODY, trainer)


@guard()
def _play(
    start: Start | LoggedStart,
    teams: tuple[Playbook | Team, Playbook | Team],
    until: Callable[[Frame], bool],
    cycles: int,
    seed: int,
    full_state: bool,
    trace: bool,
    kind: PlayerType,
    trainer: Callable[["Game"], None],
) -> Result:
    # Imported late: a player's process loads the missions, but must not load the simulator.
    from soccer2d.match.embedded import distinct_names, run, trace_of
    from soccer2d.match.practice import stage

    if callable(teams[0]):
        raise Soccer2dError("A drill needs a team, not a function: write `my_team()`.")
    left, right = (Squad(one) if isinstance(one, Playbook) else one for one in teams)
    left = Traced(left) if trace else left
    names = distinct_names(left.name, right.name)
    simulator = stage(start, names, seed, full_state, kind, trainer)
    game, recording = simulator.game, simulator.recording
    simulator.until, simulator.cycles = until, cycles
    with contextlib.closing(left), contextlib.closing(right):
        for _ in run(simulator, left, right, simulator.percepts):
            if simulator.finished:
                left.step(simulator.percepts[:TEAM_SIZE])  # So that it learns how the drill ended.
                break
    recording.trace = trace_of(left, right)
    return Result((left.name, right.name), game.score, game.moment.cycle, seed, recording)
