"""Lab 16's mission: search chains of actions round their penalty area."""

from dataclasses import replace

import numpy as np

from soccer2d.learn.tasks import Attempt, Task, quiet_drill
from soccer2d.logs.recording import Frame
from soccer2d.match.drill import Placing, have_played_ball, play_stops
from soccer2d.model.choices import Choice, Weights, scored
from soccer2d.model.geometry import Vec, bearing, polar, resize
from soccer2d.model.pitch import TEAM_SIZE, THEIR_GOAL
from soccer2d.model.team import Team
from soccer2d.skills.aim.goal_chance import find_shots, possible_shots
from soccer2d.skills.dribbling.kick_and_run import find_dribbles
from soccer2d.skills.passing.kick_search import find_passes
from soccer2d.skills.run.curved import curve_to
from soccer2d.tactics.policies.action_chains import advance
from soccer2d.tactics.policies.cascade import cascade
from soccer2d.teaching.mission import Levels, Mission
from soccer2d.team.basics import BASICS
from soccer2d.team.playbook import Playbook
from soccer2d.world.scene import Scene

LIMIT = 32  # cycles, after which the rest of their team would be back
WEIGHTS = Weights(progress=0.08, goal_threat=0.25, space=0.2, caution=0.1, shot_odds=0.01)


def passes_by_odds(scene: Scene, weights: Weights, one_touch: bool) -> list[Choice]:
    """Return a pass to each teammate. Its score is only its odds, so it foresees nothing."""
    return [scored(one, one.odds) for one in find_passes(scene, weights, one_touch)]


def dribbles_by_odds(scene: Scene, weights: Weights) -> list[Choice]:
    """Return a dribble, whose score is only its odds."""
    return [scored(one, one.odds) for one in find_dribbles(scene, weights)]


ATTACKERS = replace(
    BASICS,
    name="attackers",
    weights=WEIGHTS,
    run=curve_to,
    holds_course_beyond=0.0,
    choose_play=cascade,
    find_shots=find_shots,
    find_passes=passes_by_odds,
    find_dribbles=dribbles_by_odds,
)
DEFENDERS = replace(BASICS, name="defenders", holds_course_beyond=0.0)


def break_in(team: Playbook | Team, seed: int) -> Attempt:
    """Return 1 if three attackers score against two defenders and a keeper, or else 0."""
    rng = np.random.default_rng(seed)
    wing = rng.choice([-1.0, 1.0])

    def somewhere(xs: tuple[float, float], ys: tuple[float, float]) -> Vec:
        return Vec(rng.uniform(*xs), wing * rng.uniform(*ys))

    ball = somewhere((41, 47), (13, 19))
    way, (near, far) = bearing(ball, THEIR_GOAL), (10, 9) if wing > 0 else (9, 10)
    holder = ball - polar(0.6, way)
    ours: Placing = {
        near: (holder.x, holder.y, way),
        11: somewhere((33, 38), (2, 9)),
        far: somewhere((38, 41), (-11, -5)),
    }
    theirs = {
        1: THEIR_GOAL + resize(ball - THEIR_GOAL, 4.0),
        2: ball + polar(rng.uniform(3, 5), way),
        3: somewhere((43, 46), (2, 7)),
    }

    def over(frame: Frame) -> bool:
        return have_played_ball(frame.players[TEAM_SIZE:]) or play_stops(frame)

    result = quiet_drill(
        team, ours, ball, theirs, against=DEFENDERS, until=over, cycles=LIMIT, seed=seed
    )
    return Attempt(result.score.goals[0], result)


MISSION = Mission(
    lab=16,
    functions=("my_plan",),
    goal="Near their goal, find the chain of passes and dribbles that ends in the best shot.",
    task=Task("goals an attack", 1, break_in),
    starts=350,
    levels=Levels(bronze=0.45, silver=0.6, gold=0.75),
    teammates=ATTACKERS,
    played=("action_features", "select_child"),
    tools=(advance, possible_shots),
)
