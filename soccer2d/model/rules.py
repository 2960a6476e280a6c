"""The server's parameters, under its own names and with the defaults of rcssserver 19.

A team is told them when it joins, so nothing else in the package assumes their values.
"""

from dataclasses import dataclass, field
from functools import cached_property

from soccer2d import Soccer2dError
from soccer2d.model.table import Table, record, table_of

CYCLES_A_SECOND = 10
MATCH_CYCLES = 6000


@record
class ServerParams:
    """The `server_param` message. Distances are in metres, speeds in metres a cycle."""

    # The ball
    ball_size: float = 0.085
    ball_decay: float = 0.94
    ball_rand: float = 0.05
    ball_speed_max: float = 3.0
    ball_accel_max: float = 2.7
    # Running
    player_rand: float = 0.1
    player_accel_max: float = 1.0
    min_dash_power: float = 0.0
    max_dash_power: float = 100.0
    dash_angle_step: float = 1.0
    side_dash_rate: float = 0.4
    back_dash_rate: float = 0.7
    maxmoment: float = 180.0
    maxneckmoment: float = 180.0
    maxneckang: float = 90.0
    # Stamina; the thresholds are shares of stamina_max
    stamina_max: float = 8000.0
    stamina_capacity: float = 130600.0
    recover_dec_thr: float = 0.3
    recover_dec: float = 0.002
    recover_min: float = 0.5
    effort_dec_thr: float = 0.3
    effort_dec: float = 0.005
    effort_inc_thr: float = 0.6
    effort_inc: float = 0.01
    # Kicking, tackling and catching
    maxpower: float = 100.0
    tackle_dist: float = 2.0
    tackle_width: float = 1.25
    tackle_exponent: float = 6.0
    tackle_cycles: int = 10
    tackle_power_rate: float = 0.027
    tackle_rand_factor: float = 2.0
    max_tackle_power: float = 100.0
    foul_exponent: float = 10.0
    foul_cycles: int = 5
    catchable_area_l: float = 1.2
    catchable_area_w: float = 1.0
    catch_probability: float = 1.0
    catch_ban_cycle: int = 5
    max_catch_angle: float = 90.0
    goalie_max_moves: int = 2
    # The senses
    visible_distance: float = 3.0
    quantize_step: float = 0.1
    quantize_step_l: float = 0.01
    audio_cut_dist: float = 50.0
    say_msg_size: int = 10
    point_to_ban: int = 5
    point_to_duration: int = 20
    fullstate_l: bool = False
    fullstate_r: bool = False
    # The referee
    use_offside: bool = True
    offside_active_area_size: float = 2.5
    offside_kick_margin: float = 9.15
    back_passes: bool = True
    free_kick_faults: bool = True
    ckick_margin: float = 1.0
    drop_ball_time: int = 100
    ball_stuck_area: float = 3.0
    # The clock; the halves are given in seconds
    half_time: float = 300.0
    nr_normal_halfs: int = 2
    extra_half_time: float = 100.0
    nr_extra_halfs: int = 2
    kick_off_wait: int = 100
    olcoach_port: int = 6002
    synch_mode: bool = False
    simulator_step: int = 100  # Milliseconds.
    # The shoot-out
    penalty_shoot_outs: bool = True
    pen_dist_x: float = 42.5
    pen_max_goalie_dist_x: float = 14.0
    pen_nr_kicks: int = 5
    pen_max_extra_kicks: int = 5
    pen_before_setup_wait: int = 10
    pen_setup_wait: int = 70
    pen_ready_wait: int = 10
    pen_taken_wait: int = 150


@record
class PlayerParams:
    """The `player_param` message: how a team may share out the player types."""

    player_types: int = 18
    pt_max: int = 1
    subs_max: int = 3
    allow_mult_default_type: bool = False


@record
class PlayerType:
    """A `player_type` message: one of the bodies that a player can have. Type 0 is the default."""

    id: int = 0
    player_speed_max: float = 1.05
    stamina_inc_max: float = 45.0
    player_decay: float = 0.4
    inertia_moment: float = 5.0
    dash_power_rate: float = 0.006
    player_size: float = 0.3
    kickable_margin: float = 0.7
    kick_rand: float = 0.1
    extra_stamina: float = 50.0
    effort_max: float = 1.0
    effort_min: float = 0.6
    kick_power_rate: float = 0.027
    foul_detect_probability: float = 0.5
    catchable_area_l_stretch: float = 1.0


@dataclass(frozen=True)
class Rules:
    """All that the server tells a player before the match."""

    server: ServerParams = field(default_factory=ServerParams)
    player: PlayerParams = field(default_factory=PlayerParams)
    types: tuple[PlayerType, ...] = (PlayerType(),)

    @cached_property
    def server_table(self) -> Table[ServerParams]:
        """`server` as a table of one row, since a kernel takes a table far faster than a row."""
        return table_of(ServerParams, [self.server])

    @cached_property
    def type_table(self) -> Table[PlayerType]:
        """`types` as a table, for kernels."""
        return table_of(PlayerType, self.types)

    @cached_property
    def half_cycles(self) -> float:
        """The length of a normal half. It is not above 0 if the match has no end."""
        return self.server.half_time * CYCLES_A_SECOND

    @cached_property
    def normal_end(self) -> float:
        """The cycle at which normal time ends."""
        return self.half_cycles * self.server.nr_normal_halfs

    @cached_property
    def extra_end(self) -> float:
        """The cycle at which extra time ends, if it is played."""
        extra_half = self.server.extra_half_time * CYCLES_A_SECOND
        return self.normal_end + extra_half * self.server.nr_extra_halfs


def match_params(cycles: int = MATCH_CYCLES, knockout: bool = False) -> ServerParams:
    """Parameters for a match of two halves, which may end level unless it is a knockout.

    Each half of extra time lasts about a third of a normal one, as in a full match.
    """
    if cycles < 2:
        raise Soccer2dError(f"A match has two halves, so it cannot last {cycles} cycles.")
    half_time = cycles / 2 / CYCLES_A_SECOND
    return ServerParams(
        half_time=half_time,
        extra_half_time=max(1.0, half_time // 3),
        nr_extra_halfs=2 if knockout else 0,
        penalty_shoot_outs=knockout,
    )
