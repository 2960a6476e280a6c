"""Compiles a playbook's kernels before the match, so that no decision has to wait for one."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any

from soccer2d.answers.faults import no_breakpoints
from soccer2d.model.calls import OURS
from soccer2d.model.geometry import Vec
from soccer2d.model.percepts import BodySense, Percept, Seen, Speech
from soccer2d.model.rules import Rules
from soccer2d.model.table import table
from soccer2d.skills.kick_odds import goal_odds, kick_odds
from soccer2d.tactics.formations.home import home
from soccer2d.team.playbook import Playbook
from soccer2d.team.player import Player
from soccer2d.team.snapshots import load_kernel
from soccer2d.world.messages import Report, encode
from soccer2d.world.scene import Scene, make_scene


def warm_up(book: Playbook) -> None:
    """Call every slot that may hold a kernel. Errors can wait: the match will report them."""
    speech = (Speech(OURS, 2, 0.0, encode(Report())),)
    percept = Percept(0, table(BodySense, 1)[0], table(Seen, 0), speech=speech)
    scene = make_scene(me=(40, 0), ball=(40.5, 0), teammates=[(35, 10)], opponents=[(51, 0)])
    scene.me.since_see = 2
    defence = make_scene(me=(-5, 2), ball=(0, 0), opponents=[(50, 0), (0.5, 0)], number=2)
    finders = (book.find_shots, book.find_dribbles, book.find_clearances)
    exercises: list[Callable[[], object]] = [
        lambda: Player(book, 1, Rules()).act(percept),
        lambda: book.look(scene, None),
        lambda: home(scene, book.formation, 11),
        lambda: book.formation(Vec(60.0, 40.0), 11),
        lambda: book.choose_role and book.choose_role(defence, book.formation),
        lambda: book.block(defence),
        lambda: book.try_tackle and book.try_tackle(scene, 0.0),
        lambda: book.make_run and book.make_run(scene, Vec(40.0, 10.0)),
        lambda: book.find_passes(scene, book.weights, False),
        lambda: kick_odds(scene, Vec(50.0, 5.0), 2.0),  # A student's slots may call these two.
        lambda: goal_odds(scene, Vec(45.0, 0.0)),
        *_library_exercises(book, scene),
        load_kernel,  # The trace's.
        *(functools.partial(find, scene, book.weights) for find in finders),
    ]
    for exercise in exercises:
        with contextlib.suppress(Exception, SystemExit), no_breakpoints():
            exercise()


def _library_exercises(book: Playbook, attack: Scene) -> list[Callable[[], object]]:
    """Return calls of two more slots, if they are ours. A student's need no warming up."""
    support = make_scene(me=(35, 10), ball=(40.5, 0), teammates=[(40, 0)], opponents=[(51, 0)])
    calls: list[tuple[Any, tuple[Any, ...]]] = [
        (book.talk, (attack, None)),
        (book.talk, (support, None)),
        (book.choose_play, (attack, book)),
    ]
    return [functools.partial(slot, *given) for slot, given in calls if _is_ours(slot)]


def _is_ours(slot: Any) -> bool:
    module = getattr(getattr(slot, "func", slot), "__module__", None) or ""
    return module.startswith(("soccer2d.skills.", "soccer2d.tactics."))
