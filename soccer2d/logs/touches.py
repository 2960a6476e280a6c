"""Every touch of the ball in a recording, and what came of it (Alice, §4).

A command log lists kicks that were sent, many of which miss the ball. The game log's counters
go up only for those that were carried out, so we read these.
"""

import bisect
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer2d.logs.recording import Recording
from soccer2d.model.calls import SHOOT_OUT, Call, Mode, Side
from soccer2d.model.geometry import Vec, length
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import PlayerState, Status, number_of, side_of


class Contact(StrEnum):
    KICK = auto()
    TACKLE = auto()
    CATCH = auto()


class Touch(NamedTuple):
    """Places are in the toucher's frame, in which the attack goes toward +x."""

    frame: int  # The first that shows its effect.
    cycle: int
    side: Side
    number: int
    contact: Contact
    ball: Vec
    step: Vec  # The ball's first, after it.
    mode: Call  # Under which it was made.


class Leg(NamedTuple):
    """The ball's way from one touch to the next, or to the whistle."""

    touch: Touch
    end_frame: int
    end: Vec
    next: Touch | None
    whistle: Call | None  # If neither this nor `next` is set, the log ends first.


COUNTED = {  # The counter, and the status bits that it sets on success and on failure.
    Contact.KICK: ("kicks", Status.KICK, 0),
    Contact.TACKLE: ("tackles", Status.TACKLE, Status.TACKLE_FAILED),
    Contact.CATCH: ("catches", Status.CATCH, Status.CATCH_FAILED),
}


@dataclass
class Footage:
    """A recording as arrays, with one row a frame."""

    recording: Recording

    @cached_property
    def players(self) -> NDArray[Any]:
        rows: list[Any] = [frame.players for frame in self.recording.frames]
        dtype = PlayerState.dtype  # type: ignore[attr-defined]
        return np.frombuffer(b"".join(rows), dtype).reshape(-1, 2 * TEAM_SIZE)

    @cached_property
    def in_play(self) -> NDArray[np.bool_]:
        return np.array([frame.mode.what is Mode.PLAY_ON for frame in self.recording.frames], bool)

    def has(self, bits: int) -> NDArray[np.bool_]:
        """For each frame and player: is any of those status bits set?"""
        return np.asarray(self.players["status"] & int(bits) != 0)

    def attempts(self, contact: Contact) -> list[tuple[Touch, bool]]:
        """Each that was carried out, and whether it got the ball."""
        counter, done, failed = COUNTED[contact]
        rises = np.diff(self.players[counter], axis=0, prepend=0) > 0
        rises[:1] &= self.has(done | failed)[:1]  # A log may begin in the middle of a match.
        if contact is Contact.TACKLE:  # A log converted from binary has no count of tackles.
            rises[1:] |= np.diff(self.has(done | failed).astype(int), axis=0) > 0
        misses = self.has(failed)
        return [
            (self._touch(frame, row, contact), not misses[frame, row])
            for frame, row in np.argwhere(rises).tolist()
        ]

    @cached_property
    def legs(self) -> list[Leg]:
        """In order, without the shoot-out. Of touches in one cycle, one stands for all."""
        frames, touches = self.recording.frames, self._deciding_touches()
        whistles = [
            i
            for i in range(1, len(frames))
            if frames[i].mode != frames[i - 1].mode and frames[i].mode.what is not Mode.PLAY_ON
        ]
        legs = []
        for touch, later in zip(touches, [*touches[1:], None], strict=False):
            k = bisect.bisect_left(whistles, touch.frame)
            if later and (k == len(whistles) or later.frame <= whistles[k]):
                end = later.ball * (later.side * touch.side)
                legs.append(Leg(touch, later.frame, end, later, None))
                continue
            last = whistles[k] if k < len(whistles) else len(frames) - 1
            whistle = frames[last].mode if k < len(whistles) else None
            # After most whistles the log shows the ball on its spot, not where it went out.
            shown = last if not whistle or whistle.what is Mode.GOAL else last - 1
            legs.append(Leg(touch, last, frames[shown].ball.position * touch.side, None, whistle))
        return legs

    def _deciding_touches(self) -> list[Touch]:
        """A catch beats a tackle, and that a kick; else the ball goes the winner's way."""
        touches = [t for contact in Contact for t, got_it in self.attempts(contact) if got_it]
        touches.sort(key=lambda touch: ([*Contact].index(touch.contact), touch.step.x))
        by_frame = {touch.frame: touch for touch in touches if touch.mode.what not in SHOOT_OUT}
        return sorted(by_frame.values())

    def _touch(self, index: int, row: int, contact: Contact) -> Touch:
        frames, side = self.recording.frames, side_of(row)
        before, after = frames[max(0, index - 1)], frames[index]
        step = after.ball.velocity / (self.recording.rules.server.ball_decay or 1.0)
        if length(step) == 0 and after.mode.what is Mode.GOAL:
            step = after.ball.position - before.ball.position
        place, cycle = before.ball.position * side, before.moment.cycle
        return Touch(index, cycle, side, number_of(row), contact, place, step * side, before.mode)
