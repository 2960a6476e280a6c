"""A high line, with the midfielders in the passing lanes in front of it.

It is `back_line` with three changes. A defender may step up several metres to an opponent, but
hardly drop behind the line. The midfielders mark as soon as the ball is in our half. And the player
who is left out of the marking is the one who blocks, who need not be the nearest to the ball.

>>> from soccer2d.tactics.formations.compact import COMPACT
>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((-5, 10), (-5, -9), [(-8, -8)], [(50, 0), (-4.5, -9), (0, 15)], number=8)
>>> mark_in_our_half(scene, COMPACT)
Role(place=8, mark=3)
"""

from soccer2d.model.choices import Role
from soccer2d.model.geometry import Vec, resize
from soccer2d.skills.run.chase import next_touch
from soccer2d.tactics.first_defender import blocker
from soccer2d.tactics.formations.formation import Places
from soccer2d.tactics.formations.four_three_three import CENTRE_BACK, DEFENDERS
from soccer2d.tactics.marking.back_line import (
    SAFE_BALL,
    TIGHT_FROM,
    TIGHT_MARKERS,
    cheapest_mark,
    level_spot,
    tight_spot,
)
from soccer2d.tactics.marking.markers import is_defending
from soccer2d.world.scene import Scene

STEP_UP = 3.5  # m that a defender may be in front of the line
IN_THE_LANE = 1.5  # m from the opponent toward the ball
LINE = "line"  # The note that holds the x of the formation's line.


def mark_in_our_half(scene: Scene, formation: Places) -> Role:
    """Return my role: the opponent whom the cheapest assignment gives me, if it gives me one."""
    number = scene.me.number
    if number not in TIGHT_MARKERS:
        return Role(number)
    ball, defending = next_touch(scene), is_defending(scene)
    shirts = TIGHT_MARKERS if defending and ball.x < 0 else DEFENDERS
    is_safe = not defending and (ball.x < TIGHT_FROM or scene.race.opponent_cycles > SAFE_BALL)
    if number not in shirts or (is_safe and ball.x < 0):
        return Role(number)
    scene.memory.notes[LINE] = round(formation(ball, CENTRE_BACK).x, 1)
    busy = blocker(scene) if defending else 0
    return Role(number, cheapest_mark(scene, formation, shirts, busy, midfield_roams=True))


def in_line_or_in_the_lane(scene: Scene, opponent: Vec) -> Vec:
    """Return where a marker stands: in our line or in a pass's way, or tight near our goal."""
    ball = next_touch(scene)
    if ball.x < TIGHT_FROM:
        return tight_spot(opponent, ball)
    if scene.me.number not in DEFENDERS:
        return opponent + resize(ball - opponent, IN_THE_LANE)
    return level_spot(opponent, ball, scene.memory.notes.get(LINE, opponent.x), STEP_UP)
