"""Commands as plain data, for the way back from a team's own process."""

import math
from typing import Any

from soccer2d.answers.plain import from_plain, to_plain
from soccer2d.model.commands import (
    SAYABLE,
    Action,
    Command,
    Dash,
    LegDash,
    Turn,
    ViewWidth,
    validate,
)
from soccer2d.model.thought import thought_from_plain


def command_to_plain(command: Command) -> list[Any]:
    """Return the command as lists, numbers and text, which JSON can carry."""
    return [
        *(_action_to_plain(command.body), command.turn_neck, command.view, command.say),
        *(command.attention, command.change_focus, command.point, command.thought),
        bool(command.gaussian_see),
    ]


def command_from_plain(data: list[Any]) -> Command:
    """Raises ValueError, LookupError or TypeError unless it is a command that a server can read."""
    body, neck, view, say, attention, focus, point, thought, gaussian_see = data
    action = _action_from_plain(body)
    validate(action)
    if say is not None and not SAYABLE.fullmatch(say):
        raise ValueError(f"{say!r} cannot be said")
    return Command(
        action,
        None if neck is None else _finite(neck),
        None if view is None else ViewWidth(view),
        say,
        None if attention is None else int(_finite(attention)),
        None if focus is None else (_finite(focus[0]), _finite(focus[1])),
        None if point is None else (_finite(point[0]), _finite(point[1])) if point else (),
        None if thought is None else thought_from_plain(thought),
        gaussian_see is True,
    )


def _action_to_plain(action: Action | None) -> Any:
    """Nearly every action is a dash or a turn, and those go as bare numbers to save time."""
    if type(action) is Dash:
        return [float(action.power), float(action.direction)]
    if type(action) is LegDash and action.left and action.right:
        return _action_to_plain(action.left) + _action_to_plain(action.right)
    return float(action.moment) if type(action) is Turn else to_plain(action)


def _action_from_plain(data: Any) -> Any:
    if type(data) is not list:
        return Turn(data) if type(data) is float else from_plain(data)
    if len(data) == 4:
        return LegDash(_action_from_plain(data[:2]), _action_from_plain(data[2:]))
    power, direction = data
    return Dash(float(power), float(direction))


def _finite(number: Any) -> float:
    if not math.isfinite(number):
        raise ValueError(f"{number} is not finite")
    return float(number)
