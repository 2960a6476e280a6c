"""Who takes which place in the formation (MIRG 2020, §4 and §7).

The keeper is fixed, and the player nearest to the ball takes the place nearest to it. The others
are assigned by MMDR. The paper names the Hungarian method, but asks for the shortest longest run,
no collisions and an answer that stays as the players advance, and only MMDR gives all three.

With priorities (§7), marking roles are filled first, and each replaces the nearest place. Ours:
who is marked, and that a teammate not seen for long is taken to be at home.

>>> with_priorities([Vec(0, 0), Vec(9, 0)], first=[Vec(1, 0)], rest=[Vec(-1, 0)])
[0, 1]
"""

from collections.abc import Sequence

from soccer2d.model.choices import Role
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.pitch import OUR_GOAL, TEAM_SIZE
from soccer2d.tactics.formations.formation import Places
from soccer2d.tactics.makespan import mmdr
from soccer2d.tactics.marking.markers import is_defending, receivers_to_mark
from soccer2d.world.beliefs import Track
from soccer2d.world.scene import Scene, known

OUTFIELD = range(2, TEAM_SIZE + 1)
MAX_AGE = 10  # cycles
MARKING_RANGE = 28.0  # m from our goal
MOST_MARKED = 4


def assign_marks_then_roles(scene: Scene, formation: Places) -> Role:
    """Return the opponent or the place that falls to me. Those nearest our goal are marked (§7)."""
    opponents = receivers_to_mark(scene) if is_defending(scene) else []
    close = [opponent for opponent in opponents if distance(opponent, OUR_GOAL) < MARKING_RANGE]
    close.sort(key=lambda opponent: distance(opponent, OUR_GOAL))
    return assign_roles(scene, formation, close[:MOST_MARKED])


def assign_roles(scene: Scene, formation: Places, marked: Sequence[Track] = ()) -> Role:
    """Return the place that falls to me (§4), unless one of the `marked` opponents does."""
    ball, me = scene.ball.position, scene.me.number
    places = {number: formation(ball, number) for number in OUTFIELD}
    seen = {mate.number: mate.position for mate in known(scene.teammates, MAX_AGE)}
    players = {number: seen.get(number, place) for number, place in places.items()}
    on_ball, ball_place = _pop_nearest(players, ball), _pop_nearest(places, ball)
    if me == on_ball:
        return Role(ball_place)
    roles = [Role(_pop_nearest(places, opponent.position), opponent.number) for opponent in marked]
    roles += [Role(number) for number in places]
    first = [opponent.position for opponent in marked]
    picks = with_priorities([*players.values()], first, [*places.values()])
    return roles[picks[[*players].index(me)]]


def with_priorities(players: Sequence[Vec], first: Sequence[Vec], rest: Sequence[Vec]) -> list[int]:
    """Return for each player an index into `first + rest`. `first` gets its pick of the players."""
    roles = {player: role for role, player in enumerate(mmdr(first, players))}
    others = [i for i in range(len(players)) if i not in roles]
    for i, role in zip(others, mmdr([players[i] for i in others], rest), strict=True):
        roles[i] = len(first) + role
    return [roles[i] for i in range(len(players))]


def _pop_nearest(places: dict[int, Vec], point: Vec) -> int:
    """Remove the shirt whose place is nearest to the point, and return its number."""
    number = min(places, key=lambda number: distance(places[number], point))
    del places[number]
    return number
