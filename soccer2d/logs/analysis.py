"""A match as pandas tables (Alice, §4). docs/analysis.md says what each column means.

>>> from soccer2d.match.drill import drill
>>> from soccer2d.team.named import REFERENCE
>>> match = Analysis(drill(REFERENCE, players={9: (40, 0)}, ball=(42, 0)).recording)
>>> match.shots[["team", "player", "outcome"]].values.tolist()
[['reference', 9, 'goal']]
"""

import itertools
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from soccer2d.logs import plays
from soccer2d.logs.recording import Recording
from soccer2d.logs.touches import Contact, Footage, Leg, Touch
from soccer2d.model.calls import Mode, Side
from soccer2d.model.geometry import distance, length
from soccer2d.model.pitch import GOAL_Y
from soccer2d.model.state import Status, index_of, number_of, side_of

EVENT_TABLES = (
    *("kicks", "passes", "dribbles", "shots", "tackles", "saves"),
    *("turnovers", "goals", "possession", "players"),
)
EVENT = {"frame": int, "cycle": int, "team": str, "player": int, "x": float, "y": float}
END = {"end_x": float, "end_y": float}
ZONES = ("defence", "midfield", "attack")
BODY_COUNTERS = ("kicks", "dashes", "turns", "catches", "moves", "tackles")
DOWN = Status.TACKLE | Status.TACKLE_FAILED | Status.FOULED
LONGEST_STEP = 2.0  # Metres. More is a move by the referee.
DEFLECTION = 10  # Cycles within which a defender's touch does not make a shot an own goal.


class Analysis:
    """Each table is worked out when it is first asked for."""

    def __init__(self, recording: Recording) -> None:
        self.recording, self.footage = recording, Footage(recording)
        left, right = recording.names
        self.teams = {Side.LEFT: left, Side.RIGHT: f"{right} (right)" if right == left else right}
        self._decay = recording.rules.server.ball_decay

    @cached_property
    def moves(self) -> list[plays.Move]:
        return plays.moves(self.footage.legs, self._decay)

    @cached_property
    def frames(self) -> pd.DataFrame:
        """The clock, the score and the ball, in the server's frame."""
        rows = (
            (i, *f.moment, str(f.mode), *f.score.goals, *f.ball.position, *f.ball.velocity)
            for i, f in enumerate(self.recording.frames)
        )
        counts = {"frame": int, "cycle": int, "stopped": int, "mode": str}
        ball = dict.fromkeys(("ball_x", "ball_y", "ball_vx", "ball_vy"), float)
        return _table(rows, counts | {"goals_left": int, "goals_right": int} | ball)

    @cached_property
    def positions(self) -> pd.DataFrame:
        """Each player in each frame, in the server's frame."""
        frame, row = np.nonzero(self.footage.has(Status.PRESENT))
        names = pd.Categorical.from_codes(row // 11, pd.Index([*self.teams.values()]))
        wanted = ("x", "y", "vx", "vy", "body", "neck", "stamina", *BODY_COUNTERS)
        columns = {name: self.footage.players[name][frame, row] for name in wanted}
        return pd.DataFrame({"frame": frame, "team": names, "player": row % 11 + 1} | columns)

    @cached_property
    def commands(self) -> pd.DataFrame:
        """The lines of the command log, if it was read. Player 0 is the coach."""
        rows = (
            (*moment, self.teams[sender.side], sender.number or 0, str(message))
            for moment, sender, message in self.recording.entries
            if sender
        )
        return _table(rows, {"cycle": int, "stopped": int, "team": str, "player": int, "text": str})

    @cached_property
    def kicks(self) -> pd.DataFrame:
        rows = (
            (*self._event(touch), length(touch.step), str(touch.mode.what))
            for touch, _ in self.footage.attempts(Contact.KICK)
        )
        return _table(rows, EVENT | {"speed": float, "mode": str})

    @cached_property
    def passes(self) -> pd.DataFrame:
        def row(leg: Leg) -> tuple[Any, ...]:
            ending, kind = plays.outcome(leg), plays.pass_kind(leg, self.footage)
            receiver = leg.next.number if leg.next and ending == "completed" else 0
            sizes = distance(leg.touch.ball, leg.end), length(leg.touch.step)
            return *self._event(leg.touch), *leg.end, *sizes, kind, ending, receiver

        more = {"length": float, "speed": float, "kind": str, "outcome": str, "receiver": int}
        legs = (leg for leg in self.footage.legs if plays.is_pass(leg, self._decay))
        return _table(map(row, legs), EVENT | END | more)

    @cached_property
    def dribbles(self) -> pd.DataFrame:
        def row(run: list[Leg]) -> tuple[Any, ...]:
            metres = sum(distance(leg.touch.ball, leg.end) for leg in run)
            last = run[-1]
            return *self._event(run[0].touch), *last.end, metres, len(run), plays.outcome(last)

        more = {"length": float, "touches": int, "outcome": str}
        return _table(map(row, plays.dribbles(self.footage.legs)), EVENT | END | more)

    @cached_property
    def shots(self) -> pd.DataFrame:
        rows = (
            (*self._event(leg.touch), plays.aim(leg), length(leg.touch.step), ending)
            for leg, ending in self._shots
        )
        return _table(rows, EVENT | {"aim_y": float, "speed": float, "outcome": str})

    @cached_property
    def tackles(self) -> pd.DataFrame:
        rows = ((*self._event(touch), won) for touch, won in self.footage.attempts(Contact.TACKLE))
        return _table(rows, EVENT | {"won": bool})

    @cached_property
    def saves(self) -> pd.DataFrame:
        stops = (leg.next for leg, ending in self._shots if ending == "saved" and leg.next)
        return _table(((*self._event(t), str(t.contact)) for t in stops), EVENT | {"by": str})

    @cached_property
    def turnovers(self) -> pd.DataFrame:
        """Each is listed under the team and the player who lost the ball."""
        rows = (
            (*self._event(move.legs[-1].touch), *move.legs[-1].end, move.ending)
            for move, following in itertools.pairwise(self.moves)
            if following.side is not move.side and move.ending not in ("goal", "own_goal")
        )
        return _table(rows, EVENT | END | {"cause": str})

    @cached_property
    def goals(self) -> pd.DataFrame:
        def row(frame: int, side: Side, move: plays.Move | None) -> tuple[Any, ...]:
            head = frame, self.recording.frames[frame].moment.cycle, self.teams[side]
            if move is None:  # A trainer put the ball there.
                return *head, 0, False, frame, 0
            passes = sum(plays.outcome(leg) == "completed" for leg in move.legs)
            scorer, start = move.legs[-1].touch.number, move.legs[0].touch.frame
            return *head, scorer, move.side is not side, start, passes

        head = {"frame": int, "cycle": int, "team": str, "player": int, "own_goal": bool}
        rows = itertools.starmap(row, self.goal_moves)
        return _table(rows, head | {"first_frame": int, "passes": int})

    @cached_property
    def goal_moves(self) -> list[tuple[int, Side, plays.Move | None]]:
        """Each goal's frame, the team that it counts for, and the move that led to it."""
        credited = {}
        for before, move in zip([None, *self.moves], self.moves, strict=False):
            if move.ending in ("goal", "own_goal"):
                deflected = before and before.shots and _is_deflection(before, move)
                credited[move.legs[-1].end_frame] = before if deflected else move
        modes = [frame.mode for frame in self.recording.frames]
        return [
            (i, mode.side, credited.get(i))
            for i, mode in enumerate(modes)
            if mode.what is Mode.GOAL and mode.side and modes[i - 1 : i] != [mode]
        ]

    @cached_property
    def possession(self) -> pd.DataFrame:
        """The play_on cycles for which each team touched the ball last, by its own thirds."""
        owner = np.zeros(len(self.recording.frames), int)
        for leg in self.footage.legs:
            owner[leg.touch.frame : leg.end_frame + 1] = leg.touch.side
        ball_x, rows = self.frames["ball_x"].to_numpy(), []
        for side, team in self.teams.items():
            xs = side * ball_x[self.footage.in_play & (owner == side)]
            counts = np.bincount(np.digitize(xs, (-plays.THIRD, plays.THIRD)), minlength=3)
            rows += [(team, zone, count) for zone, count in zip(ZONES, counts, strict=True)]
        return _table(rows, {"team": str, "zone": str, "cycles": int})

    @cached_property
    def players(self) -> pd.DataFrame:
        state, present = self.footage.players, self.footage.has(Status.PRESENT)
        steps = np.hypot(np.diff(state["x"], axis=0), np.diff(state["y"], axis=0))
        steps[steps > LONGEST_STEP] = 0.0
        acted = sum(np.diff(state[counter], axis=0) for counter in BODY_COUNTERS) != 0
        acted |= self.footage.has(Status.KICK_FAILED | Status.CATCH_FAILED)[1:]  # Not counted.
        down, playing = self.footage.has(DOWN), self.footage.in_play
        free = (playing[:-1] & playing[1:])[:, None] & present[1:] & ~down[:-1] & ~down[1:]
        rows = []
        for row in np.flatnonzero(present.any(axis=0)).tolist():
            stamina = state["stamina"][present[:, row], row]
            who = self.teams[side_of(row)], number_of(row)
            idle = (free & ~acted)[:, row].sum()
            rows.append((*who, steps[:, row].sum(), stamina.mean(), stamina.min(), idle))
        sizes = dict.fromkeys(("distance", "mean_stamina", "least_stamina"), float)
        return _table(rows, {"team": str, "player": int} | sizes | {"idle_cycles": int})

    def places(self, side: Side, number: int | None = None) -> np.ndarray:
        """The x and y, in the team's frame, of one player or of all but the keeper, in play."""
        wanted = self.footage.has(Status.PRESENT) & self.footage.in_play[:, None]
        rows = np.arange(22)
        if number:
            wanted &= rows == index_of(side, number)
        else:
            wanted &= (rows // 11 == (side is Side.RIGHT)) & ~self.footage.has(Status.GOALIE)
        return np.column_stack([self.footage.players[axis][wanted] * side for axis in "xy"])

    @cached_property
    def _shots(self) -> list[tuple[Leg, str]]:
        scored = {move.legs[-1] for _, side, move in self.goal_moves if move and move.side is side}

        def ending(leg: Leg) -> str:
            if leg in scored:
                return "goal"
            if not (stop := leg.next) or abs(plays.aim(leg)) > GOAL_Y:
                return "missed"
            keeper = plays.is_keeper(self.footage, stop.frame, stop.side, stop.number)
            return "saved" if keeper else "blocked"

        return [(leg, ending(leg)) for move in self.moves for leg in move.shots]

    def _event(self, touch: Touch) -> tuple[Any, ...]:
        return touch.frame, touch.cycle, self.teams[touch.side], touch.number, *touch.ball


def _is_deflection(shot: plays.Move, move: plays.Move) -> bool:
    soon = move.legs[-1].end_frame - shot.legs[-1].end_frame <= DEFLECTION
    return move.ending == "own_goal" and shot.side is not move.side and soon


def _table(rows: Iterable[tuple[Any, ...]], columns: dict[str, Any]) -> pd.DataFrame:
    """With its columns and their types even if it is empty."""
    return pd.DataFrame([*rows], columns=[*columns]).astype(columns)
