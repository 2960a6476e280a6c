"""Playing to the score and the clock.

A win gives 3 points and a draw 1. So late in a match, a team that leads has more to lose by a goal
against it than to win by another of its own, and a team that is behind has nothing to lose. We take
each team's goals in the time that is left as a Poisson number, and compare what the two goals would
do to the expected points.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((0, 0), (5, 0))
>>> scene.cycle, scene.lead = 5700, 1
>>> fear(scene) > 1, adapt_to_the_score(scene, lambda ball, number: ball)(Vec(0, 0), 7).x < 0
(True, True)
"""

import functools
import math

from soccer2d.model.geometry import Vec, clamp, new_tuple
from soccer2d.tactics.formations.formation import Places
from soccer2d.tactics.formations.four_three_three import DEFENDERS
from soccer2d.world.scene import Scene

GOALS_A_CYCLE = 2.0 / 6000  # for each team
MOST_GOALS = 10  # that are counted for one team
GOAL_DIFFERENCE = 0.3  # points that a goal is worth for itself, since it breaks ties in a table
LEAST_FEAR = 0.5
MOST_FEAR = 2.0
PERIOD = 100  # cycles for which the stakes stay the same
LATE = 1500  # cycles before the end, from which the formation changes
SHIFT = 6.0  # m by which the team stands as if the ball were deeper, when its fear is doubled


def fear(scene: Scene) -> float:
    """Return how many times more a goal against us matters now than a goal for us."""
    return _fear(scene.lead, _cycles_left(scene) // PERIOD)


def adapt_to_the_score(scene: Scene, formation: Places) -> Places:
    """Return the formation, but late in a match deeper if we lead, and higher if we need a goal."""
    if (left := _cycles_left(scene)) > LATE:
        return formation
    return _shifted(formation, -SHIFT * math.log2(_fear(scene.lead, left // PERIOD)))


def expected_points(lead: int, goals: float) -> float:
    """Return the points that we can expect, if each team will score about so many more goals."""
    chances = [math.exp(-goals) * goals**n / math.factorial(n) for n in range(MOST_GOALS + 1)]
    points = GOAL_DIFFERENCE * lead
    for ours, p in enumerate(chances):
        for theirs, q in enumerate(chances):
            points += p * q * (3 if lead + ours > theirs else 1 if lead + ours == theirs else 0)
    return points


@functools.cache
def _fear(lead: int, periods_left: int) -> float:
    goals = GOALS_A_CYCLE * PERIOD * (periods_left + 1)
    worse, now, better = (expected_points(lead + change, goals) for change in (-1, 0, 1))
    return clamp((now - worse) / (better - now), LEAST_FEAR, MOST_FEAR)


def _shifted(formation: Places, metres: float) -> Places:
    """The defenders never drop, since a deep line lets in more goals and not fewer."""

    def shifted(ball: Vec, number: int) -> Vec:
        if metres < 0 and number in DEFENDERS:
            return formation(ball, number)
        return formation(new_tuple(Vec, (ball.x + metres, ball.y)), number)

    return shifted


def _cycles_left(scene: Scene) -> int:
    """Return the cycles until the end of normal time, or of extra time once that has begun."""
    rules, cycle = scene.rules, scene.cycle
    if rules.normal_end <= 0:  # The match has no end.
        return 4 * LATE
    end = int(rules.extra_end if cycle > rules.normal_end else rules.normal_end)
    return end - cycle if end > cycle else 0
