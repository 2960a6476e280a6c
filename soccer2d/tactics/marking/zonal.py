"""Zonal marking: the assignment of `by_assignment`, measured from the markers' homes. It is ours.

The defence keeps its offside line until the ball is near our area. Then a cost is the squared
distance from a marker's place in the formation. Teammates know those places far better than they
know where each other are, so they disagree less.
"""

from soccer2d.model.choices import Role
from soccer2d.model.geometry import Vec, distance
from soccer2d.tactics.formations.formation import Places
from soccer2d.tactics.formations.four_three_three import CENTRE_BACK, FORWARDS
from soccer2d.tactics.marking.by_assignment import assign_marks, region_end
from soccer2d.tactics.marking.markers import is_defending, markers, receivers_to_mark
from soccer2d.world.scene import Scene

MARKING_STARTS = -24.0  # m, the ball's x
BEHIND_THE_LINE = 3.0  # m; an opponent who is deeper than this is left offside
ZONE = 13.0  # m from a marker's home, beyond which the opponent is left alone


def mark_zones(scene: Scene, formation: Places) -> Role:
    """Return my role: the opponent whom the assignment gives me, if that is in my zone."""
    number, ball = scene.me.number, scene.ball.position
    if ball.x > MARKING_STARTS or not is_defending(scene) or number in FORWARDS:
        return Role(number)
    line = formation(ball, CENTRE_BACK).x
    onside = min(line, ball.x) - BEHIND_THE_LINE
    opponents = [o for o in receivers_to_mark(scene) if onside < o.x < region_end(line)]
    homes = {mate.number: formation(ball, mate.number) for mate in markers(scene)}
    if number not in homes or not opponents:
        return Role(number)
    marks = assign_marks([*homes.values()], [o.position for o in opponents], squared_distance)
    mine = marks[[*homes].index(number)]
    if mine is None or distance(homes[number], opponents[mine]) > ZONE:
        return Role(number)
    return Role(number, opponents[mine].number)


def squared_distance(a: Vec, b: Vec) -> float:
    """Return a cost, in square metres, by which one long run is worse than two short ones."""
    return distance(a, b) ** 2
