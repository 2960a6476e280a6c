"""Dribbling at close quarters: short runs in a curve, with the ball on the safe side.

`kick_and_run` plans a turn and then a straight run. A player who runs in curves loses only a part
of a dash by a change of direction, so here the runs are shorter and quicker. Near an opponent, a
run may also end with the ball beside the player, or the player may stay and move the ball round.

>>> from soccer2d.model.choices import Weights
>>> from soccer2d.skills.packed_scene import pack
>>> from soccer2d.world.scene import make_scene
>>> scene = pack(make_scene((0, 0), (0.5, 0), opponents=[(50, 0), (3, 0)]), Weights())
>>> sorted({str(choice.play) for choice in try_every_touch(scene, 50.0)})
['dribble', 'hold']
"""

from soccer2d.model.choices import Choice, Play
from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, bearing, distance, length, polar, resize, wrap
from soccer2d.model.motion import roll_distance, speed_to_roll
from soccer2d.model.pitch import on_pitch
from soccer2d.skills.dribbling.kick_and_run import JOG, stays_in_play
from soccer2d.skills.kick import fastest_speed
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.skills.roll import Roll, end_of
from soccer2d.skills.run.curved import dashes_lost
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.world.intercept_table import run_distance

ANGLES = (0, 15, -15, 32, -32, 52, -52, 75, -75, 105, -105, 140, -140, 180)  # from the body
RUNS = (1, 2, 3, 5, 8, 12)  # cycles after the kick
SIDES = (0.0, 1.0, -1.0)
BESIDE = 0.6  # m to the side at which a short run may end with the ball
SHORT = 3  # cycles
CLOSE = 5.0  # m from an opponent, within which the ball's side matters
HOLDING_STEP = 30  # degrees between the spots round the player that are tried
HOLDING_MARGIN = 0.25  # m inside the player's reach
TOUCHING = 0.5  # m from the player, within which the ball may bounce off
RUN_ON_NEAREST = 0.35  # m ahead of the player, at the end of a run without a touch
RUN_ON_FARTHEST = 0.85  # m
HOPELESS = 0.15  # A dribble with lower odds is not worth judging.


@kernel
def try_every_touch(scene: PackedScene, sprint: float) -> list[Choice]:
    """Return the dribbles, not yet scored. `sprint` is how many full dashes the stamina allows."""
    is_close = False
    for row in range(len(scene.opponents)):
        is_close = is_close or distance(scene.opponents[row].position, scene.ball) < CLOSE
    choices = curved_runs(scene, sprint, is_close) + runs_on(scene, sprint)
    return choices + holds(scene) if is_close else choices


@formula
def curved_runs(scene: PackedScene, sprint: float, is_close: bool) -> list[Choice]:
    """Return a dribble for each run to whose end one kick can send the ball."""
    me, decay, dribbles = scene.me, scene.ball_decay, []
    for angle in ANGLES:
        way = polar(1.0, me.body + angle)
        for run in RUNS:
            metres = metres_run(scene, run, float(angle), sprint)
            end = me.position + me.velocity * roll_distance(1.0, 1 + run, me.decay) + way * metres
            for side in SIDES:
                if metres < 0 or (side and not (is_close and run <= SHORT)):
                    break
                ahead = scene.weights.ball_ahead * (0.5 if side else 1.0)
                target = end + way * ahead + Vec(-way.y, way.x) * (BESIDE * side)
                speed = speed_to_roll(distance(scene.ball, target), 1 + run, decay)
                roll = Roll(scene.ball, resize(target - scene.ball, speed), 1 + run, decay)
                if can_kick(scene, roll.step) and stays_in_play(roll, run):
                    odds = arrival_odds(scene, roll, 0.0)
                    if odds > HOPELESS:
                        dribbles.append(Choice(0.0, Play.DRIBBLE, target, speed, odds, 1 + run, 0))
    return dribbles


@formula
def runs_on(scene: PackedScene, sprint: float) -> list[Choice]:
    """Return a run without a touch for each time at which the ball will lie just ahead."""
    me, runs = scene.me, []
    for run in range(1, RUNS[-1] + 1):
        roll = Roll(scene.ball, scene.ball_velocity, run, scene.ball_decay)
        start, end = me.position + me.velocity * roll_distance(1.0, run, me.decay), end_of(roll)
        metres = metres_run(scene, run, wrap(bearing(start, end) - me.body), sprint)
        is_ahead = RUN_ON_NEAREST < distance(start, end) - metres < RUN_ON_FARTHEST
        if metres > 0 and is_ahead and stays_in_play(roll, run):
            runs.append(Choice(0.0, Play.RUN_ON, end, 0.0, arrival_odds(scene, roll, 0.0), run, 0))
    return runs


@formula
def holds(scene: PackedScene) -> list[Choice]:
    """Return a touch to each spot at the edge of the player's reach."""
    me, touches = scene.me, []
    for angle in range(0, 360, HOLDING_STEP):
        spot = me.position + me.velocity + polar(me.kickable_radius - HOLDING_MARGIN, float(angle))
        step = spot - scene.ball
        if can_kick(scene, step) and on_pitch(spot, 0.3):
            odds = arrival_odds(scene, Roll(scene.ball, step, 1, scene.ball_decay), 0.0)
            touches.append(Choice(0.0, Play.HOLD, spot, length(step), odds, 1, 0))
    return touches


@formula
def metres_run(scene: PackedScene, cycles: int, angle: float, sprint: float) -> float:
    """Return the metres of a run at that angle to the body. Below 0, it cannot even turn so far."""
    me = scene.me
    lost = dashes_lost(me, angle)
    metres = run_distance(me, cycles) - lost * me.top_speed * (1 - me.decay**cycles)
    return metres * (JOG + (1 - JOG) * min(1.0, sprint / cycles)) if lost <= cycles else -1.0


@formula
def can_kick(scene: PackedScene, step: Vec) -> bool:
    """Return whether one kick can give the ball that step, and keep it clear of the player."""
    is_clear = distance(scene.ball + step, scene.me.position + scene.me.velocity) > TOUCHING
    hardest = fastest_speed(scene.ball_velocity, resize(step, 1.0), scene.max_kick)
    return is_clear and length(step) <= hardest
