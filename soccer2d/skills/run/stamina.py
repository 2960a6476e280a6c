"""How hard to dash. If stamina falls below the server's threshold, recovery suffers for the half.

In the long run a player can spend only the stamina that they regain. So with 80 % of full stamina a
player dashes at full power, and with 45 % or less at 0.8 times what they regain in a cycle. Between
those two, the power follows a straight line. `power_with_reserve` also keeps 20 % of the stamina
for the moments when the ball is near a goal.
"""

from soccer2d.model.calls import OURS
from soccer2d.model.geometry import clamp, distance
from soccer2d.world.scene import Scene

SAFETY_MARGIN = 200.0  # stamina kept above that threshold
FRESH = 0.8  # share of full stamina above which a player does not hold back
TIRED = 0.45  # share of full stamina below which a player spends the least
TIRED_SPENDING = 0.8  # share of what is regained in each cycle
RESERVE = 0.2  # share of full stamina that is kept for sprints
BUSY_END = 25.0  # m from the halfway line, beyond which the reserve is spent
BUSY_RANGE = 30.0  # m from the ball, within which the reserve is spent


def sprint_power(scene: Scene) -> float:
    """Return the most power that the player can dash with, and do no lasting harm."""
    full = scene.rules.server.max_dash_power
    if scene.me.capacity <= 0:  # No stamina is coming back anyway.
        return full
    return clamp(_spare_stamina(scene), 0.0, full)


def sprint_dashes(scene: Scene) -> float:
    """Return how many full dashes in a row are left before `sprint_power` holds the player back."""
    full = scene.server.max_dash_power
    if scene.me.capacity <= 0:
        return scene.me.stamina / full
    drain = max(1.0, full - scene.kind.stamina_inc_max)
    return max(0.0, _spare_stamina(scene) - full) / drain


def cruise_power(scene: Scene, reserve: float = 0.0) -> float:
    """Return the dash power for getting into position: full when fresh, and low when tired.

    `reserve` is a share of full stamina that is treated as if it were not there.
    """
    server = scene.rules.server
    share = scene.me.stamina / server.stamina_max - reserve
    power = thrifty_power(share, scene.kind.stamina_inc_max, server.max_dash_power)
    return power if share >= FRESH else clamp(power, 0.0, sprint_power(scene))


def thrifty_power(share: float, regain: float, full: float) -> float:
    """Return a dash power from the share of stamina left, the regain a cycle, and full power.

    >>> [thrifty_power(share, 45, 100) for share in (0.9, 0.3)]
    [100, 36.0]
    """
    freshness = (share - TIRED) / (FRESH - TIRED)
    if freshness >= 1:
        return full
    thrifty = TIRED_SPENDING * regain
    return thrifty + max(0.0, freshness) * (full - thrifty)


def power_with_reserve(scene: Scene) -> float:
    """Return a `cruise_power` that keeps a reserve, which is spent when play nears a goal."""
    is_busy = is_near_a_goal(scene) and distance(scene.me, scene.ball) < BUSY_RANGE
    return cruise_power(scene, 0.0 if is_busy else RESERVE)


def is_near_a_goal(scene: Scene) -> bool:
    """Return whether the team that has the ball is near the goal that it attacks."""
    depth = scene.ball.x if scene.memory.possession.side is OURS else -scene.ball.x
    return depth > BUSY_END


def _spare_stamina(scene: Scene) -> float:
    server = scene.rules.server
    return scene.me.stamina - server.recover_dec_thr * server.stamina_max - SAFETY_MARGIN
