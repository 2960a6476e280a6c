"""The mission of lab 11: stop the opponent who has the ball."""

import numpy as np

from soccer2d.learn.tasks import BACK, STRIKER, Attempt, Task, quiet_drill
from soccer2d.logs.recording import Frame
from soccer2d.match.drill import have_played_ball, play_stops
from soccer2d.model.calls import Mode
from soccer2d.model.geometry import Vec, bearing, distance, polar
from soccer2d.model.pitch import OUR_GOAL, onto_pitch
from soccer2d.model.team import Team
from soccer2d.skills.run.chase import next_touch
from soccer2d.skills.valuation.victory_regions import block_matrix, regions
from soccer2d.teaching.mission import Levels, Mission
from soccer2d.team.basics import BASICS
from soccer2d.team.named import MEDLEY
from soccer2d.team.playbook import Playbook
from soccer2d.world.intercept_table import run_cycles

CYCLES = 36
BEATEN = 20.0  # m that the dribbler gains, after which the attempt is over
BALL_NOT_WON = 5.0  # m that are added if the dribbler still has the ball


def one_against_one(team: Playbook | Team, seed: int) -> Attempt:
    """Return the most metres that a dribbler gains toward our goal, plus 5 if we do not win it."""
    rng = np.random.default_rng(seed)
    ball = Vec(rng.uniform(-20, -5), rng.uniform(-26, 26))
    offset = polar(rng.uniform(5, 10), bearing(ball, OUR_GOAL) + rng.uniform(-70, 70))
    back = onto_pitch(ball + offset, 1.0)

    def gain(frame: Frame) -> float:
        return distance(ball, OUR_GOAL) - distance(frame.ball, OUR_GOAL)

    result = quiet_drill(
        team,
        {BACK: (*back, bearing(back, ball))},
        ball,
        {STRIKER: ball + Vec(0.6, 0.0)},
        against=MEDLEY,
        until=lambda frame: _is_won(frame) or play_stops(frame) or gain(frame) > BEATEN,
        cycles=CYCLES,
        seed=seed,
        full_state=False,
    )
    assert result.recording
    frames = result.recording.frames
    return Attempt(max(map(gain, frames)) + (0.0 if _is_won(frames[-1]) else BALL_NOT_WON), result)


def _is_won(frame: Frame) -> bool:
    """Our defender has played the ball without a foul."""
    played = have_played_ball(frame.players[BACK - 1 : BACK])
    return played and frame.mode.what is not Mode.FOUL_CHARGE


MISSION = Mission(
    lab=11,
    functions=("my_block",),
    goal="Stop the opponent who has the ball, and win it if you can.",
    task=Task("metres lost", -1, one_against_one),
    starts=450,
    levels=Levels(bronze=17.5, silver=11.8, gold=9.7),
    teammates=BASICS,
    played=("race_grid",),
    tools=(next_touch, run_cycles, block_matrix, regions),
)
