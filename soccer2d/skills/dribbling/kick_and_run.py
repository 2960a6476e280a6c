"""Dribbling by kick and run: plan a short run, and send the ball to where it will end.

Runs of four lengths are tried in 18 directions. If the ball already rolls to about where a run
would end, the player can also run on without a touch. `possible_dribbles` gives you all of these,
with their odds, for a score of your own. `find_dribbles` scores them by `expected_value`.

>>> from soccer2d.world.scene import make_scene
>>> scenes = [make_scene((0, 0), (0.5, 0), ball_velocity=(speed, 0)) for speed in (0.0, 1.25)]
>>> [str(find_dribbles(scene, Weights())[0].play) for scene in scenes]
['dribble', 'run_on']
"""

from typing import NamedTuple

from soccer2d.model.choices import Choice, Play, Weights, best_of, scored
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, distance, length, polar, resize, wrap
from soccer2d.model.motion import roll_distance, speed_to_roll
from soccer2d.model.pitch import on_pitch
from soccer2d.skills.kick import fastest_speed
from soccer2d.skills.packed_scene import (
    PackedChoice,
    PackedScene,
    pack,
    pack_choices,
    unpack_choices,
)
from soccer2d.skills.roll import Roll, end_of
from soccer2d.skills.run.stamina import sprint_dashes
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.place_value import expected_value, possession_value
from soccer2d.world.intercept_table import run_distance, turn_cycles
from soccer2d.world.scene import Scene

ANGLE_STEP = 20  # Degrees between the directions that are tried.
DASHES = (2, 4, 7, 11)
JOG = 0.4  # The share of the top speed that a spent player can keep up.
OVERSHOOT = 3.0  # Cycles by which the player may be late for the ball, with it still in play.
LINE_MARGIN = 0.5  # Metres inside the pitch,
LINE_MARGIN_PER_DASH = 0.1  # and more for a longer run.
ROLLING = 0.4  # Metres a cycle. A slower ball always needs a touch.
NEAR_ENOUGH = 0.6  # Metres from a run's end, for a ball that needs no touch,
NEAR_ENOUGH_PER_DASH = 0.15  # and more for a longer run.
STALLING = 0.12  # The share of the present value that it costs to gain nothing.


class Run(NamedTuple):
    """A turn, if one is needed, and then some dashes."""

    cycles: int  # For all of it.
    end: Vec  # Where the ball should be by then.


def find_dribbles(scene: Scene, weights: Weights) -> list[Choice]:
    """Return the dribble with the highest expected value, if there is any."""
    return unpack_choices(best_dribble(pack(scene, weights), sprint_dashes(scene)))


def possible_dribbles(scene: Scene, weights: Weights) -> list[Choice]:
    """Return every dribble that keeps the ball in play, with its odds, not yet scored."""
    return unpack_choices(_packed_dribbles(pack(scene, weights), sprint_dashes(scene)))


@kernel
def best_dribble(scene: PackedScene, sprint: float) -> list[PackedChoice]:
    """Return the best dribble. `sprint` is how many full dashes the player's stamina allows."""
    here, dribbles = possession_value(scene, scene.ball, 0), []
    for dribble in try_every_dribble(scene, sprint):
        score = expected_value(scene, dribble)
        if score < dribble.odds * here:  # Or the player would stay in a good place for ever.
            score -= STALLING * here
        dribbles.append(scored(dribble, score - scene.weights.dribble_cost * dribble.cycles))
    return pack_choices(best_of(dribbles))


@kernel
def try_every_dribble(scene: PackedScene, sprint: float) -> list[Choice]:
    """Return the dribbles with a kick, and then those without one."""
    return kicks_ahead(scene, sprint) + runs_without_a_touch(scene, sprint)


@kernel
def _packed_dribbles(scene: PackedScene, sprint: float) -> list[PackedChoice]:
    return pack_choices(try_every_dribble(scene, sprint))


@formula
def kicks_ahead(scene: PackedScene, sprint: float) -> list[Choice]:
    """Return a dribble for each run to whose end one kick can send the ball."""
    ball, decay, dribbles = scene.ball, scene.ball_decay, []
    for angle in range(0, 360, ANGLE_STEP):
        way = polar(1.0, wrap(scene.me.body + angle))  # The first needs no turn.
        wait = 1 + turn_cycles(scene.me, way, 0.0)  # The kick, and then the turns.
        for dashes in DASHES:
            run = plan_run(scene, way, wait, dashes, sprint)
            step = resize(run.end - ball, speed_to_roll(distance(ball, run.end), run.cycles, decay))
            roll, speed = Roll(ball, step, run.cycles, decay), length(step)
            hardest = fastest_speed(scene.ball_velocity, resize(step, 1.0), scene.max_kick)
            if speed <= hardest and stays_in_play(roll, dashes):
                odds = arrival_odds(scene, roll, 0.0)
                dribbles.append(Choice(0.0, Play.DRIBBLE, run.end, speed, odds, run.cycles, 0))
    return dribbles


@formula
def runs_without_a_touch(scene: PackedScene, sprint: float) -> list[Choice]:
    """Return a dribble for each run that ends near where the ball is rolling by itself."""
    velocity, way, dribbles = scene.ball_velocity, resize(scene.ball_velocity, 1.0), []
    for dashes in DASHES:
        run = plan_run(scene, way, turn_cycles(scene.me, way, 0.0), dashes, sprint)
        roll = Roll(scene.ball, velocity, run.cycles, scene.ball_decay)
        end = end_of(roll)
        near = distance(end, run.end) <= NEAR_ENOUGH + NEAR_ENOUGH_PER_DASH * dashes
        if near and length(velocity) >= ROLLING and stays_in_play(roll, dashes):
            odds = arrival_odds(scene, roll, 0.0)
            dribbles.append(Choice(0.0, Play.RUN_ON, end, 0.0, odds, run.cycles, 0))
    return dribbles


@formula
def plan_run(scene: PackedScene, way: Vec, wait: int, dashes: int, sprint: float) -> Run:
    """Return the run of that many dashes along a unit vector, after `wait` cycles."""
    me, cycles = scene.me, wait + dashes
    coast = me.velocity * roll_distance(1.0, cycles, me.decay)
    metres = run_distance(me, dashes) * (JOG + (1 - JOG) * min(1.0, sprint / cycles))
    return Run(cycles, me.position + coast + way * (metres + scene.weights.ball_ahead))


@formula
def stays_in_play(roll: Roll, dashes: int) -> bool:
    """Return whether the ball is still on the pitch if the player is a little late for it."""
    overshoot = roll.step * (OVERSHOOT * roll.decay**roll.cycles)
    return on_pitch(end_of(roll) + overshoot, LINE_MARGIN + LINE_MARGIN_PER_DASH * dashes)
