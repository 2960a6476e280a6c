"""Learn multi-agent AI by building a RoboCup Soccer Simulation 2D team.

The names that most programs need can be imported from here:

>>> from soccer2d import Vec, distance
>>> distance(Vec(0, 0), Vec(3, 4))
5.0

Each is loaded when it is first used, so that `soccer2d --help` need not wait for Numba.
"""

import importlib
from typing import Any

__version__ = "0.2.0"

_HOMES = {
    "model.geometry": ("Vec", "bearing", "direction", "distance", "length", "polar", "wrap"),
    "model.pitch": ("OUR_GOAL", "THEIR_GOAL"),
    "model.commands": ("Catch", "Dash", "Kick", "LegDash", "Tackle", "Turn"),
    "model.choices": ("Choice", "Play", "Weights"),
    "world.beliefs": ("Ball", "Me", "Track"),
    "world.scene": ("Scene", "known", "make_scene", "their_keeper"),
    "team.playbook": ("Playbook",),
    "team.squad": ("Idle", "Squad"),
    "team.named": ("CLUB", "MEDLEY", "REFERENCE", "VETERAN", "built_in"),
    "match.drill": ("drill", "drill_from"),
    "match.embedded": ("play_match",),
    "match.moments": ("decide_again", "playbook_of", "save_clip", "scene_at", "start_at"),
    "team.policy.slot": ("with_policy",),
    "team.scene_file": ("load_scene", "save_scene"),
    "cli.comparing": ("compare",),
    "logs.analysis": ("Analysis",),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = ["Soccer2dError", *_HOME_OF]


class Soccer2dError(Exception):
    """A problem that the user can mend. Its message is one sentence, shown with no traceback."""

    def _render_traceback_(self) -> list[str]:
        """Return what IPython shows in place of a traceback."""
        return str(self).splitlines()


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'soccer2d' has no attribute {name!r}")
    return getattr(importlib.import_module(f"soccer2d.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
