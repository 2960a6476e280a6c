"""Opponents to practise against. Marks depend on them, so their strength must not change.

Their slots are taught versions and the papers' methods, which do not get better over time.
"""

from dataclasses import replace

from soccer2d.model.choices import Choice, Play, Weights
from soccer2d.model.geometry import Vec, cap
from soccer2d.model.pitch import THEIR_GOAL
from soccer2d.skills.aim.widest_opening import shoot_wide
from soccer2d.skills.clearing.empty_region import empty_clearances
from soccer2d.skills.defending.block import block_route
from soccer2d.skills.dribbling.by_danger import danger_dribbles
from soccer2d.skills.dribbling.carry import carry_to
from soccer2d.skills.kick import kick_at
from soccer2d.skills.passing.direct import direct_passes_by_ball_lead
from soccer2d.skills.run.chase import next_touch
from soccer2d.skills.run.plain import plain_run
from soccer2d.tactics.policies.cascade import cascade
from soccer2d.team.basics import BASICS
from soccer2d.world.scene import Scene

STRIDE = 5.0  # m that one dribble covers
JOG = 35.0  # dash power
GOAL_LINE = Vec(-51.0, 0.0)


def straight_at_goal(scene: Scene, weights: Weights) -> list[Choice]:
    """Return one dribble toward their goal, which takes no notice of anyone."""
    target = scene.ball.position + cap(THEIR_GOAL - scene.ball.position, STRIDE)
    return [carry_to(scene, target, 0.0, 1.0)]


def no_passes(scene: Scene, weights: Weights, one_touch: bool) -> list[Choice]:
    """Return no pass in open play, and a kick up the middle at a restart."""
    restart = Choice(0.0, Play.PASS, scene.ball.position * 0.5 + Vec(15.0, 0.0), 2.0, 1.0)
    return [] if scene.mode.side is None else [restart]


def jog(scene: Scene) -> float:
    """Return the same low dash power, however fresh the player is."""
    return JOG


def on_the_goal_line(scene: Scene) -> Vec:
    """Return the middle of our goal, wherever the ball is."""
    return GOAL_LINE


def never_save(scene: Scene) -> None:
    """Return no save point, so that the keeper stays in place."""


CLUB = replace(
    BASICS,
    name="club",
    weights=Weights(caution=0.5, shot_odds=0.5, tackle_odds=0.85),  # All that it reads.
    choose_types=None,
    run=plain_run,
    kick_at=kick_at,
    choose_play=cascade,
    find_shots=shoot_wide,
    find_passes=direct_passes_by_ball_lead,
    find_dribbles=danger_dribbles,
    find_clearances=empty_clearances,
    block=block_route,
    stance=None,
    dive=None,
)

ROOKIE = replace(
    CLUB,
    name="rookie",
    find_passes=no_passes,
    find_dribbles=straight_at_goal,
    block=next_touch,
    try_tackle=None,
    cruise_power=jog,
    guard_point=on_the_goal_line,
    save_point=never_save,
)
