"""Turns the state of the game into each player's percept."""

from typing import Any

import numpy as np

from soccer2d.model.calls import Call, Side
from soccer2d.model.percepts import UNKNOWN, BodySense, FullState, Percept, Seen, Substitution
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import PlayerState
from soccer2d.model.table import Table, blank_table, bytes_of
from soccer2d.model.views import HoldsViews
from soccer2d.sim.body_sense import feel_bodies
from soccer2d.sim.game import Game, indices_in
from soccer2d.sim.hearing import overhear
from soccer2d.sim.sight import MOST_SEEN, OBJECTS, look_around

LEFT_TEAM = 2**TEAM_SIZE - 1  # One bit for each index.
EVERYBODY = 4**TEAM_SIZE - 1
LOGGED = np.dtype(PlayerState)  # A dataclass with a `dtype` stands for it.


class Senses(HoldsViews):
    def __init__(self, game: Game, sight: bool) -> None:
        self.game = game
        self.sight = sight
        self.needs_normal_luck = False  # Drawing it is slow, and few matches use it.
        self._normal_luck = np.zeros((len(game.players) * MOST_SEEN, 2))  # For each row of sight.
        self._luck_used = len(self._normal_luck)  # Only those rows need to be drawn again.
        self._luck = np.zeros((len(game.players), OBJECTS))
        self._ends = np.zeros(len(game.players), np.int64)
        self._make_views()

    def _make_views(self) -> None:
        # The bytes of each Player that are a PlayerState. NumPy copies bytes faster than fields.
        rows = np.asarray(bytes_of(self.game.player_table)).reshape(len(self.game.players), -1)
        self._logged = rows[:, : LOGGED.itemsize]

    def true_state(self) -> FullState:
        """A copy of the ball and the players."""
        players: Any = np.frombuffer(self._logged.copy(), LOGGED)
        return FullState(self.game.ball_state(), players)

    def percepts(
        self, calls: list[Call], changes: list[Substitution], said: dict[int, str]
    ) -> list[Percept | None]:
        """One for each row, or None where there is no player."""
        game, server, cycle = self.game, self.game.server, self.game.moment.cycle
        bodies = blank_table(BodySense, len(game.players))
        present = feel_bodies(game.player_table, game.rules.server_table, bodies)
        sights = self.look(present) if self.sight else {}
        speech = overhear(game, said)
        percepts: list[Percept | None] = [None] * len(game.players)
        for side, all_seeing, team in (
            (Side.LEFT, server.fullstate_l, present & LEFT_TEAM),
            (Side.RIGHT, server.fullstate_r, present & ~LEFT_TEAM),
        ):
            heard = tuple([call.seen_by(side) for call in calls]) if calls else ()
            told = tuple([as_told_to(side, change) for change in changes]) if changes else ()
            truth = self.true_state().seen_by(side) if all_seeing and team else None
            for i in indices_in(team):
                percepts[i] = Percept(
                    cycle, bodies[i], sights.get(i), heard, speech[i], told, truth
                )
        return percepts

    def look(self, present: int = EVERYBODY) -> dict[int, Table[Seen]]:
        """What each player whose look is due sees now. `present` has a bit for each player."""
        game, rows = self.game, blank_table(Seen, present.bit_count() * MOST_SEEN)
        if self.needs_normal_luck:
            game.rng.standard_normal(out=self._normal_luck[: self._luck_used])
        game.rng.random(out=self._luck)
        ball, players, server = game.ball_table, game.player_table, game.rules.server_table
        look_around(ball, players, server, self._luck, self._normal_luck, rows, self._ends)
        sights, start, ends = {}, 0, self._ends.tolist()
        for i in indices_in(present):
            if (end := ends[i]) >= 0:
                sights[i], start = rows[start:end], end
        if self.needs_normal_luck:
            self._luck_used = start
        return sights


def as_told_to(side: Side, change: Substitution) -> Substitution:
    ours = change.side is side
    return Substitution(
        Side(change.side * side), change.number, change.type_id if ours else UNKNOWN
    )
