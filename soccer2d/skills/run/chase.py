"""Going for the ball: who does it, and where the ball will be met. It rests on `scene.race`."""

from soccer2d.model.geometry import Vec
from soccer2d.model.pitch import on_pitch
from soccer2d.world.scene import Scene

LOOK_AHEAD = 15  # cycles
RECEIVERS_CLAIM = 4  # cycles by which a pass's receiver may be slower, and still go for it
INTRUDERS_LEAD = 2  # cycles by which another player must be quicker, to go for that pass
KEEPER_ROW = 0
KEEPERS_BALL = 2  # cycles from the ball, within which the keeper is sure to take it


def next_touch(scene: Scene) -> Vec:
    """Return where the ball will be when someone next plays it, or 15 cycles on if that is sooner.

    >>> from soccer2d.world.scene import make_scene
    >>> round(next_touch(make_scene(me=(6, 0), ball=(0, 0), ball_velocity=(2, 0))).x)
    6
    """
    cycles = scene.race.first
    return scene.ball_after(cycles if cycles < LOOK_AHEAD else LOOK_AHEAD)


def should_chase(scene: Scene) -> bool:
    """Return whether this player is the pass's receiver, or the first of us to reach the ball."""
    race, receiver = scene.race, scene.receiver
    if receiver == scene.me.number:
        return race.mine <= race.teammate_cycles + RECEIVERS_CLAIM
    if race.teammate == KEEPER_ROW and race.teammate_cycles > KEEPERS_BALL:
        # The keeper may stay in the goal, so the race is between the others.
        is_first = race.mine <= int(scene.teammates["reach"][1:].min())
    else:
        is_first = race.mine <= race.teammate_cycles
    if is_first and receiver:
        return scene.players[receiver - 1].reach > race.mine + INTRUDERS_LEAD
    return is_first


def meeting_point(scene: Scene) -> Vec | None:
    """Return where to meet the ball. None if an opponent clearly gets it first, or it goes out."""
    race = scene.race
    meeting = scene.ball_after(race.mine)
    return meeting if race.mine <= race.opponent_cycles + 1 and on_pitch(meeting, -1.0) else None
