"""The `hear` and `change_player_type` messages."""

import re

from soccer2d.model.calls import OURS, THEIRS, Call, Event, Mode, Side
from soccer2d.model.percepts import UNKNOWN, Speech, Substitution
from soccer2d.protocol.sexp import ProtocolError, parse

SIDES = {side.letter: side for side in Side}
CALL = re.compile(r"(\w+?)(?:_([lr]))?(?:_(\d+))?")
SPEECH = re.compile(r'\(hear \d+ (\S+) (?:our (\d+)|opp) "([^"]*)"\)')
ANNOUNCEMENTS: dict[str, Mode | Event] = {str(what): what for what in [*Mode, *Event]}


def parse_call(text: str) -> Call:
    """A referee's call, in the server's frame.

    >>> parse_call("yellow_card_l_7") == Call(Event.YELLOW_CARD, Side.LEFT, 7)
    True
    """
    match = CALL.fullmatch(text)
    if not match or match[1] not in ANNOUNCEMENTS:
        raise ProtocolError(f"unknown call {text!r}")
    return Call(ANNOUNCEMENTS[match[1]], SIDES.get(match[2]), int(match[3]) if match[3] else None)


def parse_hear(message: str, side: Side) -> Call | Speech | None:
    """What a player of that side heard. None if the player or a coach spoke, or for a murmur."""
    if spoken := SPEECH.match(message):
        direction, number, text = spoken.groups()
        speaker = (OURS, int(number)) if number else (THEIRS, UNKNOWN)
        return Speech(*speaker, float(direction), text)
    match parse(message)[2:]:
        case ["referee", call]:
            return parse_call(call).seen_by(side)
    return None


def format_speech(cycle: int, speech: Speech) -> str:
    speaker = f"our {speech.number}" if speech.side is OURS else "opp"
    return f'(hear {cycle} {speech.direction:.0f} {speaker} "{speech.text}")'


def parse_substitution(message: str) -> Substitution | None:
    """A change of type. None for the naming of a new keeper, which sight shows anyway."""
    match parse(message)[1:]:
        case [number, type_id]:
            return Substitution(OURS, int(number), int(type_id))
        case [number]:
            return Substitution(THEIRS, int(number), UNKNOWN)
    return None


def format_substitution(change: Substitution) -> str:
    type_id = f" {change.type_id}" if change.side is OURS else ""
    return f"(change_player_type {change.number}{type_id})"
