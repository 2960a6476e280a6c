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
from collections.abc import Sequence
from typing import NamedTuple

from soccer2d.model.commands import SAY_ALPHABET
from soccer2d.model.geometry import ORIGIN, Vec, new_tuple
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
    (-52.0, 1.0, 105),  # and that player's place.
    (-34.0, 1.0, 69),
)
BASES = [steps for _, _, steps in FIELDS]
CAPACITY = math.prod(BASES)
LETTERS = len(SAY_ALPHABET)
VALUES = {letter: value for value, letter in enumerate(SAY_ALPHABET)}


class Report(NamedTuple):
    """The ball as it will leave the speaker's foot, whom it is for, and one player just seen."""

    ball: Vec = ORIGIN
    ball_velocity: Vec = ORIGIN
    ball_age: int = 0
    receiver: int = 0  # A shirt number, or 0.
    row: int = NOBODY
    player: Vec = ORIGIN


def encode(report: Report) -> str:
    """Return the ten characters that say the report, rounded to the steps of its fields."""
    (x, y), (vx, vy), age, receiver, row, (px, py) = report
    values, digits = (x, y, vx, vy, age, receiver, row, px, py), []
    for value, (low, step, steps) in zip(values, FIELDS, strict=True):
        digit = round((value - low) / step)
        digits.append(0 if digit < 0 else digit if digit < steps else steps - 1)
    return MARK + spell_number(pack_digits(digits, BASES), DIGITS)


def read_report(text: str) -> Report | None:
    """Return the report that the words spell, or None if they are not in our format."""
    if len(text) != 1 + DIGITS or text[0] != MARK or text.strip(SAY_ALPHABET):
        return None
    number = 0
    for character in text[:0:-1]:
        number = number * LETTERS + VALUES[character]
    if number >= CAPACITY:
        return None
    digits = zip(unpack_digits(number, BASES), FIELDS, strict=True)
    x, y, vx, vy, age, receiver, row, px, py = [low + step * d for d, (low, step, _) in digits]
    ball, velocity = new_tuple(Vec, (x, y)), new_tuple(Vec, (vx, vy))
    player = new_tuple(Vec, (px, py))
    return new_tuple(Report, (ball, velocity, int(age), int(receiver), int(row), player))


@functools.lru_cache(maxsize=64)  # Ten teammates hear the same words.
def decode(text: str) -> Report | None:
    """Return what `read_report` does, without working it out again."""
    return read_report(text)


def pack_digits(digits: Sequence[int], bases: Sequence[int]) -> int:
    """Return the one number that has these digits, of which the first counts most.

    >>> pack_digits([2, 30, 15], [24, 60, 60]), unpack_digits(9015, [24, 60, 60])
    (9015, [2, 30, 15])
    """
    number = 0
    for digit, base in zip(digits, bases, strict=True):
        number = number * base + digit
    return number


def unpack_digits(number: int, bases: Sequence[int]) -> list[int]:
    """Return the digits that `pack_digits` made the number from."""
    digits = []
    for base in reversed(bases):
        number, digit = divmod(number, base)
        digits.append(digit)
    return digits[::-1]


def spell_number(number: int, size: int) -> str:
    """Return the number in that many characters, of which the first counts least."""
    text = ""
    for _ in range(size):
        number, digit = divmod(number, len(SAY_ALPHABET))
        text += SAY_ALPHABET[digit]
    return text
