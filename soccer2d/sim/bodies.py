"""The records that the simulator's kernels work on."""

from soccer2d.model.geometry import Mover
from soccer2d.model.state import PlayerState
from soccer2d.model.table import record

LONG_AGO = 1_000_000  # Cycles.


@record
class Ball(Mover):
    ax: float = 0.0  # The sum of this cycle's kicks and tackles.
    ay: float = 0.0


@record
class Player(PlayerState):
    """A player's logged state, and the rest of what the server keeps."""

    last_x: float = 0.0  # The place before this step, where the player spoke and listened.
    last_y: float = 0.0
    tackle_cycles: int = 0  # Until the player is up again after making a tackle,
    foul_cycles: int = 0  # and after being fouled.
    catch_ban: int = 0
    moves_since_catch: int = 0
    since_dash: int = LONG_AGO
    since_point: int = LONG_AGO
    since_see: int = 0
    gaussian_see: bool = False
    hears_teammates: bool = True
    hears_opponents: bool = True


@record
class Stride:
    """A dash or a turn that waits for the next step."""

    left_leg: bool = False
    left_power: float = 0.0
    left_direction: float = 0.0
    right_leg: bool = False
    right_power: float = 0.0
    right_direction: float = 0.0
    turning: bool = False
    moment: float = 0.0
