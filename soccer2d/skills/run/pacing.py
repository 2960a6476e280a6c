"""Making the stamina last for the half. No paper of ours has it.

All that a player regains comes out of their capacity, which is refilled only at half time. A busy
player uses it up early, and then cannot run at all. So we put aside an equal part of the capacity
for each cycle that is left, and the player jogs as if they had only the stamina that remains.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene(me=(0, 0), ball=(10, 0))
>>> scene.cycle, scene.me.capacity = 2000, 48000.0
>>> paced_power(scene)
100.0
>>> scene.me.capacity = 43000.0
>>> round(paced_power(scene))
43
"""

from soccer2d.model.rules import CYCLES_A_SECOND
from soccer2d.skills.run.stamina import TIRED, power_with_reserve, thrifty_power
from soccer2d.world.scene import Scene

SPARE = 0.04  # share of the capacity that is kept for sprints just before the whistle
SLOWEST = 0.3  # share of the thrifty power that is left to a player who is far behind the plan


def paced_power(scene: Scene) -> float:
    """Return `power_with_reserve`, or less if the capacity would not last at that power."""
    power, server, me = power_with_reserve(scene), scene.rules.server, scene.me
    half = server.half_time * CYCLES_A_SECOND
    if half <= 0 or server.stamina_capacity <= 0:  # The server has no such limit.
        return power
    allowance = (1 - SPARE) * server.stamina_capacity / half  # for each cycle
    put_aside = SPARE * server.stamina_capacity + allowance * _cycles_left(scene, half)
    share = (me.stamina + me.capacity - put_aside) / server.stamina_max
    if share >= 1:
        return power
    paced = thrifty_power(share, allowance, server.max_dash_power)
    return min(power, paced * max(SLOWEST, min(1.0, share / TIRED)))


def _cycles_left(scene: Scene, half: float) -> float:
    """Return the cycles until the capacity is refilled. One filling serves all the extra time."""
    server = scene.rules.server
    normal_time = half * server.nr_normal_halfs
    if scene.cycle < normal_time:
        return half - scene.cycle % half
    extra_time = server.extra_half_time * CYCLES_A_SECOND * server.nr_extra_halfs
    return max(0.0, normal_time + extra_time - scene.cycle)
