"""The records that hold a player's beliefs. Each estimate has an age, in cycles."""

from soccer2d.model.geometry import Mover
from soccer2d.model.motion import kickable_radius, top_speed
from soccer2d.model.rules import PlayerType, ServerParams
from soccer2d.model.table import record

NEVER = 1000  # The age of what has never been seen; also the time to reach what cannot be.
SECTORS = 24  # The directions round a player, for each of which the last look is remembered.
SECTOR_WIDTH = 360 / SECTORS  # Degrees.


@record
class Track(Mover):
    """What is known of one player. The defaults describe one of type 0, in plain sight."""

    body: float = 0.0
    number: int = 0
    age: int = 0
    body_age: int = 0  # A stance and a velocity can be read only at close range.
    doubted: bool = False  # The player was not seen in the expected place.
    goalie: bool = False
    down: int = 0  # Cycles until the player is up again after a tackle.
    reach: int = NEVER  # Cycles until the player can get the ball, from the intercept table.
    # What the body can do:
    top_speed: float = 1.0
    decay: float = 0.4
    inertia_moment: float = 5.0
    kickable_radius: float = 1.085


@record
class Me(Track):
    """What players know of themselves.

    >>> Me(x=10.0, y=-5.0, body=90.0).position
    Vec(x=10.0, y=-5.0)
    """

    neck: float = 0.0
    view_width: int = 120
    since_see: int = 0
    stamina: float = 8000.0
    effort: float = 1.0
    capacity: float = 130600.0
    can_kick: bool = False
    kick_rate: float = 0.027  # The ball's acceleration for each unit of power, as it lies now,
    max_kick: float = 2.7  # and at full power.


@record
class Ball(Mover):
    """What is known of the ball."""

    age: int = 0
    doubted: bool = False  # It was not where we expected to see it.
    last_touch: int = 0  # OURS or THEIRS, by who was last within reach of it; 0 if unknown.
    called: bool = False  # A teammate has said how it is being kicked in this very cycle.


def give_type(track: Track, kind: PlayerType, server: ServerParams) -> None:
    """Note what a player of that type can do."""
    track.top_speed = top_speed(kind, server)
    track.decay = kind.player_decay
    track.inertia_moment = kind.inertia_moment
    track.kickable_radius = kickable_radius(kind, server)
