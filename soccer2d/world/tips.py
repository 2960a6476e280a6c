"""A tip: three players whom the speaker has just seen, in the ten characters of a `say`.

A player with the ball sees a sixth of the pitch in each cycle, and needs to know all of it. So the
teammates nearby tell what they see. Each of the three players is one digit of a large number, which
holds a place, a rough step, and whether this is an opponent or the speaker.

>>> digit = pack_player(Spotted(OPPONENT, Vec(10.0, -3.3), Vec(0.0, 0.9)))
>>> tip = read_words(spell_tip(digit))
>>> who, place, step = unpack_player(tip.number)
>>> who == OPPONENT, round(place.y, 1), round(step.y, 1)
(True, -3.2, 0.9)
"""

import functools
from typing import NamedTuple

from soccer2d.model.commands import SAY_ALPHABET, SAY_LENGTH
from soccer2d.model.compiled import formula
from soccer2d.model.geometry import ORIGIN, Vec, clamp, direction, length, polar
from soccer2d.world.messages import LETTERS, MARK, VALUES, Report, decode

NO_ONE, OPPONENT, SPEAKER = range(3)
PLAYERS = 3  # in a tip
GRID = 0.4  # m between two places
COLUMNS = 263
ROWS = 171
WAYS = 8  # directions of a step
JOG = 0.45  # m a cycle
SPRINT = 0.9  # m a cycle
STEPS = 1 + 2 * WAYS  # A player stands, jogs or sprints.
BASE = 1 + 2 * STEPS * COLUMNS * ROWS  # The digit 0 means that there is no player.
FIRST_LETTERS = SAY_ALPHABET.replace(MARK, "")  # Words that start with the mark are a `Report`.
PAIRS = [low + high for high in SAY_ALPHABET for low in SAY_ALPHABET]  # The digits of base 74².


class Tip(NamedTuple):
    """What a teammate has seen. The number's digits, in base BASE, are packed players."""

    number: int


class Spotted(NamedTuple):
    """One player of a tip."""

    who: int  # NO_ONE, OPPONENT or SPEAKER.
    place: Vec
    step: Vec  # The player's last, in metres.


@formula
def pack_player(player: Spotted) -> int:
    """Return the digit for that player, with the place and the step rounded."""
    column = round(clamp(player.place.x / GRID + COLUMNS // 2, 0.0, COLUMNS - 1.0))
    row = round(clamp(player.place.y / GRID + ROWS // 2, 0.0, ROWS - 1.0))
    speed, way = length(player.step), round(direction(player.step) * WAYS / 360) % WAYS
    step = 0 if speed < JOG / 2 else 1 + way + WAYS * (speed > (JOG + SPRINT) / 2)
    return 1 + (((player.who - OPPONENT) * STEPS + step) * COLUMNS + column) * ROWS + row


@formula
def unpack_player(number: int) -> Spotted:
    """Return the player in the number's lowest digit."""
    if number % BASE == 0:
        return Spotted(NO_ONE, ORIGIN, ORIGIN)
    rest, row = divmod(number % BASE - 1, ROWS)
    rest, column = divmod(rest, COLUMNS)
    who, step = divmod(rest, STEPS)
    place = Vec((column - COLUMNS // 2) * GRID, (row - ROWS // 2) * GRID)
    speed = SPRINT if step > WAYS else JOG if step else 0.0
    return Spotted(OPPONENT + who, place, polar(speed, (step - 1) * 360 / WAYS))


def spell_tip(number: int) -> str:
    """Return the ten characters that say a tip's number, of which the first counts least.

    Several players spell a tip in each cycle. Pairs of letters take half of `spell_number`'s time.
    """
    rest, first = divmod(number, len(FIRST_LETTERS))
    text, base = FIRST_LETTERS[first], len(PAIRS)
    for _ in range((SAY_LENGTH - 1) // 2):
        text += PAIRS[rest % base]
        rest //= base
    return text + SAY_ALPHABET[rest]


@functools.lru_cache(maxsize=64)  # Several teammates may hear the same words.
def read_words(text: str) -> Report | Tip | None:
    """Return the report or the tip that the words spell, or None if they are neither."""
    if len(text) != SAY_LENGTH or text[0] == MARK or text.strip(SAY_ALPHABET):
        return decode(text)
    number = 0
    for character in text[:0:-1]:
        number = number * LETTERS + VALUES[character]
    number = number * len(FIRST_LETTERS) + FIRST_LETTERS.index(text[0])
    return Tip(number) if number < BASE**PLAYERS else None
