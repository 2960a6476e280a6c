"""Whose ball is it? Three answers, each steadier than the last (ITAndroids 2018, §2).

The race for the ball gives a Situation. It is Offense if we are more than 2 cycles ahead, Defense
if they are, and Normal otherwise.

1. `first_to_the_ball` believes the race of this cycle, so noise makes its answer flicker.
2. `automaton` changes its answer only after Offense or Defense has come twice in a row.
3. `uncertain_automaton` also needs one of those two Situations to be certain. A Situation is
   certain if w₁·range error + w₂·age is small for the player who is first to the ball.

Each is a slot: it takes a scene and its own last answer.

>>> from soccer2d.world.scene import make_scene
>>> ours = make_scene(me=(0, 0), ball=(2, 0), opponents=[(20, 0)])
>>> once = automaton(ours, Possession())
>>> once.side is OURS, automaton(ours, once).side is OURS
(False, True)
"""

from collections.abc import Sequence

from soccer2d.model.calls import OURS, THEIRS, Side
from soccer2d.model.geometry import distance
from soccer2d.model.state import NOBODY
from soccer2d.world.intercept_table import Race
from soccer2d.world.memory import Possession, Situation
from soccer2d.world.scene import Scene

CLOSE_RACE = 2  # Cycles.
# The paper gives no weights. With ours, a player is uncertain beyond 40 m or after 4 cycles.
RANGE_ERROR = 0.05  # Metres, for each metre of distance.
RANGE_WEIGHT = 1.0  # w₁, for each metre of error.
AGE_WEIGHT = 0.5  # w₂, for each cycle.
THRESHOLD = 2.0  # The highest gamma that counts as certain.


def situation(race: Race) -> Situation:
    """Return Offense or Defense if one team is more than 2 cycles ahead, else Normal (§2.1)."""
    lead = race.opponent_cycles - min(race.mine, race.teammate_cycles)
    if abs(lead) <= CLOSE_RACE:
        return Situation.NORMAL
    return Situation.OFFENSE if lead > 0 else Situation.DEFENSE


def first_to_the_ball(scene: Scene, last: Possession) -> Possession:
    """Return the side that is first to the ball, with no memory. That a tie is ours is our rule."""
    return Possession(OURS if scene.race.is_ours else THEIRS, situation(scene.race))


def automaton(scene: Scene, last: Possession) -> Possession:
    """Return the next state of the Possession Automaton (§2.1), whose input is the race."""
    return step_automaton(last, situation(scene.race))


def step_automaton(last: Possession, now: Situation) -> Possession:
    """Return the next state. Offense twice running makes it ours, and Defense twice theirs."""
    side = last.side
    if now is last.situation and now is not Situation.NORMAL:
        side = OURS if now is Situation.OFFENSE else THEIRS
    return Possession(side, now)


def uncertain_automaton(scene: Scene, last: Possession) -> Possession:
    """Return the next state, if one of the two Situations rests on fresh, close sight (§2.2).

    The paper changes state only between a Situation and its uncertain twin. We let two certain
    ones count too, or perfect information would never change it.
    """
    return step_uncertain(last, situation(scene.race), uncertainty(scene) <= THRESHOLD)


def step_uncertain(last: Possession, now: Situation, certain: bool) -> Possession:
    """Return the next state. Its side changes only if this input or the last was certain."""
    side = last.side
    if certain or last.certain:
        side = step_automaton(last, now).side
    return Possession(side, now, certain)


def uncertainty(scene: Scene) -> float:
    """Return gamma = w₁·range error + w₂·age, of the player who is first to the ball (equation 1).

    >>> from soccer2d.world.scene import make_scene
    >>> uncertainty(make_scene(me=(0, 0), ball=(30, 0), opponents=[(30, 0)]))
    1.5
    """
    race = scene.race
    row = race.teammate if race.teammate_cycles <= race.opponent_cycles else race.opponent
    if race.mine == race.first or row == NOBODY:
        return 0.0
    fastest = scene.players[row]
    return RANGE_WEIGHT * RANGE_ERROR * distance(scene.me, fastest) + AGE_WEIGHT * fastest.age


def turnover_delays(truth: Sequence[Side], believed: Sequence[Side]) -> list[int]:
    """Return, for each true turnover, the cycles until the belief agreed with it.

    The count stops at the next turnover, or at the end.
    """
    delays = []
    for start in range(1, len(truth)):
        if truth[start] != truth[start - 1]:
            now = start
            while now < len(truth) and truth[now] == truth[start] != believed[now]:
                now += 1
            delays.append(now - start)
    return delays
