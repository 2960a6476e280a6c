"""A line that holds: each defender stays level with the others, but across from a forward.

A marker who follows an opponent back breaks the offside line. A marker who stays at home lets a
winger run freely. So until the ball nears our area, a defender takes only the opponent's y. Then
the midfielders join in, and all mark tightly, the most dangerous opponents first. Who marks whom is
an assignment, as in `by_assignment`, but a marker may take nobody.

>>> from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((-18, 17), (0, 0), [(-3, 0)], [(50, 0), (0.5, 0), (-16, 26)], number=5)
>>> hold_the_line(scene, FOUR_THREE_THREE)
Role(place=5, mark=3)
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from soccer2d.model.choices import Role
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, clamp, distance, resize
from soccer2d.model.pitch import OUR_GOAL, TEAM_SIZE
from soccer2d.model.table import Table
from soccer2d.skills.run.chase import next_touch
from soccer2d.tactics.formations.formation import Places
from soccer2d.tactics.formations.four_three_three import CENTRE_BACK, DEFENDERS, FORWARDS
from soccer2d.tactics.marking.markers import MAX_AGE, holder_number, is_defending
from soccer2d.world.beliefs import Track
from soccer2d.world.intercept_table import FORGOTTEN
from soccer2d.world.scene import Scene

TIGHT_FROM = -30.0  # m, the ball's x
TIGHT_MARKERS = range(CENTRE_BACK, FORWARDS.start)  # shirt numbers
BACKS = len(DEFENDERS)
SAFE_BALL = 8  # cycles from their nearest player, beyond which our ball needs no cover
BEHIND = 4.0  # m behind the line, within which an opponent counts
AHEAD = 9.0  # m in front of the line, within which an opponent counts
AHEAD_WHEN_TIGHT = 20.0  # m
EXTRA_DANGER = 3  # an opponent at our goal counts this many times more than a distant one
DISTANCE_EXPONENT = 1.5  # above 1, so that two short runs cost less than one long one
ZONE = 14.0  # m from a marker, beyond which it is better to stay at home
ROAMING_ZONE = 11.0  # m
DANGER_RANGE = 30.0  # m from our goal
GOAL_SIDE = 0.7  # m from the opponent toward our goal, when marking is tight
BALL_SIDE = 0.9  # m from the opponent toward the ball, when marking is tight
CUSHION = 2.0  # m that a defender in the line would like to be deeper than the opponent
LEVEL = 1.0  # m that a defender may be from the line
INSIDE = 0.8  # m that a defender stands nearer to the ball's side than the opponent


def hold_the_line(scene: Scene, formation: Places) -> Role:
    """Return my role: the opponent whom the cheapest assignment gives me, if it gives me one."""
    number = scene.me.number
    if number not in TIGHT_MARKERS:
        return Role(number)
    ball = next_touch(scene)
    tight = ball.x < TIGHT_FROM
    shirts = TIGHT_MARKERS if tight else DEFENDERS
    is_safe = not is_defending(scene) and (tight or scene.race.opponent_cycles > SAFE_BALL)
    if number not in shirts or (is_safe and ball.x < 0):
        return Role(number)
    return Role(number, cheapest_mark(scene, formation, shirts))


def cheapest_mark(
    scene: Scene, formation: Places, shirts: range, busy: int = 0, midfield_roams: bool = False
) -> int:
    """Return the opponent whom I get when these shirts share out the marking, or 0 for nobody.

    The teammate who is `busy` marks nobody. If that is 0, it is the one who is first to the ball.
    A midfield that roams also marks opponents who are far in front of our line.
    """
    ball = next_touch(scene)
    homes = np.array([metres for shirt in shirts for metres in formation(ball, shirt)], float)
    holder = holder_number(scene)
    costs = marking_costs(scene.players, homes.reshape(-1, 2), ball.x, holder, busy, midfield_roams)
    columns = linear_sum_assignment(costs)[1]  # It does what `hungarian` does, but is compiled.
    column = int(columns[scene.me.number - CENTRE_BACK])
    return column + 1 if column < TEAM_SIZE else 0


@kernel
def marking_costs(
    players: Table[Track],
    homes: NDArray[np.float64],
    ball_x: float,
    holder: int,
    busy: int,
    midfield_roams: bool,
) -> NDArray[np.float64]:
    """Return the table of costs: a row for each of `homes`, which starts with the centre back's.

    There is a column for each opponent, and then a free one for each marker to take nobody.
    """
    line = homes[0, 0]
    deepest = min(line, ball_x) - BEHIND
    highest = line + (AHEAD_WHEN_TIGHT if ball_x < TIGHT_FROM else AHEAD)
    costs = np.zeros((len(homes), TEAM_SIZE + len(homes)))
    busy = busy or _chaser_number(players)
    for row in range(len(homes)):
        mate = players[CENTRE_BACK - 1 + row]
        is_free = mate.age < FORGOTTEN and not mate.doubted and mate.number != busy
        place = (Vec(homes[row, 0], homes[row, 1]) + mate.position) * 0.5
        roams = midfield_roams and row >= BACKS
        zone, limit = (ROAMING_ZONE, math.inf) if roams else (ZONE, highest)
        for column in range(TEAM_SIZE):
            opponent = players[TEAM_SIZE + column]
            is_seen = opponent.age <= MAX_AGE and not opponent.doubted
            is_receiver = not opponent.goalie and opponent.number != holder
            counts = is_free and is_seen and is_receiver and deepest < opponent.x < limit
            costs[row, column] = _cost(place, opponent.position, zone) if counts else math.inf
    return costs


@formula
def _cost(place: Vec, opponent: Vec, zone: float) -> float:
    """Return less than 0 if marking that opponent is better than marking nobody."""
    danger = 1 + EXTRA_DANGER * max(0.0, 1 - distance(opponent, OUR_GOAL) / DANGER_RANGE)
    return danger * (math.pow(distance(place, opponent) / zone, DISTANCE_EXPONENT) - 1)


@formula
def _chaser_number(players: Table[Track]) -> int:
    first = 1
    for row in range(2, TEAM_SIZE):
        if players[row].reach < players[first].reach:
            first = row
    return first + 1


def level_or_tight(formation: Places, scene: Scene, opponent: Vec) -> Vec:
    """Return where the marker stands: level with our line, or tight once the ball is near."""
    ball = next_touch(scene)
    if ball.x < TIGHT_FROM:
        return tight_spot(opponent, ball)
    return level_spot(opponent, ball, formation(ball, CENTRE_BACK).x, LEVEL)


def tight_spot(opponent: Vec, ball: Vec) -> Vec:
    """Return the place beside the opponent, toward our goal and toward the ball."""
    goal_side = opponent + resize(OUR_GOAL - opponent, GOAL_SIDE)
    return goal_side + resize(ball - opponent, BALL_SIDE)


def level_spot(opponent: Vec, ball: Vec, line: float, step_up: float) -> Vec:
    """Return the place across from the opponent, at most `step_up` metres in front of our line."""
    return Vec(
        clamp(opponent.x - CUSHION, line - LEVEL, line + step_up),
        opponent.y + clamp(ball.y - opponent.y, -INSIDE, INSIDE),
    )
