"""Percepts as bytes and tuples, for the way to a team's own process.

Pickle spells out the columns of each table and row that it meets, which takes longer than the
players' decisions do. It is slow with named tuples and enumerations too.
"""

import dataclasses
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from soccer2d.model.calls import Side
from soccer2d.model.geometry import new_tuple
from soccer2d.model.percepts import BodySense, Percept, Seen, Speech
from soccer2d.model.table import row_bytes

_fields = operator.attrgetter(*(field.name for field in dataclasses.fields(Percept)))
BODY, SEEN = (np.dtype(schema) for schema in (BodySense, Seen))
SIDES = {side.value: side for side in Side}

Packed = tuple[bytearray, bytearray, list[Any]]


def pack(percepts: Sequence[Percept | None]) -> Packed:
    """Return all the bodies' rows, all the sights' rows, and the rest of each percept."""
    bodies, sights, rests = bytearray(), bytearray(), list[Any]()
    for percept in percepts:
        if percept is None:
            rests.append(None)
            continue
        cycle, body, sight, calls, speech, *others = _fields(percept)
        bodies += row_bytes(body)
        if sight is not None:
            sights += sight.tobytes()
        words = [(int(side), number, angle, text) for side, number, angle, text in speech]
        rests.append((cycle, None if sight is None else len(sight), calls, words, others))
    return bodies, sights, rests


def unpack(packed: Packed) -> list[Percept | None]:
    """Return the percepts that `pack` was given."""
    bodies: Any = iter(np.frombuffer(packed[0], BODY))
    seen: Any = np.frombuffer(packed[1], SEEN)
    percepts, start = list[Percept | None](), 0
    for rest in packed[2]:
        if rest is None:
            percepts.append(None)
            continue
        cycle, count, calls, words, others = rest
        speech = [
            new_tuple(Speech, (SIDES[side], who, angle, text)) for side, who, angle, text in words
        ]
        sight = None if count is None else seen[start : start + count]
        start += count or 0
        percepts.append(Percept(cycle, next(bodies), sight, calls, tuple(speech), *others))
    return percepts
