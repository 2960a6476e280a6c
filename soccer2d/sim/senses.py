"""Turns the state of the game into each player's percept."""

from typing import Any

import numpy as np

from soccer2d.model.calls import Call, Side
from soccer2d.model.percepts import UNKNOWN, BodySense, FullState, Percept, Seen, Substitution
from soccer2d.model.state import PlayerState, Status, rows_of
from soccer2d.model.table import Table, blank_table, bytes_of
from soccer2d.model.views import HoldsViews
from soccer2d.sim.body_sense import feel_bodies
from soccer2d.sim.game import Game
from soccer2d.sim.hearing import overhear
from soccer2d.sim.sight import MOST_SEEN, OBJECTS, look_around

PRESENT = Status.PRESENT.value
LOGGED = np.dtype(PlayerState)  # A dataclass with a `dtype` stands for it.


class Senses(HoldsViews):
    def __init__(self, game: Game, sight: bool) -> None:
        self.game = game
        self.sight = sight
        self.needs_normal_luck = False  # Drawing it is slow, and few matches use it.
        self._normal_luck = np.zeros((len(game.players), OBJECTS, 2))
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
        feel_bodies(game.player_table, game.rules.server_table, bodies)
        sights = self.look() if self.sight else [None] * len(game.players)
        speech = overhear(game, said)
        present = (game.player_table["status"] & PRESENT).tolist()
        percepts: list[Percept | None] = []
        for side, all_seeing in ((Side.LEFT, server.fullstate_l), (Side.RIGHT, server.fullstate_r)):
            heard = tuple([call.seen_by(side) for call in calls]) if calls else ()
            told = tuple([as_told_to(side, change) for change in changes]) if changes else ()
            truth = self.true_state().seen_by(side) if all_seeing else None
            percepts += [
                Percept(cycle, bodies[i], sights[i], heard, speech[i], told, truth)
                if present[i]
                else None
                for i in rows_of(side)
            ]
        return percepts

    def look(self) -> list[Table[Seen] | None]:
        """What each player sees now, or None between two of his looks."""
        game, count = self.game, len(self.game.players)
        rows, ends = blank_table(Seen, count * MOST_SEEN), np.empty(count, np.int64)
        if self.needs_normal_luck:
            game.rng.standard_normal(out=self._normal_luck)
        luck = game.rng.random((count, OBJECTS))
        server = game.rules.server_table
        look_around(game.ball_table, game.player_table, server, luck, self._normal_luck, rows, ends)
        sights: list[Table[Seen] | None] = []
        start = 0
        for end in ends.tolist():
            if end < 0:
                sights.append(None)
            else:
                sights.append(rows[start:end])
                start = end
        return sights


def as_told_to(side: Side, change: Substitution) -> Substitution:
    ours = change.side is side
    return Substitution(
        Side(change.side * side), change.number, change.type_id if ours else UNKNOWN
    )
