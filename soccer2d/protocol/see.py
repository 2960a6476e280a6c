"""The `see` message. A team on the right gets its landmarks and lines mirrored here."""

import functools
import math
import re

from soccer2d.model.calls import Side
from soccer2d.model.percepts import UNKNOWN, Seen, Thing
from soccer2d.model.pitch import LANDMARKS, LINES
from soccer2d.model.table import Table, row_packer, table_from
from soccer2d.protocol.sexp import ProtocolError

OBJECT = re.compile(r"\(\(([^()]+)\)([^()]+)\)")  # ((name) numbers)
# What is filled in for the numbers that an object lacks, by how many it has.
NOT_GIVEN = {count: [math.nan] * (7 - count) for count in range(1, 8)}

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

_pack = row_packer(Seen)


def parse_see(message: str, side: Side, team_name: str) -> Table[Seen]:
    """The objects in a `see` message that was sent to a player of that side and team."""
    rows = bytearray()
    for name, data in OBJECT.findall(message):
        thing, number, in_view, goal = _identify(name, side, team_name)
        words = data.split()
        mark = words.pop() if words[-1] in ("t", "k") else ""
        if len(words) == 3:  # A far player's arm comes straight after the direction.
            words[2:2] = ["nan"] * 4
        numbers = *map(float, words), *NOT_GIVEN[len(words)]
        rows += _pack(thing, number, *numbers, in_view, goal, mark == "k", mark == "t")
    return table_from(Seen, rows)


@functools.lru_cache(maxsize=512)  # A match has about 90 names.
def _identify(name: str, side: Side, team_name: str) -> tuple[int, int, bool, bool]:
    """Return the `thing`, `number`, `in_view` and `goal` that an object's name stands for."""
    thing, number = IDENTITIES[side].get(name) or _identify_player(name, team_name)
    if not UNKNOWN <= number < len(LANDMARKS):
        raise ProtocolError(f"unknown object ({name})")
    return thing.value, number, name not in CLOSE_BY, name == "G" or name.endswith(" goalie")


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
