"""The part of a scene that compiled code needs, as one argument.

Numba cannot read a `Scene`. So a slot calls `pack`, and hands the result to its kernel, which
reads `scene.opponents` and `scene.weights` just as Python does.

>>> from soccer2d.world.scene import make_scene
>>> pack(make_scene(me=(3, 4), ball=(3.5, 4)), Weights()).me.position
Vec(x=3.0, y=4.0)
"""

import dataclasses
import functools
import operator
from typing import NamedTuple

from numba import types
from numba.extending import overload_attribute

from soccer2d.model.choices import Choice, Play, Weights
from soccer2d.model.compiled import formula
from soccer2d.model.geometry import Vec, new_tuple
from soccer2d.model.table import Table, table_of
from soccer2d.world.beliefs import Track
from soccer2d.world.scene import Scene

PLAYS = {play.value: play for play in Play}

PackedChoice = tuple[float, str, float, float, float, float, int, int]

_values_of = operator.attrgetter(*(field.name for field in dataclasses.fields(Weights)))


class PackedScene(NamedTuple):
    """What one player believes about the ball and the players, and the weights to judge by."""

    ball: Vec
    ball_velocity: Vec
    ball_decay: float
    max_kick: float  # Metres a cycle that my hardest kick adds to the ball, as it lies now.
    my_row: int
    teammates: Table[Track]  # I am one of them.
    opponents: Table[Track]
    weights_table: Table[Weights]  # It has one row. To hand a kernel a row costs microseconds.

    @property
    def me(self) -> Track:
        """My own row of `teammates`."""
        return self.teammates[self.my_row]

    @property
    def weights(self) -> Weights:
        """The weights to judge by."""
        return self.weights_table[0]


# Let kernels read those two properties.
overload_attribute(types.NamedTuple, "me")(lambda it: lambda it: it.teammates[it.my_row])
overload_attribute(types.NamedTuple, "weights")(lambda it: lambda it: it.weights_table[0])


def pack(scene: Scene, weights: Weights) -> PackedScene:
    """Return the scene and the weights in the form that a kernel can read."""
    ball, me = scene.ball, scene.me
    return PackedScene(
        *(ball.position, ball.velocity, scene.server.ball_decay, me.max_kick),
        *(me.number - 1, scene.teammates, scene.opponents, _weights_table(_values_of(weights))),
    )


@formula
def pack_choices(choices: list[Choice]) -> list[PackedChoice]:
    """Return the choices as plain tuples, for a kernel to hand to Python.

    That is several times faster. Numba also loses some memory with each `Play` that it hands over.
    """
    return [
        (score, play.value, target.x, target.y, speed, odds, cycles, receiver)
        for score, play, target, speed, odds, cycles, receiver in choices
    ]


def unpack_choices(packed: list[PackedChoice]) -> list[Choice]:
    """Return the choices that `pack_choices` was given."""
    return [
        new_tuple(
            Choice, (score, PLAYS[play], new_tuple(Vec, (x, y)), speed, odds, cycles, receiver)
        )
        for score, play, x, y, speed, odds, cycles, receiver in packed
    ]


@functools.lru_cache(maxsize=16)  # A team's weights seldom change.
def _weights_table(values: tuple[float, ...]) -> Table[Weights]:
    return table_of(Weights, [Weights(*values)])
