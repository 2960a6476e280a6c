"""Spares the legs. Stamina that falls below the server's threshold costs recovery for the half."""

from soccer2d.world.scene import Scene

SAFETY_MARGIN = 200.0  # Stamina kept above that threshold.
FRESH, TIRED = 0.8, 0.45  # Shares of full stamina.
TIRED_SPENDING = 0.8  # Of what he regains each cycle.


def sprint_power(scene: Scene) -> float:
    """The most that he can dash with, and do no lasting harm."""
    server, me = scene.rules.server, scene.me
    if me.capacity <= 0:  # Nothing is coming back anyway.
        return server.max_dash_power
    spare = me.stamina - server.recover_dec_thr * server.stamina_max - SAFETY_MARGIN
    return max(0.0, min(server.max_dash_power, spare))


def cruise_power(scene: Scene) -> float:
    """The power for getting into position: full when fresh, less than he regains when tired."""
    server = scene.rules.server
    share = scene.me.stamina / server.stamina_max
    power = thrifty_power(share, scene.kind.stamina_inc_max, server.max_dash_power)
    return power if share >= FRESH else min(power, sprint_power(scene))


def thrifty_power(share: float, regain: float, full: float) -> float:
    """From the share of his stamina that is left, what he regains a cycle, and full power.

    >>> [thrifty_power(share, 45, 100) for share in (0.9, 0.3)]
    [100, 36.0]
    """
    freshness = (share - TIRED) / (FRESH - TIRED)
    if freshness >= 1:
        return full
    thrifty = TIRED_SPENDING * regain
    return thrifty + max(0.0, freshness) * (full - thrifty)
