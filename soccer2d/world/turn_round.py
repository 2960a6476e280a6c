"""In a shoot-out both teams use one goal, so half the time a team must see the pitch reversed."""

import dataclasses

from soccer2d.model.percepts import UNKNOWN, Percept, Thing
from soccer2d.model.pitch import LANDMARKS, LINES


def turn_round(percept: Percept) -> Percept:
    """The percept as it would be if the two ends of the pitch changed names."""
    sight = None if percept.sight is None else percept.sight.copy()
    for seen in () if sight is None else sight:
        if seen.thing == Thing.LANDMARK and seen.number != UNKNOWN:
            seen.number = len(LANDMARKS) - 1 - seen.number
        elif seen.thing == Thing.LINE:
            seen.number = (seen.number + 2) % len(LINES)
    truth = percept.full_state and percept.full_state.turned_round()
    return dataclasses.replace(percept, sight=sight, full_state=truth)
