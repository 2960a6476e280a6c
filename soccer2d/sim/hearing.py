"""Who hears whom: one teammate and one opponent a cycle, of those within earshot."""

import math

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.calls import OURS, THEIRS
from soccer2d.model.compiled import kernel
from soccer2d.model.geometry import Vec, bearing, distance, new_tuple, wrap
from soccer2d.model.percepts import UNKNOWN, Speech
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import NOBODY
from soccer2d.model.table import Table
from soccer2d.sim.bodies import Player
from soccer2d.sim.game import Game


def overhear(game: Game, said: dict[int, str]) -> list[tuple[Speech, ...]]:
    """What each player hears of the words `said`, by speaker, in the last cycle."""
    count = len(game.players)
    if not said:
        return [()] * count
    heard = np.empty((count, 2, 2), np.int64)
    luck = game.rng.random((count, len(said)))
    pick_speakers(game.player_table, np.array([*said]), game.server.audio_cut_dist, luck, heard)
    speech: list[tuple[Speech, ...]] = []
    for mate, to_mate, opponent, to_opponent in heard.reshape(count, 4).tolist():
        words: tuple[Speech, ...] = ()
        if mate != NOBODY:
            words = (new_tuple(Speech, (OURS, mate % TEAM_SIZE + 1, to_mate, said[mate])),)
        if opponent != NOBODY:
            words += (new_tuple(Speech, (THEIRS, UNKNOWN, to_opponent, said[opponent])),)
        speech.append(words)
    return speech


@kernel
def pick_speakers(
    players: Table[Player],
    speakers: NDArray[np.int64],
    earshot: float,
    luck: NDArray[np.float64],
    heard: NDArray[np.int64],
) -> None:
    """For each listener and each team, the listener's first: a speaker's index and direction.

    The speaker is the one who is attended to, or else the luckiest.
    """
    for i in range(len(players)):
        me = players[i]
        for team in range(2):
            heard[i, team, 0], best = NOBODY, -1.0
            if not (me.hears_teammates if team == 0 else me.hears_opponents):
                continue
            for k in range(len(speakers)):
                j = speakers[k]
                speaker, claim = players[j], luck[i, k] + (j == me.attention)
                if j == i or ((i < TEAM_SIZE) != (j < TEAM_SIZE)) != team or claim <= best:
                    continue
                gap = distance(Vec(me.last_x, me.last_y), Vec(speaker.last_x, speaker.last_y))
                if gap <= earshot:
                    heard[i, team, 0], best = j, claim
            if heard[i, team, 0] != NOBODY:
                way = bearing(me.position, players[heard[i, team, 0]].position)
                heard[i, team, 1] = math.trunc(wrap(way - me.body))
