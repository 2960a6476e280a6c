"""When the halves end."""

import math

from soccer2d.model.calls import Event, Side
from soccer2d.model.rules import CYCLES_A_SECOND, ServerParams


class Clock:
    def __init__(self, server: ServerParams) -> None:
        self.server = server
        self.half = 0  # Counted from 0; extra time goes on counting.
        self.half_end = self._end_of(0)

    @property
    def in_extra_time(self) -> bool:
        return self.half >= self.server.nr_normal_halfs

    @property
    def kick_off_side(self) -> Side:
        return Side.LEFT if self.half % 2 == 0 else Side.RIGHT

    def whistle(self, level: bool) -> Event:
        """End the half: go on to the next one, or say that time is up."""
        normal, played = self.server.nr_normal_halfs, self.half + 1
        if played >= normal + self.server.nr_extra_halfs or (played == normal and not level):
            return Event.TIME_UP
        self.half, self.half_end = played, self._end_of(played)
        return Event.TIME_EXTENDED if self.in_extra_time else Event.HALF_TIME

    def _end_of(self, half: int) -> int:
        normal = min(half + 1, self.server.nr_normal_halfs)
        seconds = normal * self.server.half_time + (half + 1 - normal) * self.server.extra_half_time
        return math.ceil(round(seconds * CYCLES_A_SECOND, 6))
