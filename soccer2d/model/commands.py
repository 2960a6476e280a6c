"""What a player can do. Each cycle has one `Command`, with at most one body action."""

import math
import re
from dataclasses import dataclass
from enum import IntEnum
from numbers import Integral, Real

from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.thought import Thought

SAY_ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ().+-*/?<>_"
SAYABLE = re.compile(f"[{re.escape(SAY_ALPHABET)}]+")
SAY_LENGTH = 10  # characters, unless a server is set up otherwise
NUMBERS = (float, int, Real)  # Real would do alone, but the first two are quicker to test for.
WHOLE = (int, Integral)


@dataclass(frozen=True, slots=True)
class Dash:
    """Accelerate with a power of 0 to 100, at `direction` from the body."""

    power: float
    direction: float = 0.0


@dataclass(frozen=True, slots=True)
class LegDash:
    """Dash with each leg on its own. A difference between them turns the body."""

    left: Dash | None
    right: Dash | None


@dataclass(frozen=True, slots=True)
class Turn:
    """Turn the body by `moment` degrees, or by less when running."""

    moment: float


@dataclass(frozen=True, slots=True)
class Kick:
    """Accelerate the ball with a power of up to 100, at `direction` from the body."""

    power: float
    direction: float


@dataclass(frozen=True, slots=True)
class Tackle:
    """Lunge at the ball and send it at `direction` from the body. It takes 10 cycles to get up."""

    direction: float
    foul: bool = False


@dataclass(frozen=True, slots=True)
class Catch:
    """The keeper grabs at `direction` from the body."""

    direction: float


@dataclass(frozen=True, slots=True)
class Move:
    """Jump to a place: before a kick-off, or as a keeper who holds the ball."""

    x: float
    y: float


Action = Dash | LegDash | Turn | Kick | Tackle | Catch | Move


class ViewWidth(IntEnum):
    """The view cone, in degrees. A player sees every `width / 60` cycles."""

    NARROW = 60
    NORMAL = 120
    WIDE = 180


@dataclass(slots=True)
class Command:
    """All that a player does in one cycle. What is None is left as it is."""

    body: Action | None = None
    turn_neck: float | None = None
    view: ViewWidth | None = None
    say: str | None = None
    attention: int | None = None  # Listen to this teammate, this opponent if negative, 0 for none.
    change_focus: tuple[float, float] | None = None  # Metres farther out, degrees further round.
    point: tuple[float, float] | tuple[()] | None = None  # Metres and degrees; () lowers the arm.
    thought: Thought | None = None  # For the replay alone: it is never sent.
    gaussian_see: bool = False  # From now on, see distances with noise in place of rounding.


def validate(action: object) -> None:
    """Raise ValueError unless the server could read this as a body action."""
    try:
        if isinstance(action, Dash):  # The commonest come first.
            total = action.power + action.direction
        elif isinstance(action, Turn):
            total = action.moment + 0.0
        elif isinstance(action, LegDash) and (action.left or action.right):
            total = _leg_total(action.left) + _leg_total(action.right)
        elif isinstance(action, Kick):
            total = action.power + action.direction
        elif isinstance(action, Move):
            total = action.x + action.y
        elif isinstance(action, Tackle | Catch):
            total = action.direction + 0.0
        elif action is None:
            return
        else:
            raise ValueError(f"{action!r} is not an action such as Dash, Turn or Kick")
    except TypeError:
        total = math.nan
    if not (isinstance(total, NUMBERS) and math.isfinite(total)):
        raise ValueError(f"{action!r} holds a value that is not finite, or is not a number")


def _leg_total(leg: object) -> float:
    if isinstance(leg, Dash):
        return leg.power + leg.direction
    if leg is not None:
        raise ValueError(f"{leg!r} is not an action for one leg, which is a Dash or None")
    return 0.0


def validate_extras(command: Command, longest_say: int = SAY_LENGTH) -> None:
    """Raise ValueError unless the server would take the neck turn, view, words and attention."""
    neck, words, shirt = command.turn_neck, command.say, command.attention
    if neck is not None and not (isinstance(neck, NUMBERS) and math.isfinite(neck)):
        raise ValueError(f"the neck cannot turn by {neck!r} degrees")
    if command.view is not None and type(command.view) is not ViewWidth:
        command.view = ViewWidth(command.view)
    if words == "":  # To the server, empty words are a syntax error.
        command.say = None
    elif words is not None:
        if not (isinstance(words, str) and SAYABLE.fullmatch(words)):
            raise ValueError(f"{words!r} cannot be said: use text made of SAY_ALPHABET")
        if len(words) > longest_say:
            raise ValueError(f"{words!r} cannot be said: use at most {longest_say} characters")
    if shirt is not None and not (isinstance(shirt, WHOLE) and abs(int(shirt)) <= TEAM_SIZE):
        raise ValueError(f"a player cannot listen to {shirt!r}: give a shirt number as an int")
