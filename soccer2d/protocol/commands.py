"""A player's commands as text."""

import functools
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from soccer2d.model.calls import Side
from soccer2d.model.commands import (
    SAYABLE,
    Action,
    Catch,
    Command,
    Dash,
    Kick,
    LegDash,
    Move,
    Tackle,
    Turn,
    ViewWidth,
)
from soccer2d.protocol.sexp import ProtocolError, expressions

NUMBER = re.compile(r"[-+]?(\d*\.)?\d+([eE][-+]?\d+)?", re.ASCII)
INTEGER = re.compile(r"[-+]?\d{1,100}", re.ASCII)
WORD = re.compile(rf'(?!-?\d+$)[-\w]+|"{SAYABLE.pattern}"', re.ASCII)
# Words without quotes reach as far as they can, and so swallow the commands after them.
UNQUOTED_SAY = re.compile(rf'"[^"]*"|\(say ({SAYABLE.pattern})\)')
ODD_BLANK = re.compile(r"[^\S \t\n]")  # Such as a carriage return. To the server it is no blank.
EAR_MODES = ("partial", "p", "complete", "c")
SWITCH = {"on": True, "true": True, "off": False, "false": False}

Request = list[Any]  # A command to the server rather than to the body, such as ["done"].


def format_command(command: Command) -> str:
    """The text of one cycle's datagram.

    >>> format_command(Command(Dash(100), turn_neck=-30.5, say="mine"))
    '(dash 100)(turn_neck -30.5)(say "mine")'
    """
    text = _format_action(command.body) if command.body else ""
    if command.turn_neck is not None:
        text += f"(turn_neck {command.turn_neck:g})"
    if command.view is not None:
        text += f"(change_view {ViewWidth(command.view).name.lower()})"
    if command.change_focus is not None:
        text += "(change_focus {:g} {:g})".format(*command.change_focus)
    if command.point is not None:
        text += "(pointto {:g} {:g})".format(*command.point) if command.point else "(pointto off)"
    if command.attention is not None:
        target = f"{'our' if command.attention > 0 else 'opp'} {abs(command.attention)}"
        text += f"(attentionto {target if command.attention else 'off'})"
    if command.gaussian_see:
        text += "(gaussian_see)"
    if command.say is not None:
        text += f'(say "{command.say}")'
    return text


def action_text(action: Dash | Turn | Kick) -> str:
    """Return a dash, a turn or a kick as the text that the server reads."""
    if isinstance(action, Turn):
        return f"(turn {action.moment:g})"
    if isinstance(action, Kick):
        return f"(kick {action.power:g} {action.direction:g})"
    if action.direction == 0:
        return f"(dash {action.power:g})"
    return f"(dash {action.power:g} {action.direction:g})"


def _format_action(action: Action) -> str:
    match action:
        case Dash() | Turn() | Kick():
            return action_text(action)
        case LegDash(left, right):
            legs = ((name, leg) for name, leg in (("l", left), ("r", right)) if leg)
            return f"(dash{''.join(f' ({n} {leg.power:g} {leg.direction:g})' for n, leg in legs)})"
        case Tackle(direction, foul):
            return f"(tackle {direction:g}{' on' if foul else ''})"
        case Catch(direction):
            return f"(catch {direction:g})"
        case Move(x, y):
            return f"(move {x:g} {y:g})"


def parse_commands(
    text: str, side: Side, teams: Mapping[Side, str] | None = None
) -> Iterator[Command | Request]:
    """Each command in a datagram from a player of that side.

    As on the server, the commands before a syntax error still count: they are yielded
    before ProtocolError is raised. A command may call a team by its name in `teams`.
    """
    text = UNQUOTED_SAY.sub(lambda found: f'(say "{found[1]}")' if found[1] else found[0], text)
    is_ours = {name: one is side for one, name in (teams or {}).items()} | _side_words(side)
    for expression in expressions(ODD_BLANK.sub("!", text)):
        action = _parse_action(expression)
        yield Command(action) if action else _parse_other(expression, is_ours)


@functools.cache
def _side_words(side: Side) -> dict[str, bool]:
    """Return the words for a team, and whether each means this side."""
    words = {word: one is side for one in Side for word in (one.letter, one.name.lower())}
    return words | {"our": True, "opp": False}


def _parse_action(expression: list[Any]) -> Action | None:
    match expression:
        case ["dash", *legs] if legs and isinstance(legs[0], list):
            return _parse_legs(legs)
        case ["dash", power]:
            return Dash(_number(power))
        case ["dash", power, direction]:
            return Dash(_number(power), _number(direction))
        case ["turn", moment]:
            return Turn(_number(moment))
        case ["kick", power, direction]:
            return Kick(_number(power), _number(direction))
        case ["tackle", direction]:
            return Tackle(_number(direction))
        case ["tackle", direction, str(foul)] if foul in SWITCH:
            return Tackle(_number(direction), SWITCH[foul])
        case ["catch", direction]:
            return Catch(_number(direction))
        case ["move", x, y]:
            return Move(_number(x), _number(y))
    return None


def _parse_legs(legs: list[Any]) -> LegDash:
    dashes = {}
    for leg in legs:
        match leg:
            case [("l" | "left" | "r" | "right") as name, power, way] if name[0] not in dashes:
                dashes[name[0]] = Dash(_number(power), _number(way))
            case _:
                raise ProtocolError("a leg takes its name, a power and a direction")
    return LegDash(dashes.get("l"), dashes.get("r"))


def _parse_other(expression: list[Any], is_ours: Mapping[str, bool]) -> Command | Request:
    match expression:
        case ["turn_neck", moment]:
            return Command(turn_neck=_number(moment))
        case ["change_view", "narrow" | "normal" | "wide" as width, *rest] if rest in (
            [],
            ["high"],
            ["low"],
        ):
            return Command() if rest == ["low"] else Command(view=ViewWidth[width.upper()])
        case ["change_focus", metres, degrees]:
            return Command(change_focus=(_number(metres), _number(degrees)))
        case ["pointto", "off"]:
            return Command(point=())
        case ["pointto", metres, degrees]:
            return Command(point=(_number(metres), _number(degrees)))
        case ["attentionto", "off"]:
            return Command(attention=0)
        case ["attentionto", str(team), shirt] if WORD.fullmatch(team) and _is_integer(shirt):
            if team not in is_ours or int(shirt) <= 0:
                return Command()
            return Command(attention=int(shirt) if is_ours[team] else -int(shirt))
        case ["say", str(words)] if SAYABLE.fullmatch(words.strip('"')):
            return Command(say=words.strip('"'))
        case ["done" | "bye" | "score" | "sense_body" | "synch_see" | "gaussian_see"]:
            return expression
        case ["long_kick", power, direction] if math.isfinite(_number(power) + _number(direction)):
            return Command()  # The server reads it, and does nothing.
        case ["clang", ["ver", oldest, newest]] if _is_integer(oldest) and _is_integer(newest):
            return expression
        case ["compression", level] if _is_integer(level):
            return expression
        case ["ear", ["on" | "off" as switch, *which]]:
            return _parse_ear(switch == "on", which, is_ours)
    raise ProtocolError("not a player's command")


def _parse_ear(on: bool, which: list[Any], is_ours: Mapping[str, bool]) -> Command | Request:
    """Return ["ear", on, for teammates, for opponents]. We never send partial messages."""
    mode = which.pop() if which and which[-1] in EAR_MODES else "complete"
    match which:
        case []:
            teams = [True, True]
        case [str(team)] if WORD.fullmatch(team) and team not in EAR_MODES:
            teams = [is_ours.get(team) is True, is_ours.get(team) is False]
        case _:
            raise ProtocolError("an ear takes at most a team and a mode")
    return ["ear", on, *teams] if mode.startswith("c") else Command()


def _is_integer(token: Any) -> bool:
    return isinstance(token, str) and bool(INTEGER.fullmatch(token))


def _number(token: Any) -> float:
    if not (isinstance(token, str) and NUMBER.fullmatch(token) and math.isfinite(float(token))):
        raise ProtocolError("a number was expected")
    return float(token)
