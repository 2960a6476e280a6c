"""What a player's decisions carry from one cycle to the next."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from soccer2d.model.calls import THEIRS, Side
from soccer2d.model.choices import Choice, Play, Role
from soccer2d.model.commands import Action
from soccer2d.model.geometry import Vec


class Situation(Enum):
    """Which team is clearly first to the ball, if either."""

    OFFENSE = auto()
    NORMAL = auto()
    DEFENSE = auto()


class Possession(NamedTuple):
    """The state of a possession automaton, with the input that it last read."""

    side: Side = THEIRS
    situation: Situation = Situation.NORMAL
    certain: bool = True


@dataclass(slots=True)
class Course:
    """A step that a player far from the ball means to repeat."""

    step: Action
    start: int  # The `mode_age` at which it was chosen, since the clock may stand still.
    longest: int  # The most cycles for which it is repeated.
    repeated: int = 0  # Cycles so far.


@dataclass(slots=True)
class Memory:
    """One player's own notes. Slots may read and change them."""

    possession: Possession = field(default_factory=Possession)
    role: Role | None = None
    run: Vec | None = None  # Where the player is running to get free.
    course: Course | None = None
    block_point: Vec | None = None
    choice: Choice | None = None  # What the player last set out to do with the ball,
    choice_age: int = 0  # and how many cycles ago.
    passing: Choice | None = None  # The pass that is kicked in this cycle.
    watched_pass: Play | None = None  # The kind of the last pass, until its end is seen.
    passes_tried: Counter[Play] = field(default_factory=Counter)
    passes_completed: Counter[Play] = field(default_factory=Counter)
    set_up_touches: int = 0  # In a row.
    took_restart: bool = False  # The taker may not play the ball again until someone else has.
    attending: int = 0  # The shirt number that the player listens to.
    notes: dict[str, Any] = field(default_factory=dict)  # For whatever your own slots remember.
    penalty_out_of_turn: int = 0  # Which of our penalties the player took in another's place.
