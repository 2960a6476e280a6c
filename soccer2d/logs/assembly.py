"""Puts a recording together from a game log's records, whether they came as text or as JSON."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from soccer2d.logs.recording import Frame, Moment, Recording, Score
from soccer2d.model.calls import CLOCK_STOPPED, Call, Mode, Side
from soccer2d.model.geometry import Mover
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.rules import Rules
from soccer2d.model.state import PlayerState, number_of, side_of
from soccer2d.model.table import Table, table

BATCH = 250  # Frames whose players are converted at one go.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)
ROWS = {f"{side_of(row).letter} {number_of(row)}": row for row in range(2 * TEAM_SIZE)}
COUNTERS = (
    *("kicks", "dashes", "turns", "catches", "moves", "neck_turns"),
    *("view_changes", "says", "tackles", "points", "attentions", "focus_changes"),
)
RESULT = re.compile(r"\(result \d+ (\S+?)(?:_\d+)?-vs-(\S+?)(?:_\d+)?\)")
FARTHEST = 1000.0  # Metres. A place beyond this is damage, not football.


class Assembly:
    def __init__(self) -> None:
        self.recording = Recording(Rules(), {})
        self.mode, self.score = Call(Mode.BEFORE_KICK_OFF), Score()

    def set_teams(self, left: str, right: str, score: Score) -> None:
        self.recording.teams = {Side.LEFT: left, Side.RIGHT: right}
        self.score = self.recording.closing_score = score

    def read_message(self, text: str) -> None:
        """A match that never kicked off names its teams only in the closing message."""
        if not self.recording.teams and (result := RESULT.search(text)):
            self.set_teams(result[1], result[2], self.score)

    def add_frames(
        self,
        shows: Sequence[tuple[int, Call, Score, Mover]],
        slots: Sequence[int],
        columns: Mapping[str, Any],
    ) -> None:
        """`columns` hold all the shows' players; each one's slot is 22·show + the player's row."""
        players = cast(NDArray[Any], table(PlayerState, 1)).repeat(2 * TEAM_SIZE * len(shows))
        where = np.array(slots, int)
        for name, values in columns.items():
            players[name][where] = values
        places: list[Any] = [
            players["x"],
            players["y"],
            players["body"],
            *(s[3].position for s in shows),
        ]
        speeds = sum(show[3].vx + show[3].vy for show in shows)
        if not ((abs(np.concatenate(places)) < FARTHEST).all() and math.isfinite(speeds)):
            raise ValueError("a number is out of range")
        frames = self.recording.frames
        for (cycle, mode, score, ball), rows in zip(
            shows, players.reshape(-1, 2 * TEAM_SIZE), strict=True
        ):
            last = frames[-1].moment if frames else None
            waiting = last and last.cycle == cycle and mode.what in CLOCK_STOPPED
            moment = Moment(cycle, last.stopped + 1 if last and waiting else 0)
            frames.append(Frame(moment, mode, score, ball, cast(Table[PlayerState], rows)))
