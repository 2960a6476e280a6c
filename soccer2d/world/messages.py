"""What teammates tell each other, packed into the ten characters of a `say`.

The fields are the digits of one big number, each in its own base. That number is written in
base 74, with the characters that the server allows, after a mark that identifies our format.

>>> report = Report(ball=Vec(10.0, -3.2), ball_velocity=Vec(1.2, 0.0), receiver=9)
>>> text = encode(report)
>>> len(text), decode(text).receiver, round(decode(text).ball.y, 1)
(10, 9, -3.2)
"""

import functools
import math
from typing import NamedTuple

from soccer2d.model.commands import SAY_ALPHABET
from soccer2d.model.geometry import ORIGIN, Vec
from soccer2d.model.state import NOBODY

MARK = "<"
DIGITS = 9
BALL_UNKNOWN = 3  # In place of the ball's age.

# The lowest value, the step and the number of steps of each field.
FIELDS = (
    (-52.5, 0.1, 1051),  # The ball,
    (-34.0, 0.1, 681),
    (-3.0, 0.06, 101),  # its velocity,
    (-3.0, 0.06, 101),
    (0, 1, 4),  # and its age.
    (0, 1, 12),  # The receiver of a pass.
    (NOBODY, 1, 23),  # A player's row,
    (-52.0, 1.0, 105),  # and his place.
    (-34.0, 1.0, 69),
)
CAPACITY = math.prod(steps for _, _, steps in FIELDS)


class Report(NamedTuple):
    """The ball as it will leave the speaker's foot, whom it is for, and one player just seen."""

    ball: Vec = ORIGIN
    ball_velocity: Vec = ORIGIN
    ball_age: int = 0
    receiver: int = 0  # A shirt number, or 0.
    row: int = NOBODY
    player: Vec = ORIGIN


def encode(report: Report) -> str:
    ball, velocity, age, receiver, row, player = report
    number = 0
    for value, (low, step, steps) in zip(
        (*ball, *velocity, age, receiver, row, *player), FIELDS, strict=True
    ):
        number = number * steps + min(max(round((value - low) / step), 0), steps - 1)
    text = MARK
    for _ in range(DIGITS):
        number, digit = divmod(number, len(SAY_ALPHABET))
        text += SAY_ALPHABET[digit]
    return text


@functools.lru_cache(maxsize=64)  # Ten teammates hear the same words.
def decode(text: str) -> Report | None:
    """None for words that are not in our format."""
    if len(text) != 1 + DIGITS or text[0] != MARK or text.strip(SAY_ALPHABET):
        return None
    number = 0
    for character in reversed(text[1:]):
        number = number * len(SAY_ALPHABET) + SAY_ALPHABET.find(character)
    if number >= CAPACITY:
        return None
    values = []
    for low, step, steps in reversed(FIELDS):
        number, digit = divmod(number, steps)
        values.append(low + step * digit)
    py, px, row, receiver, age, vy, vx, y, x = values
    return Report(Vec(x, y), Vec(vx, vy), int(age), int(receiver), int(row), Vec(px, py))
