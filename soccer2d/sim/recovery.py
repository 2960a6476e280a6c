"""What time does to a player: stamina returns, and a fallen player gets up."""

import math

from soccer2d.model.compiled import formula, kernel
from soccer2d.model.rules import PlayerType, ServerParams
from soccer2d.model.state import Status
from soccer2d.model.table import Table
from soccer2d.sim.bodies import Player

LASTING = Status.PRESENT | Status.GOALIE | Status.DISMISSED | Status.YELLOW_CARD | Status.RED_CARD
ON_THE_GROUND = Status.TACKLE | Status.TACKLE_FAILED


@kernel
def recover(players: Table[Player], kinds: Table[PlayerType], servers: Table[ServerParams]) -> None:
    """The end of every step, stopped ones included."""
    server = servers[0]
    for i in range(len(players)):
        player = players[i]
        if player.status & Status.PRESENT:
            regain_stamina(player, kinds[player.type_id], server)
            player.tackle_cycles = max(0, player.tackle_cycles - 1)
            player.foul_cycles = max(0, player.foul_cycles - 1)
            player.catch_ban = max(0, player.catch_ban - 1)
            player.since_dash += 1
            player.since_point += 1
            if player.since_point >= server.point_to_duration:
                player.point_x = player.point_y = math.nan


@formula
def regain_stamina(player: Player, kind: PlayerType, server: ServerParams) -> None:
    """Running low costs effort, which rest restores, and recovery, which it does not."""
    share = player.stamina / server.stamina_max
    if share <= server.recover_dec_thr:
        player.recovery = max(server.recover_min, player.recovery - server.recover_dec)
    if share <= server.effort_dec_thr:
        player.effort = max(kind.effort_min, player.effort - server.effort_dec)
    if share >= server.effort_inc_thr:
        player.effort = min(kind.effort_max, player.effort + server.effort_inc)
    gain = min(player.recovery * kind.stamina_inc_max, server.stamina_max - player.stamina)
    gain = min(gain, player.capacity)
    player.stamina += gain
    player.capacity -= gain


@kernel
def clear_status(players: Table[Player]) -> int:
    """Forget the cycle's kicks and collisions, once they have been logged and sensed.

    Return a bit for each player who is on the ground.
    """
    down = 0
    for i in range(len(players)):
        player, kept = players[i], LASTING
        if player.tackle_cycles > 0:
            kept |= ON_THE_GROUND
        if player.foul_cycles > 0:
            kept |= Status.FOULED
        player.status &= kept
        if player.tackle_cycles + player.foul_cycles > 0:
            down |= 1 << i
    return down


def refresh(player: Player, kind: PlayerType, server: ServerParams) -> None:
    """Make a player as fresh as at the start of the match."""
    player.stamina, player.capacity = server.stamina_max, server.stamina_capacity
    player.effort, player.recovery = kind.effort_max, 1.0
