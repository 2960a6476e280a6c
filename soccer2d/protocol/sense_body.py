"""The `sense_body` message."""

from soccer2d.model.calls import Side
from soccer2d.model.commands import ViewWidth
from soccer2d.model.percepts import BodySense
from soccer2d.model.state import Status
from soccer2d.protocol.sexp import by_name, parse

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


def parse_sense_body(message: str, side: Side) -> tuple[int, BodySense]:
    """The cycle and the readings in a message that was sent to a player of that side."""
    _, cycle, *items = parse(message)
    parts = by_name(items)
    arm, focus, tackle, foul = (by_name(parts[name]) for name in ("arm", "focus", "tackle", "foul"))
    hits = sum(COLLISIONS[hit] for hit in by_name(parts["collision"]))
    team, *number = focus["target"]
    body = BodySense(
        view_width=ViewWidth[parts["view_mode"][1].upper()].value,
        neck=float(parts["head_angle"][0]),
        arm_locked=int(arm["movable"][0]),
        arm_expires=int(arm["expires"][0]),
        points=int(arm["count"][0]),
        attention=int(number[0]) * (1 if team == side.letter else -1) if number else 0,
        attentions=int(focus["count"][0]),
        tackle_cycles=int(tackle["expires"][0]),
        tackles=int(tackle["count"][0]),
        status=hits | CARDS[foul["card"][0]],
        foul_cycles=int(foul["charged"][0]),
        **{field: int(parts[name][0]) for name, field in COUNTERS.items()},
    )
    body.stamina, body.effort, body.capacity = map(float, parts["stamina"])
    body.speed, body.speed_direction = map(float, parts["speed"])
    body.arm_distance, body.arm_direction = map(float, arm["target"])
    body.focus_distance, body.focus_direction = map(float, parts["focus_point"])
    return int(cycle), body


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
