"""Runs to the gaps between defenders (Alice, §2.3).

A vertex of the opponents' Voronoi diagram is as far from its three nearest as a point there can
be. When a player's home is in their penalty area, he runs to the vertex there with the best

    w₁·distance from home + w₂·distance from himself + w₃·(can shoot)

Ours: the weights; that he stays onside; and that he can shoot if nobody is within 1.5 m of the
line to the goal. With under three opponents, or all in a line, there is no vertex.

>>> vertices([Vec(40, -6), Vec(40, 6), Vec(46, 0)])
[Vec(x=40.0, y=0.0)]
"""

from collections.abc import Sequence

from scipy.spatial import QhullError, Voronoi

from soccer2d.model.geometry import Vec, distance, distance_to_segment
from soccer2d.model.pitch import THEIR_GOAL, in_our_penalty_area, on_pitch
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import Scene, known

HOME_WEIGHT, SELF_WEIGHT, SHOT_BONUS = -1.0, -0.5, 4.0
SHOT_CLEARANCE = 1.5  # Metres.
ONSIDE_MARGIN = 0.8


def vertices(sites: Sequence[Vec]) -> list[Vec]:
    if len(set(sites)) < 3:
        return []
    try:
        return [
            Vec(x + 0.0, y + 0.0) for x, y in Voronoi(sorted(set(sites))).vertices.round(9).tolist()
        ]
    except QhullError:
        return []


def voronoi_run(scene: Scene, home: Vec) -> Vec | None:
    if not _in_their_area(home):
        return None
    opponents = known(scene.opponents)
    line = offside_line(scene.opponents, scene.ball.x) - ONSIDE_MARGIN
    gaps = [
        v for v in vertices([o.position for o in opponents]) if _in_their_area(v) and v.x <= line
    ]

    def score(gap: Vec) -> float:
        lanes = (
            distance_to_segment(o.position, gap, THEIR_GOAL) for o in opponents if not o.goalie
        )
        can_shoot = all(lane > SHOT_CLEARANCE for lane in lanes)
        travel = HOME_WEIGHT * distance(gap, home) + SELF_WEIGHT * distance(gap, scene.me)
        return travel + SHOT_BONUS * can_shoot

    return max(gaps, key=score, default=None)


def _in_their_area(point: Vec) -> bool:
    return in_our_penalty_area(-point, 0.0) and on_pitch(point, 0.0)
