"""The built-in teams."""

from collections.abc import Callable

from soccer2d.model.choices import Weights
from soccer2d.model.team import Team
from soccer2d.skills.catch import try_catch
from soccer2d.skills.clearance import find_clearances
from soccer2d.skills.dribble import find_dribbles
from soccer2d.skills.kick import strike_at
from soccer2d.skills.look import look
from soccer2d.skills.passing import find_passes
from soccer2d.skills.run import steer_to
from soccer2d.skills.shoot import find_shots
from soccer2d.skills.stamina import cruise_power
from soccer2d.skills.tackle import try_tackle
from soccer2d.skills.talk import talk
from soccer2d.tactics.four_three_three import FOUR_THREE_THREE, KICK_OFF
from soccer2d.tactics.goalkeeping import guard_point, save_point
from soccer2d.tactics.positioning import chase_point, should_chase
from soccer2d.team.playbook import Playbook
from soccer2d.team.squad import Idle, Squad
from soccer2d.world.intercept_table import intercept_table
from soccer2d.world.perceive import perceive

REFERENCE = Playbook(
    name="reference",
    weights=Weights(),
    perceive=perceive,
    intercept_table=intercept_table,
    look=look,
    talk=talk,
    run_to=steer_to,
    cruise_power=cruise_power,
    formation=FOUR_THREE_THREE,
    kick_off_places=KICK_OFF,
    should_chase=should_chase,
    chase_point=chase_point,
    try_tackle=try_tackle,
    find_shots=find_shots,
    find_passes=find_passes,
    find_dribbles=find_dribbles,
    find_clearances=find_clearances,
    kick_at=strike_at,
    guard_point=guard_point,
    save_point=save_point,
    try_catch=try_catch,
)

BUILT_IN: dict[str, Callable[[], Team]] = {"reference": lambda: Squad(REFERENCE), "idle": Idle}
