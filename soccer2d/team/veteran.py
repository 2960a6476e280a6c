"""The strongest team that learns nothing and sees as the basics do. Marks depend on its strength.

Its passes and dribbles are those of BASICS.
"""

from dataclasses import replace
from functools import partial

from soccer2d.model.choices import Weights
from soccer2d.skills.aim.goal_chance import find_shots
from soccer2d.skills.defending.tackle_pass import tackle_to_teammate
from soccer2d.skills.run.curved import curve_to
from soccer2d.skills.run.pacing import paced_power
from soccer2d.tactics.body_shape import on_the_half_turn
from soccer2d.tactics.coach import choose_for_pacing
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.tactics.marking.back_line import hold_the_line, level_or_tight
from soccer2d.tactics.policies.best_value import best_value
from soccer2d.tactics.runs.get_free import get_free
from soccer2d.team.basics import BASICS
from soccer2d.world.possession import automaton

WEIGHTS = Weights(
    progress=0.08,
    goal_threat=0.25,
    space=0.2,
    turnover=0.03,
    caution=0.1,
    shot_odds=0.25,
    dribble_cost=0.0002,
)

VETERAN = replace(
    BASICS,
    name="veteran",
    weights=WEIGHTS,
    choose_types=choose_for_pacing,
    judge_possession=automaton,
    run=curve_to,
    cruise_power=paced_power,
    body_shape=on_the_half_turn,
    choose_role=hold_the_line,
    marking_spot=partial(level_or_tight, FOUR_THREE_THREE),
    make_run=get_free,
    try_tackle=tackle_to_teammate,
    choose_play=best_value,
    find_shots=find_shots,
)
