"""Offside: players are marked when a teammate touches the ball, and called if they play it next."""

from soccer2d.logs.recording import Moment
from soccer2d.model.calls import Mode
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.state import side_of
from soccer2d.sim.game import Game

NO_OFFSIDE_FROM = frozenset({Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK})


class Offside:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.marks: dict[int, Vec] = {}  # For each marked player, where the free kick would be.
        self._last_touch: Moment | None = None

    def touch(self, index: int) -> Vec | None:
        """Note a touch. If the player was offside, return the place of the offence."""
        game, marks, self.marks = self.game, self.marks, {}
        if not game.server.use_offside or self._last_touch == game.moment:
            return None  # Two touches in one cycle are a scramble, not a pass.
        self._last_touch = game.moment
        if index not in marks and game.mode.what not in NO_OFFSIDE_FROM:
            self._mark_teammates(index)
        return marks.get(index)

    def miss(self, index: int) -> Vec | None:
        """Note a kick or tackle that missed. Close to the ball, it counts as playing it."""
        gap = distance(self.game.players[index].position, self.game.ball.position)
        return self.marks.get(index) if gap < self.game.server.offside_active_area_size else None

    def _mark_teammates(self, passer: int) -> None:
        game, side = self.game, side_of(passer)
        depths = (game.player_table["x"] * side.value).tolist()
        defenders = sorted([0.0, 0.0, *(depths[index] for index, _ in game.team(side.other))])
        line = max(defenders[-2], game.ball.x * side)
        for index, player in game.team(side):
            if index != passer and depths[index] > line:
                self.marks[index] = Vec(line * side, player.y)
