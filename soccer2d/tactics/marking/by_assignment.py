"""Hungarian man-marking: marking as an assignment problem (ITAndroids 2018, §3.2 and §3.3).

1. The opponents who count are those in a full-width region that starts at our defence line. It is
   15 m long, and grows to 25 m as that line nears our goal. The ball's holder is one of
   them, if inside the region.
2. A table of costs has a row for each marker and a column for each opponent. A cost is the distance
   between the two. Dummy columns, which cost nothing, make the table square.
3. `hungarian` gives each row a column of its own, so that the total cost is least.
4. A player who draws a dummy keeps to the formation. The others go to a place beside
   their opponents, and the one who draws the holder presses: see `spots`.

Each player solves it on their own beliefs, so two may disagree. The markers all run at once, so the
last to arrive decides when the defence is set. For that, §3.3 proposes MMDR in place of step 3:
the assignment whose longest run is shortest.

Ours: MMDR is used once the ball is within 25 m of our goal; the region reaches back to the goal
line, as an opponent behind the defence is not always offside; the forwards do not mark; and of too
many opponents, those farthest from our goal are dropped.

>>> assign_marks([Vec(-30, -5), Vec(-30, 5), Vec(-20, 0)], [Vec(-28, 9), Vec(-31, 0)])
[1, 0, None]
"""

from collections.abc import Callable, Sequence

from soccer2d.model.choices import Role
from soccer2d.model.geometry import Vec, clamp, distance
from soccer2d.model.pitch import HALF_LENGTH, OUR_GOAL
from soccer2d.tactics.formations.formation import Places
from soccer2d.tactics.formations.four_three_three import CENTRE_BACK, FORWARDS
from soccer2d.tactics.hungarian import hungarian
from soccer2d.tactics.makespan import mmdr
from soccer2d.tactics.marking.markers import is_defending, markers, opponents_to_mark
from soccer2d.world.scene import Scene

SHORTEST_REGION = 15.0  # m
LONGEST_REGION = 25.0  # m
URGENT = 25.0  # m from the ball to our goal

Cost = Callable[[Vec, Vec], float]  # From a marker's place and an opponent's.


def mark_by_assignment(scene: Scene, formation: Places) -> Role:
    """Return my role: the opponent whom the assignment gives me, if it gives me one."""
    number, ball = scene.me.number, scene.ball.position
    if not is_defending(scene) or number in FORWARDS:
        return Role(number)
    end = region_end(formation(ball, CENTRE_BACK).x)
    opponents = [opponent for opponent in opponents_to_mark(scene) if opponent.x < end]
    places = {mate.number: mate.position for mate in markers(scene)}
    if number not in places:
        return Role(number)
    assign = assign_by_makespan if distance(ball, OUR_GOAL) < URGENT else assign_marks
    marks = assign([*places.values()], [opponent.position for opponent in opponents])
    mine = marks[[*places].index(number)]
    return Role(number, 0 if mine is None else opponents[mine].number)


def region_end(defence_line: float) -> float:
    """Return the x up to which opponents are marked, from the x of our defence line.

    >>> region_end(0.0), region_end(-52.5)
    (15.0, -27.5)
    """
    depth = clamp(-defence_line / HALF_LENGTH, 0, 1)
    return defence_line + SHORTEST_REGION + (LONGEST_REGION - SHORTEST_REGION) * depth


def assign_marks(
    players: Sequence[Vec], opponents: Sequence[Vec], cost: Cost = distance
) -> list[int | None]:
    """Return for each player the index of the opponent to mark, or None for a dummy."""
    kept = sorted(range(len(opponents)), key=lambda i: distance(opponents[i], OUR_GOAL))
    dummies = [None] * len(players)
    columns: list[int | None] = [*kept, *dummies][: len(players)]
    costs = [[0.0 if i is None else cost(p, opponents[i]) for i in columns] for p in players]
    return [columns[column] for column in hungarian(costs)]


def assign_by_makespan(players: Sequence[Vec], opponents: Sequence[Vec]) -> list[int | None]:
    """Return marks like those of `assign_marks`, but such that the longest run is shortest."""
    kept = sorted(range(len(opponents)), key=lambda i: distance(opponents[i], OUR_GOAL))
    marks: list[int | None] = [None] * len(players)
    # `mmdr` gives each of its first list a partner, and there may be fewer opponents than players.
    for rank, player in enumerate(mmdr([opponents[i] for i in kept[: len(players)]], players)):
        marks[player] = kept[rank]
    return marks
