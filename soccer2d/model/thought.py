"""What a player believed in one cycle and why he acted, as plain data for the replay."""

from collections.abc import Sequence
from typing import Any, NamedTuple

GRID = 0.5  # Metres: the step in which other players' places are kept.
UNSEEN = 127  # In place of an age.
MAX_TEXT = 200  # Characters.


class Option(NamedTuple):
    """A `Choice`, rounded."""

    play: str
    x: float
    y: float
    score: float
    odds: float
    receiver: int


class Thought(NamedTuple):
    """All places are in his team's frame, in which he attacks toward +x."""

    cycle: int
    me: Sequence[float]  # x, y, where he faces, and the width of his view.
    ball: Sequence[float]  # x, y and age.
    players: str  # In hex, a signed byte each for x/GRID, y/GRID and age; teammates first.
    ours: bool  # Does he think that his team has the ball?
    doing: str
    action: str
    target: Sequence[float]  # Where he is running to, or empty.
    chosen: Option | None
    rivals: Sequence[Option]  # The best first.
    decided_by: Sequence[str]  # The student's functions that ran for the decision,
    helped_by: Sequence[str]  # and those that ran for perceiving and talking.


def thought_from_plain(data: Any) -> Thought:
    """Raises ValueError or TypeError unless it is what JSON makes of a Thought."""
    cycle, me, ball, players, ours, doing, action, target, chosen, rivals, *functions = data
    if len(me) != 4 or len(ball) != 3 or len(bytes.fromhex(players)) != 66:
        raise ValueError("a thought lacks some beliefs")
    decided_by, helped_by = (tuple(map(_text, names)) for names in functions)
    return Thought(
        *(int(cycle), _numbers(me), _numbers(ball), players, bool(ours)),
        *(_text(doing), _text(action), _numbers(target), _option(chosen) if chosen else None),
        *(tuple(map(_option, rivals)), decided_by, helped_by),
    )


def _option(data: Any) -> Option:
    play, x, y, score, odds, receiver = data
    return Option(_text(play), float(x), float(y), float(score), float(odds), int(receiver))


def _numbers(data: Any) -> tuple[float, ...]:
    return tuple(map(float, data))


def _text(data: Any) -> str:
    return str(data)[:MAX_TEXT]
