"""The start of a drill, taken from one frame of a log. The frames around it tell what it lacks."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from soccer2d import Soccer2dError
from soccer2d.logs.recording import Frame, Recording
from soccer2d.logs.trace import shoot_out_end
from soccer2d.model.calls import Mode, Side
from soccer2d.model.percepts import FullState
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.model.state import NOBODY, Status, has_done, rows_of

ROLLING = (Mode.PLAY_ON, Mode.GOAL_KICK)  # A goal kick lasts until the ball has left the area.


class LastTouch(NamedTuple):
    """The touch on which offside, a back pass and the next restart depend."""

    row: int
    is_kick: bool  # A kick or a tackle, and not a bounce.
    before: Frame


class LoggedStart(NamedTuple):
    """A moment of a match. The team that the drill is about is on the left."""

    rules: Rules
    frame: Frame
    tackle_cycles: tuple[int, ...]  # For each row, until the player is up after their own tackle,
    foul_cycles: tuple[int, ...]  # and after a foul.
    holder: int  # The row of a keeper who has the ball in their hands, or NOBODY.
    last_touch: LastTouch | None
    shoot_out_goal: Side | None  # Whose goal the match's shoot-out uses.

    def __repr__(self) -> str:
        return f"<the start at cycle {self.frame.moment.cycle}: {self.frame.mode}>"


def logged_start(recording: Recording, index: int, side: Side) -> LoggedStart:
    """Return the start at the frame with that index, for the team on that side."""
    if recording.frames[index].mode.what is Mode.TIME_OVER:
        raise Soccer2dError("The match is over in that frame, so choose an earlier one.")
    order = _keepers_first(recording.frames[index], side)

    def frames(indices: range) -> Iterator[Frame]:
        return (_seen_by(recording.frames[k], side, order) for k in indices)

    backward, forward = range(index, -1, -1), range(index, len(recording.frames))
    coming = [*frames(forward[: recording.rules.server.tackle_cycles + 1])]
    end = shoot_out_end(recording) * side
    return LoggedStart(
        recording.rules,
        coming[0],
        tuple(_cycles_down(coming, row, Status.TACKLE) for row in range(len(order))),
        tuple(_cycles_down(coming, row, Status.FOULED) for row in range(len(order))),
        _holder(frames(backward)),
        _last_touch(frames(backward)),
        Side(-end) if end else None,
    )


def _keepers_first(frame: Frame, side: Side) -> list[int]:
    """Return the log's row for each of the drill's. Our teams expect the keeper to wear 1."""
    order = []
    for team in (side, side.other):
        rows = [*rows_of(team)]
        keeper = next((k for k, i in enumerate(rows) if frame.players[i].status & Status.GOALIE), 0)
        rows[0], rows[keeper] = rows[keeper], rows[0]
        order += rows
    return order


def _seen_by(frame: Frame, side: Side, order: list[int]) -> Frame:
    state = FullState(frame.ball, frame.players[np.array(order)])
    ball, players = state if side is Side.LEFT else state.turned_round()
    return frame._replace(mode=frame.mode.seen_by(side), ball=ball, players=players)


def _cycles_down(coming: list[Frame], row: int, mark: Status) -> int:
    """A log has no timers, but it marks a player in every frame until they are up again."""
    tackles = coming[0].players[row].tackles
    players = (frame.players[row] for frame in coming)
    down = itertools.takewhile(lambda one: one.status & mark and one.tackles == tackles, players)
    return max(0, len([*down]) - 1)


def _holder(backward: Iterator[Frame]) -> int:
    for frame in itertools.takewhile(lambda one: one.mode.what is Mode.FREE_KICK, backward):
        for row in (0, TEAM_SIZE):
            if has_done(frame.players[row].status, Status.CATCH):
                return row
    return NOBODY


def _last_touch(backward: Iterator[Frame]) -> LastTouch | None:
    for frame, before in itertools.pairwise(backward):
        if frame.mode.what not in ROLLING:
            break
        now, earlier = frame.players, before.players
        for row, status in enumerate(now["status"].tolist()):
            tackled = has_done(status, Status.TACKLE) and now[row].tackles > earlier[row].tackles
            if tackled or has_done(status, Status.KICK):
                return LastTouch(row, True, before)
        for row in np.flatnonzero(now["status"] & Status.HIT_BALL.value).tolist():
            return LastTouch(row, False, before)
    return None
