"""Where the offside line is believed to be."""

from collections.abc import Sequence

from soccer2d.model.compiled import kernel
from soccer2d.model.pitch import HALF_LENGTH
from soccer2d.model.table import Table
from soccer2d.world.beliefs import NEVER, Track


def onside_limit(opponent_xs: Sequence[float], ball_x: float) -> float:
    """Return the highest x, in metres, at which we are onside, when every opponent is known.

    This is the plain rule. `offside_line` is compiled, and allows for a keeper who was not seen.
    """
    deepest_first = sorted(opponent_xs, reverse=True)
    second_last = deepest_first[1] if len(deepest_first) > 1 else 0.0
    return max(second_last, ball_x, 0.0)


@kernel
def offside_line(opponents: Table[Track], ball_x: float) -> float:
    """The x beyond which we are offside: the second-last opponent, the ball or the halfway line.

    A keeper whom we have not seen is taken to be in their goal.
    """
    last, second_last, keeper_seen = 0.0, 0.0, False
    for i in range(len(opponents)):
        if opponents[i].age < NEVER:
            x, keeper_seen = opponents[i].x, keeper_seen or opponents[i].goalie
            last, second_last = max(last, x), max(second_last, min(last, x))
    return max(ball_x, second_last if keeper_seen else min(last, HALF_LENGTH))
