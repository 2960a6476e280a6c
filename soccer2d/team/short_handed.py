"""Playing on without a teammate: who takes whose place.

A playbook gives out its work by shirt number. So a player who covers for another decides as if
they wore that shirt, and all the others count them as that shirt too. No slot has to know of it.
All players follow the same rule, so they agree without a word.

>>> places = share_places(missing=(3,), in_goal=1)
>>> places[10], places[9]
(3, 9)
"""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterator

import numpy as np

from soccer2d.model.commands import Action, Catch
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import NOBODY
from soccer2d.team.on_the_ball import play_ball
from soccer2d.team.open_play import chase
from soccer2d.team.playbook import Playbook
from soccer2d.world.scene import SHIRTS, Scene, who_keeps_goal

# The outfield places, from the one that is needed most: the defence first, and the wings last.
NEEDED = (2, 3, 4, 5, 6, 11, 7, 8, 9, 10)


def decide_short_handed(
    scene: Scene, book: Playbook, decide: Callable[[Scene, Playbook], Action]
) -> Action:
    """Return what `decide` does when each of us has the number of the place that they now fill."""
    may_catch = scene.keeper == scene.me.number
    with _renumbered(scene, share_places(scene.missing, who_keeps_goal(scene))):
        action = decide(scene, book)
        if may_catch or not isinstance(action, Catch):
            return action
        # The coach can name a new keeper only while play is stopped. Until then, use the feet.
        if scene.me.can_kick:
            return play_ball(scene, book)
        return chase(scene, book, scene.ball.position, then_face=scene.ball.position)


@functools.cache
def share_places(missing: tuple[int, ...], in_goal: int) -> dict[int, int]:
    """Return the place of each shirt. Those who are missing get the places that stay empty."""
    outfield = [shirt for shirt in SHIRTS if shirt != in_goal and shirt not in missing]
    places = {in_goal: 1} | {shirt: shirt for shirt in NEEDED[: len(outfield)] if shirt in outfield}
    spare = [shirt for shirt in outfield if shirt not in places]
    vacant = [place for place in NEEDED if place not in places.values()]
    return places | dict(zip([*spare, *missing], vacant, strict=True))


@contextlib.contextmanager
def _renumbered(scene: Scene, places: dict[int, int]) -> Iterator[None]:
    """Make the scene name teammates by their places, and afterwards by their shirts again."""
    me, players, race, receiver = scene.me, scene.players, scene.race, scene.receiver
    missing, keeper = scene.missing, scene.keeper
    shirts = {place: shirt for shirt, place in places.items()}
    rows = [shirts[place] - 1 for place in SHIRTS]
    scene.players = players[np.array([*rows, *range(TEAM_SIZE, len(players))])]
    scene.teammates["number"], scene.teammates["goalie"] = SHIRTS, [n == 1 for n in SHIRTS]
    place = places[me.number]
    scene.me = dataclasses.replace(me, number=place, goalie=place == 1)  # type: ignore[type-var, unused-ignore]
    if race.teammate != NOBODY:
        scene.race = race._replace(teammate=rows.index(race.teammate))
    scene.receiver, scene.missing, scene.keeper = places.get(receiver, 0), (), 1
    try:
        yield
    finally:
        scene.me, scene.players, scene.race, scene.receiver = me, players, race, receiver
        scene.missing, scene.keeper = missing, keeper
    if called := scene.memory.passing:  # It is about to be said aloud.
        scene.memory.passing = called._replace(receiver=shirts.get(called.receiver, 0))
