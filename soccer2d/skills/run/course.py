"""Holding a course: far from the ball, a player repeats one step for a few cycles.

Most players, most of the time, either jog straight ahead or stand. To work that out again in every
cycle is a large part of a match's cost. So a step is held for a small part of the time that the
ball would need to reach the player. Whether to chase it is asked again at every kick.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(-10, 0), ball=(10, 0))
>>> course = set_course(scene, Dash(60.0), target=Vec(-30, 0), slack=2.0)
>>> [repeats(course, scene.mode_age + later) for later in (1, 2, 3, 4)]
[True, True, True, False]
"""

from soccer2d.model.commands import Action, Dash, Turn
from soccer2d.model.geometry import Vec, distance
from soccer2d.world.memory import Course
from soccer2d.world.scene import Scene

PATIENCE = 0.15  # cycles for which a step is held, for each metre from the ball
LONGEST = 4  # cycles
SPRINT_POWER = 50.0  # A harder dash spends more than a player regains.
LOW_STAMINA = 3000.0  # Below this, a held sprint could cross the server's threshold.
SMALL_TURN = 60.0  # degrees; after a larger moment the player may need to turn again
STAND = Turn(0.0)


def set_course(
    scene: Scene, step: Action, target: Vec, slack: float, patience: float = PATIENCE
) -> Course | None:
    """Return the course that follows from this step, or None if it must not be repeated.

    A straight dash is repeated until the player is within `slack` metres of the target. There,
    after a small turn, the player stands still.
    """
    me = scene.me
    cycles, metres_left = patience * distance(me, scene.ball), distance(me, target) - slack
    if type(step) is Dash:
        if step.direction or (step.power > SPRINT_POWER and me.stamina < LOW_STAMINA):
            return None
        cycles = min(cycles, 100 * metres_left / (step.power + 1))  # Full power is 1 m a cycle.
    elif type(step) is Turn and metres_left < 0 and abs(step.moment) < SMALL_TURN:
        step = STAND
    else:
        return None
    return Course(step, scene.mode_age, min(LONGEST, int(cycles))) if cycles >= 1 else None


def repeats(course: Course, mode_age: int) -> bool:
    """Return whether the course goes on in this cycle, and if so, count it.

    It ends for good if the player did something else in a cycle, or the play mode changed.
    """
    if course.repeated < course.longest and mode_age == course.start + course.repeated + 1:
        course.repeated += 1
        return True
    return False
