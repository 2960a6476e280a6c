"""The odds that a kick gets past every opponent.

`time_margin` looks only at the quickest opponent. Here each is a risk, and the odds are multiplied,
so two who are nearly in time are worse than one:

    odds = Π 1 / (1 + exp(−lead / doubt))

The lead is the number of cycles by which the ball is ahead of an opponent. The doubt is larger for
a long roll and for an old sighting. An opponent who presses the ball reacts sooner, and can reach
it with a tackle.

>>> from soccer2d.model.choices import Weights
>>> from soccer2d.model.geometry import Vec
>>> from soccer2d.skills.packed_scene import pack
>>> from soccer2d.world.scene import make_scene
>>> def odds(y):
...     scene = pack(make_scene((0, 0), (0, 0), opponents=[(10, y)]), Weights())
...     return round(arrival_odds(scene, Roll(scene.ball, Vec(2.5, 0.0), 8, 0.94), 0.0), 1)
>>> odds(1.0), odds(8.0)
(0.0, 1.0)
"""

from soccer2d.model.compiled import formula
from soccer2d.model.geometry import distance, length
from soccer2d.skills.packed_scene import PackedScene
from soccer2d.skills.roll import Roll
from soccer2d.skills.valuation.time_margin import (
    AMPLE,
    Pursuit,
    drifted,
    lead_over,
    logistic,
    may_catch,
)
from soccer2d.world.beliefs import Track
from soccer2d.world.intercept_table import FORGOTTEN

HANDS = 0.3  # Metres that a keeper reaches beyond a kick.
LUNGE = 0.45  # Metres that a tackle reaches beyond a kick.
PRESSING = 4.5  # Metres from the ball.
SLOW = 1.2  # Metres a cycle. Anyone has time to line up a tackle on such a ball.
START_UP = 2.0  # Cycles lost to seeing the kick, turning and speeding up.
KEEPERS_START_UP = 1.5  # Cycles.
PRESSERS_START_UP = 1.0  # Cycles.
STRAY = 0.12  # Metres that an opponent may have come closer for each cycle unseen.
STALEST = 10  # Cycles. An older sighting counts as this old.
DOUBT = 0.35  # Cycles: how unsure a lead is.
DOUBT_PER_CYCLE = 0.02  # Cycles more, for each cycle of the roll.
DOUBT_PER_AGE = 0.08  # Cycles more, for each cycle since the opponent was seen.
FAR_ENOUGH = 1.0  # Cycles. One who is this late for the ball's line is no risk.
LOST = 0.02  # Odds below which the other opponents are not worth asking about.


@formula
def arrival_odds(scene: PackedScene, roll: Roll, delay: float) -> float:
    """Return the chance that no opponent gets a ball that leaves `delay` cycles from now."""
    odds = 1.0
    for row in range(len(scene.opponents)):
        opponent = scene.opponents[row]
        if opponent.age < FORGOTTEN:
            pursuit = pursuit_by(opponent, roll, delay + scene.weights.caution)
            lead = lead_over(opponent, pursuit, roll, FAR_ENOUGH)
            if lead < AMPLE:
                odds *= logistic(lead)
            if odds < LOST:
                return 0.0
    return odds


@formula
def pursuit_by(opponent: Track, roll: Roll, head_start: float) -> Pursuit:
    """Return how far this opponent reaches, how soon they start, and how unsure we are of it."""
    age = min(opponent.age, STALEST)
    reach, start_up = opponent.kickable_radius + STRAY * age, START_UP
    if may_catch(opponent):
        reach, start_up = reach + HANDS, KEEPERS_START_UP
    elif distance(roll.start, drifted(opponent)) < PRESSING:
        reach, start_up = reach + LUNGE, PRESSERS_START_UP
    elif length(roll.step) < SLOW:
        reach += LUNGE
    return Pursuit(reach, start_up, head_start, DOUBT + DOUBT_PER_AGE * age, DOUBT_PER_CYCLE)
