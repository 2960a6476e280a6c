"""Making the stamina last for the half. No paper of ours has it.

All that a player regains comes out of their capacity, which is refilled only at half time. A busy
player uses it up early, and then cannot run at all. So we put aside an equal part of the capacity
for each cycle that is left, and the player jogs as if they had only the stamina that remains. A
player near the ball may borrow from the cycles to come, and pays it back when the ball is far away.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(0, 0), ball=(40, 0))
>>> scene.cycle, scene.me.capacity = 2000, 48000.0
>>> paced_power(scene)
100.0
>>> scene.me.capacity = 43000.0
>>> round(paced_power(scene))
63
"""

import math

from soccer2d.model.calls import PLAY_ON
from soccer2d.model.geometry import clamp, distance
from soccer2d.model.rules import CYCLES_A_SECOND, ServerParams
from soccer2d.skills.run.stamina import TIRED, is_near_a_goal, power_with_reserve, thrifty_power
from soccer2d.world.scene import Scene

SPARE = 0.03  # share of the capacity that is kept for sprints just before the whistle
NEAR = 15.0  # m from the ball, within which a player borrows the most
FAR = 35.0  # m from the ball, beyond which a player borrows nothing
BORROWED = 0.15  # share of full stamina, near the ball in midfield
BORROWED_NEAR_A_GOAL = 0.4  # share of full stamina
SLOWEST = 0.3  # share of the thrifty power that is left to a player who is far behind the plan


def paced_power(scene: Scene) -> float:
    """Return `power_with_reserve`, or less if the capacity would not last at that power."""
    power, server, me = power_with_reserve(scene), scene.rules.server, scene.me
    if (each_cycle := allowance(server)) == math.inf:
        return power
    put_aside = SPARE * server.stamina_capacity + each_cycle * _cycles_left(scene)
    share = (me.stamina + me.capacity - put_aside) / server.stamina_max
    if share >= 1:
        return power
    share += _borrowed(scene)
    paced = thrifty_power(share, each_cycle, server.max_dash_power)
    return clamp(paced * clamp(share / TIRED, SLOWEST, 1.0), 0.0, power)


def allowance(server: ServerParams) -> float:
    """Return the stamina that a player can spend in every cycle of a half. It may be infinite."""
    if server.half_time <= 0 or server.stamina_capacity <= 0:
        return math.inf
    return (1 - SPARE) * server.stamina_capacity / (server.half_time * CYCLES_A_SECOND)


def _borrowed(scene: Scene) -> float:
    if scene.mode.what is not PLAY_ON:
        return 0.0
    nearness = clamp((FAR - distance(scene.me, scene.ball)) / (FAR - NEAR), 0.0, 1.0)
    return nearness * (BORROWED_NEAR_A_GOAL if is_near_a_goal(scene) else BORROWED)


def _cycles_left(scene: Scene) -> float:
    """Return the cycles until the capacity is refilled. One filling serves all the extra time."""
    rules, cycle = scene.rules, scene.cycle
    if cycle < rules.normal_end:
        return rules.half_cycles - cycle % rules.half_cycles
    return max(0.0, rules.extra_end - cycle)
