"""Turns a `see` message into plain lists, for a localiser or a tracker in plain Python."""

import math
from collections.abc import Callable
from typing import NamedTuple

from soccer2d.model.geometry import Vec, new_tuple
from soccer2d.model.percepts import UNKNOWN, Seen, Thing
from soccer2d.model.pitch import LANDMARKS
from soccer2d.model.table import Table, snapshots
from soccer2d.world.localisation import Landmark
from soccer2d.world.scene import Scene
from soccer2d.world.tracking.readings import read_place, read_step

PLACES = [*LANDMARKS.values()]
LANDMARK = Thing.LANDMARK.value


class Sighting(NamedTuple):
    """The ball or a player, where it appears to be on the pitch."""

    thing: Thing  # BALL, TEAMMATE, OPPONENT, or PLAYER for one who is only felt.
    number: int  # The shirt, or UNKNOWN.
    position: Vec
    velocity: Vec | None  # Metres a cycle. None if it is too far away to tell.


# Called in every cycle, with an empty list between two looks. It brings `scene.ball` and
# `scene.players` up to date, their ages included. Only what the player sees is passed on.
Tracker = Callable[[Scene, list[Sighting]], None]


def landmarks_in(sight: Table[Seen]) -> list[Landmark]:
    """Return the landmarks whose names can be read, in the order of the message."""
    columns = [sight[name].tolist() for name in ("thing", "number", "distance", "direction")]
    return [
        new_tuple(Landmark, (PLACES[number], metres, angle))
        for thing, number, metres, angle in zip(*columns, strict=True)
        if thing == LANDMARK and number != UNKNOWN
    ]


def sightings_in(sight: Table[Seen], scene: Scene) -> list[Sighting]:
    """Return the ball and the players, placed by where `scene.me` stands and looks."""
    found = []
    for seen in snapshots(sight[sight["thing"] >= Thing.BALL.value]):
        place = read_place(seen, scene.me, scene.server.quantize_step)
        too_far = math.isnan(seen.distance_change)
        velocity = None if too_far else read_step(seen, scene.me, place.along, 1.0).value
        found.append(Sighting(Thing(seen.thing), seen.number, place.value, velocity))
    return found
