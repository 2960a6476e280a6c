"""Who played the ball, as far as three laws care: last touch, second touch and back pass."""

from soccer2d.model.calls import Side
from soccer2d.model.state import NOBODY, side_of
from soccer2d.sim.game import Game


class Touches:
    """The touches since play last stopped."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.last = NOBODY
        self.indirect = False  # Until a second player touches the ball, a goal will not count.
        self.taker = NOBODY  # Of the restart, while nobody else has touched the ball.
        self._taker_dashes = 0
        self._last_rank = (-1, 0.0)  # The last touch's cycle and strength.
        self._passers = (NOBODY, NOBODY)  # The last two players to kick, the latest first.
        self._pass_cycle = -1
        self._sides_now: set[Side] = set()
        self._sides_moment = game.moment

    def take_restart(self, index: int) -> None:
        self.taker, self._taker_dashes = index, self.game.players[index].dashes

    def is_second_touch(self, index: int) -> bool:
        """Is the taker playing the ball again after running, before anyone else has touched it?"""
        if index != self.taker:
            self.taker = NOBODY
            return False
        return self.game.server.free_kick_faults and (
            self.game.players[index].dashes > self._taker_dashes
        )

    def note(self, index: int, strength: float | None) -> None:
        """Note a kick or tackle of that strength, or with None a mere bounce."""
        game = self.game
        if self.last not in (NOBODY, index):
            self.indirect = False
        rank = (game.moment.cycle, strength or 0.0)  # Within a cycle, the hardest touch counts.
        if rank >= self._last_rank:
            self.last, self._last_rank = index, rank
        if self._sides_moment != game.moment:
            self._sides_now, self._sides_moment = set(), game.moment
        self._sides_now.add(side_of(index))
        if len(self._sides_now) == 2:  # A contested ball is nobody's pass.
            self._passers = (NOBODY, NOBODY)
        elif strength is not None:
            if index != self._passers[0]:
                self._passers = (index, self._passers[0])
            self._pass_cycle = game.moment.cycle

    def back_passer(self, keeper: int, held: bool) -> int | None:
        """Return the teammate whose kick forbids this catch or fumble, if there is one."""
        last, before = self._passers
        if not self._is_from_own_team(keeper):
            return None
        ours_before = before != NOBODY and side_of(before) is side_of(keeper)
        parried = last == keeper and before != NOBODY and not ours_before
        just_now = self._pass_cycle == self.game.moment.cycle and not (held and ours_before)
        return None if parried or just_now else last

    def fumbled(self, keeper: int) -> None:
        """Forget the kicks before a legal fumble. Only the keeper's own earlier parry is kept."""
        if not self._is_from_own_team(keeper) or self._pass_cycle == self.game.moment.cycle:
            self._passers = (NOBODY, NOBODY)

    def _is_from_own_team(self, keeper: int) -> bool:
        last = self._passers[0]
        return self.game.server.back_passes and last != NOBODY and side_of(last) is side_of(keeper)
