"""Where a player without the ball should be, and whether he should go for it instead."""

from collections.abc import Callable

from soccer2d.model.geometry import Vec, distance, resize
from soccer2d.model.pitch import OUR_GOAL, on_pitch
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import Scene

ONSIDE_MARGIN = 1.2  # Metres.
LOOK_AHEAD = 15  # Cycles.
OPPONENT_SPEED = 0.8  # Metres a cycle, with the ball at his feet.


def home(scene: Scene, formation: Callable[[Vec, int], Vec]) -> Vec:
    """His place in the formation for where the ball will next be played, kept onside."""
    ball = scene.ball_after(min(scene.race.first, LOOK_AHEAD))
    place = formation(ball, scene.me.number)
    if place.x < -ONSIDE_MARGIN:
        return place
    return Vec(min(place.x, offside_line(scene.opponents, ball.x) - ONSIDE_MARGIN), place.y)


def should_chase(scene: Scene) -> bool:
    """The ball is for whoever it was passed to, or else for the first of us who can get it."""
    race, number = scene.race, scene.me.number
    if scene.receiver == number:
        return race.mine <= race.teammate_cycles + 4
    if scene.receiver and scene.players[scene.receiver - 1].reach <= race.mine + 2:
        return False
    if race.teammate == 0 and race.teammate_cycles > 2:  # The keeper may prefer to stay at home.
        return race.mine <= int(scene.teammates["reach"][1:].min())
    return race.mine <= race.teammate_cycles


def chase_point(scene: Scene) -> Vec:
    """Where to meet the ball. If an opponent gets it first, somewhere on his way to our goal."""
    race, me = scene.race, scene.me
    meeting = scene.ball_after(race.mine)
    if race.mine <= race.opponent_cycles + 1 and on_pitch(meeting, -1.0):
        return meeting
    start = scene.ball_after(min(race.first, LOOK_AHEAD))
    step = resize(OUR_GOAL - start, OPPONENT_SPEED)
    for cycles in range(0, int(distance(start, OUR_GOAL) / OPPONENT_SPEED), 2):
        point = start + step * cycles
        if distance(me.position, point) <= me.top_speed * (race.first + cycles) + 1.5:
            return point
    return start + resize(step, max(0.0, distance(start, OUR_GOAL) - 6.0))
