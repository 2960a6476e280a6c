"""Our formation: a back four, one holding and two roaming midfielders, two wingers, a striker."""

from collections.abc import Sequence

from soccer2d.model.geometry import Vec
from soccer2d.model.pitch import HALF_LENGTH, HALF_WIDTH
from soccer2d.tactics.formations.formation import Formation, Sample

Line = tuple[Sequence[float], Sequence[float]]

# fmt: off
BALL_X =        (-52.5, -36, -18,   0,  18,  36, 52.5)
# For each of those: a line's x, then how far its two players stand from its middle.
CENTRE_BACKS = ((  -48, -42, -32, -19,  -7,  -1,   0), (3.0, 3.5,  5,  6,  7,  7,  7))
FULL_BACKS =   ((  -48, -42, -32, -18,  -4,   4,   9), (8.5,  10, 14, 17, 19, 20, 20))
ANCHOR =       ((  -43, -36, -24,  -9,   7,  22,  29), (  0,   0,  0,  0,  0,  0,  0))
MIDFIELDERS =  ((  -39, -31, -17,   0,  17,  33,  40), (  8,   9, 10, 11, 11, 10,  8))
WINGERS =      ((  -22, -14,   0,  16,  33,  45,  48), ( 20,  21, 22, 22, 20, 13,  8))
STRIKER =      ((  -13,  -6,   6,  19,  34,  45,  47), (  0,   0,  0,  0,  0,  0,  0))
# For each of those: the share of the ball's y by which the defence, and the rest, shift over.
BACK_SHIFT =    ( 0.15, 0.22, 0.3, 0.3, 0.3, 0.3, 0.3)
FRONT_SHIFT =   (  0.4,  0.4, 0.4, 0.4, 0.35, 0.3, 0.25)
# fmt: on

LINES = (CENTRE_BACKS, FULL_BACKS, ANCHOR, MIDFIELDERS, WINGERS, STRIKER)
CENTRE_BACK = 2  # The shirt whose home marks our defence line.
DEFENDERS = range(2, 6)
WINGER_SHIRTS = range(9, 11)
FORWARDS = range(9, 12)
KEEPER = Vec(-50.0, 0.0)
WIDEST = HALF_WIDTH - 4.0  # m
PULL = 15.0  # m; see `interpolation.pulled`

KICK_OFF = (
    *(KEEPER, Vec(-20, -6), Vec(-20, 6), Vec(-19, -17), Vec(-19, 17), Vec(-14, 0)),
    *(Vec(-8, -10), Vec(-8, 10), Vec(-1.5, -20), Vec(-1.5, 20), Vec(-9.8, 0)),
)


def forward_weight(ball: Vec) -> float:
    """Return a sample's weight, from 1 at our goal line to 2 at theirs (MIRG 2020, §3).

    The paper's "proportional to x" would be negative in our half.
    """
    return 1 + (ball.x + HALF_LENGTH) / (2 * HALF_LENGTH)


def samples_of(lines: Sequence[Line], front_shift: Sequence[float]) -> list[Sample]:
    """Return three samples across the pitch for each of BALL_X, from lines like LINES."""

    def sample(column: int, ball_y: float) -> Sample:
        places = [KEEPER]
        for xs, widths in lines:
            shift = (BACK_SHIFT if len(places) + 1 in DEFENDERS else front_shift)[column] * ball_y
            width = widths[column]
            for y in (-width, width) if width else (0,):
                places.append(Vec(xs[column], max(-WIDEST, min(WIDEST, y + shift))))
        return Sample(Vec(BALL_X[column], ball_y), places)

    return [sample(k, y) for k in range(len(BALL_X)) for y in (-HALF_WIDTH, 0.0, HALF_WIDTH)]


SAMPLES = samples_of(LINES, FRONT_SHIFT)
FOUR_THREE_THREE = Formation(SAMPLES)
WEIGHTED_FOUR_THREE_THREE = Formation(SAMPLES, [forward_weight(s.ball) for s in SAMPLES], PULL)
