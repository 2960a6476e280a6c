"""The formation of `reference`: a 4-3-3 whose back line stays close to the ball.

A high line leaves the opponents little room between our defenders and our midfield, and makes
every pass behind it hard to time. It needs a keeper who comes out for such passes.

>>> from soccer2d.model.geometry import ORIGIN
>>> from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
>>> COMPACT(ORIGIN, 2).x, FOUR_THREE_THREE(ORIGIN, 2).x
(-11.0, -19.0)
"""

from soccer2d.tactics.formations.formation import Formation
from soccer2d.tactics.formations.four_three_three import samples_of

# fmt: off
# As in `four_three_three`, for the ball's x from -52.5 to 52.5: a line's x, and its half width.
CENTRE_BACKS = ((  -47, -37.5, -25,   -11, -2.5, -0.5,    0), (  3, 3.5,  5,    6,    7,  7,  7))
FULL_BACKS =   ((  -47, -37.5, -25, -10.5,    0,    6,   10), (  8,  10, 14, 16.5, 18.5, 19, 19))
ANCHOR =       ((-43.5,   -36, -23,  -7.5,    9,   23,   31), (  0,   0,  0,    0,    0,  0,  0))
MIDFIELDERS =  ((  -40,   -32, -16,     1, 17.5,   35, 41.5), (7.5,   9, 10, 10.5,  9.5,  8,  7))
WINGERS =      ((-23.5,   -16,  -2,    15,   33,   44, 48.5), ( 18,  19, 20,   20, 16.5, 10,  7))
STRIKER =      ((-14.5,    -9,   4,    18,   34,   45,   48), (  0,   0,  0,    0,    0,  0,  0))
FRONT_SHIFT =   ( 0.44,  0.44, 0.44, 0.44, 0.38, 0.33, 0.27)
# fmt: on

LINES = (CENTRE_BACKS, FULL_BACKS, ANCHOR, MIDFIELDERS, WINGERS, STRIKER)
COMPACT = Formation(samples_of(LINES, FRONT_SHIFT))
