"""The `sense_body` message."""

import re
from typing import Any

from soccer2d.model.calls import Side
from soccer2d.model.commands import ViewWidth
from soccer2d.model.percepts import BodySense
from soccer2d.model.state import Status
from soccer2d.protocol.sexp import ProtocolError

COLLISIONS = {"ball": Status.HIT_BALL, "player": Status.HIT_PLAYER, "post": Status.HIT_POST}
CARDS = {"red": Status.RED_CARD, "yellow": Status.YELLOW_CARD, "none": 0}
COUNTERS = {
    "kick": "kicks",
    "dash": "dashes",
    "turn": "turns",
    "say": "says",
    "turn_neck": "neck_turns",
    "catch": "catches",
    "move": "moves",
    "change_view": "view_changes",
    "change_focus": "focus_changes",
}
WIDTHS = {width.name.lower(): width.value for width in ViewWidth}

# The server always uses this order. Each _ stands for a value.
FORM = (
    "(sense_body _ (view_mode _ _) (stamina _ _ _) (speed _ _) (head_angle _)"
    + "".join(f" ({name} _)" for name in COUNTERS)
    + " (arm (movable _) (expires _) (target _ _) (count _)) (focus (target ...) (count _))"
    " (tackle (expires _) (count _)) (collision ...) (foul (charged _) (card _)) (focus_point _ _)"
)
PATTERN = re.compile(
    re.sub(r"\b_\b", "([^ ()]+)", re.escape(FORM)).replace(r"\.\.\.", "(.{1,30}?)")
)


def parse_sense_body(message: str, side: Side) -> tuple[int, BodySense]:
    """The cycle and the readings in a message that was sent to a player of that side."""
    if not (match := PATTERN.match(message)):
        raise ProtocolError("not the `sense_body` of this protocol")
    cycle, _, width, *values = match.groups()
    motion, counts, arm = values[:6], values[6:15], values[15:20]
    target, attentions, down, tackles, hits, charged, card, *focus = values[20:]
    team, _, shirt = target.partition(" ")
    status = CARDS[card]
    if hits != "none":
        status |= sum(COLLISIONS[hit.strip("()")] for hit in hits.split())
    fields: list[Any] = [  # In the order of BodySense.
        WIDTHS[width],
        *map(float, motion),
        *map(int, counts),
        *(int(arm[0]), int(arm[1]), float(arm[2]), float(arm[3]), int(arm[4])),
        (int(shirt) if team == side.letter else -int(shirt)) if shirt else 0,
        *(int(attentions), int(down), int(tackles), status, int(charged)),
        *map(float, focus),
    ]
    return int(cycle), BodySense(*fields)


def format_sense_body(cycle: int, body: BodySense, side: Side) -> str:
    """The message that `parse_sense_body` reads."""
    counts = " ".join(f"({name} {getattr(body, field)})" for name, field in COUNTERS.items())
    hits = " ".join(f"({name})" for name, bit in COLLISIONS.items() if body.status & bit)
    card = next(name for name, bit in CARDS.items() if body.status & bit == bit)
    team = side if body.attention > 0 else side.other
    target = f"{team.letter} {abs(body.attention)}" if body.attention else "none"
    return (
        f"(sense_body {cycle} (view_mode high {ViewWidth(body.view_width).name.lower()})"
        f" (stamina {body.stamina:g} {body.effort:g} {body.capacity:g})"
        f" (speed {body.speed:g} {body.speed_direction:.0f}) (head_angle {body.neck:.0f}) {counts}"
        f" (arm (movable {body.arm_locked}) (expires {body.arm_expires})"
        f" (target {body.arm_distance:g} {body.arm_direction:.0f}) (count {body.points}))"
        f" (focus (target {target}) (count {body.attentions}))"
        f" (tackle (expires {body.tackle_cycles}) (count {body.tackles}))"
        f" (collision {hits or 'none'}) (foul (charged {body.foul_cycles}) (card {card}))"
        f" (focus_point {body.focus_distance:g} {body.focus_direction:g}))"
    )
