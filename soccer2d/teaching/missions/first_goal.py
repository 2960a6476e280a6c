"""The mission of lab 01: a whole striker, against a keeper and a defender who comes late."""

from dataclasses import replace

import numpy as np

from soccer2d.learn.tasks import BACK, STRIKER, Attempt, Task, quiet_drill
from soccer2d.logs.recording import Frame
from soccer2d.match.drill import Placing, have_played_ball, play_stops
from soccer2d.model.commands import Action
from soccer2d.model.geometry import bearing, polar
from soccer2d.model.pitch import TEAM_SIZE, THEIR_GOAL
from soccer2d.model.team import Team
from soccer2d.skills.kick import kick_at
from soccer2d.skills.run.chase import next_touch
from soccer2d.teaching.mission import Levels, Mission
from soccer2d.teaching.naive import NAIVE
from soccer2d.team.playbook import Playbook
from soccer2d.team.practice import CLUB
from soccer2d.world.scene import Scene

NEAREST, FARTHEST = 11.0, 30.0  # Metres from the ball to the goal.
WIDEST = 45.0  # Degrees from the middle of the pitch, as seen from the goal.
HEAD_START = (7.0, 12.0)  # Metres by which the defender is behind the ball.
LIMIT = 70  # Cycles.


def one_on_one(team: Playbook | Team, seed: int) -> Attempt:
    """Return 1 for a goal, and 0 if an opponent gets the ball, it goes out, or time is up."""
    rng = np.random.default_rng(seed)
    ball = THEIR_GOAL - polar(rng.uniform(NEAREST, FARTHEST), rng.uniform(-WIDEST, WIDEST))
    back = bearing(THEIR_GOAL, ball)
    striker = ball + polar(rng.uniform(2, 4), back + rng.uniform(-90, 90))
    defender = ball + polar(rng.uniform(*HEAD_START), back + rng.uniform(-60, 60))
    ours = {STRIKER: (*striker, rng.uniform(-180, 180))}
    theirs: Placing = {1: (50.0, 0.0), BACK: (*defender, bearing(defender, ball))}
    result = quiet_drill(
        team, ours, ball, theirs, against=DEFENCE, until=_is_over, cycles=LIMIT, seed=seed
    )
    return Attempt(result.score.goals[0], result)


def _is_over(frame: Frame) -> bool:
    return play_stops(frame) or have_played_ball(frame.players[TEAM_SIZE:])


def kick_away(scene: Scene, book: Playbook) -> Action:
    """Return a hard kick up the pitch. It needs no compiled search, so a first check is quick."""
    return kick_at(scene.me, scene.ball, THEIR_GOAL)


DEFENCE = replace(
    CLUB,
    name="defence",
    should_chase=lambda scene: True,
    block=next_touch,
    try_tackle=None,
    on_ball=kick_away,
)

MISSION = Mission(
    lab=1,
    functions=("act",),
    goal="Run to the ball, take it toward the goal, and shoot past the keeper.",
    task=Task("goals an attempt", 1, one_on_one),
    starts=300,
    levels=Levels(bronze=0.16, silver=0.46, gold=0.78),
    teammates=NAIVE,
    played=("turn_needed", "run_to", "kick_at", "opening"),
    is_light=True,
)
