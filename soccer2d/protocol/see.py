"""The `see` message. A team on the right gets its landmarks and lines mirrored here."""

import math
import re
from typing import Any, cast

import numpy as np

from soccer2d.model.calls import Side
from soccer2d.model.percepts import UNKNOWN, Seen, Thing
from soccer2d.model.pitch import LANDMARKS, LINES
from soccer2d.model.table import Table
from soccer2d.protocol.sexp import ProtocolError

OBJECT = re.compile(r"\(\(([^()]+)\)([^()]+)\)")  # ((name) numbers)
NAN = math.nan

LANDMARK_NAMES = {Side.LEFT: list(LANDMARKS), Side.RIGHT: list(reversed(LANDMARKS))}
LINE_NAMES = {Side.LEFT: LINES, Side.RIGHT: LINES[2:] + LINES[:2]}
CLOSE_BY = {"F": Thing.LANDMARK, "G": Thing.LANDMARK, "B": Thing.BALL, "P": Thing.PLAYER}
IDENTITIES = {
    side: {
        **{name: (Thing.LANDMARK, index) for index, name in enumerate(LANDMARK_NAMES[side])},
        **{f"l {name}": (Thing.LINE, index) for index, name in enumerate(LINE_NAMES[side])},
        **{name: (thing, UNKNOWN) for name, thing in CLOSE_BY.items()},
        "b": (Thing.BALL, UNKNOWN),
        "p": (Thing.PLAYER, UNKNOWN),
    }
    for side in Side
}


def parse_see(message: str, side: Side, team_name: str) -> Table[Seen]:
    """The objects in a `see` message that was sent to a player of that side and team."""
    rows = [_parse_object(name, data, side, team_name) for name, data in OBJECT.findall(message)]
    return cast(Table[Seen], np.array(rows, cast(Any, Seen).dtype))


def _parse_object(name: str, data: str, side: Side, team_name: str) -> tuple[Any, ...]:
    words = data.split()
    mark = words.pop() if words[-1] in ("t", "k") else ""
    numbers = [float(word) for word in words]
    if len(numbers) == 3:  # A far player's arm comes straight after his direction.
        numbers[2:2] = [NAN] * 4
    numbers += [NAN] * (7 - len(numbers))
    thing, number = IDENTITIES[side].get(name) or _identify_player(name, team_name)
    goal = name == "G" or name.endswith(" goalie")
    flags = (name not in CLOSE_BY, goal, mark == "k", mark == "t")
    return (thing, number, *numbers, *flags)


def _identify_player(name: str, team_name: str) -> tuple[Thing, int]:
    kind, team, *rest = name.split()
    if kind != "p":
        raise ProtocolError(f"unknown object ({name})")
    thing = Thing.TEAMMATE if team.strip('"') == team_name else Thing.OPPONENT
    return thing, int(rest[0]) if rest else UNKNOWN


def format_see(cycle: int, sight: Table[Seen], side: Side, teams: dict[Side, str]) -> str:
    """The message that `parse_see` reads."""
    objects = (_format_object(Seen(*row), side, teams) for row in sight.tolist())
    return f"(see {cycle}{''.join(objects)})"


def _format_object(seen: Seen, side: Side, teams: dict[Side, str]) -> str:
    data = f"{seen.distance:g} {seen.direction:.0f}"
    if not math.isnan(seen.distance_change):
        data += f" {seen.distance_change:g} {seen.direction_change:g}"
    if not math.isnan(seen.body):
        data += f" {seen.body:.0f} {seen.face:.0f}"
    if not math.isnan(seen.arm):
        data += f" {seen.arm:.0f}"
    mark = " t" if seen.tackling else " k" if seen.kicked else ""
    return f" (({_name(seen, side, teams)}) {data}{mark})"


def _name(seen: Seen, side: Side, teams: dict[Side, str]) -> str:
    if seen.thing == Thing.LANDMARK:
        if seen.in_view:
            return LANDMARK_NAMES[side][seen.number]
        return "G" if seen.goal else "F"
    if seen.thing == Thing.LINE:
        return f"l {LINE_NAMES[side][seen.number]}"
    if seen.thing == Thing.BALL:
        return "b" if seen.in_view else "B"
    if seen.thing == Thing.PLAYER:
        return "p" if seen.in_view else "P"
    name = f'p "{teams[side if seen.thing == Thing.TEAMMATE else side.other]}"'
    if seen.number == UNKNOWN:
        return name
    return f"{name} {seen.number}{' goalie' if seen.goal else ''}"
