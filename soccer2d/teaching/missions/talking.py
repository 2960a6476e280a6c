"""The mission of lab 03: a protocol of ten characters, and who speaks and who listens."""

import statistics
from dataclasses import replace

import numpy as np

from soccer2d.learn.tasks import Attempt, Task
from soccer2d.logs.recording import Frame
from soccer2d.match.drill import drill
from soccer2d.model.geometry import Vec, distance, polar
from soccer2d.model.pitch import TEAM_SIZE
from soccer2d.model.state import Status
from soccer2d.model.team import Team
from soccer2d.model.thought import GRID, UNSEEN, Thought
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.teaching.mission import Levels, Mission
from soccer2d.teaching.missions.beliefs import beliefs_and_truth
from soccer2d.team.basics import BASICS
from soccer2d.team.playbook import Playbook
from soccer2d.team.practice import CLUB

OUR_SHIRTS = range(4, TEAM_SIZE + 1)
THEIR_SHIRTS = (2, 3, 6, 7, 8)
LENGTH = 50  # cycles
NEAR = 25.0  # m from the ball, within which a player matters to whoever has it
WORST = 5.0  # m. A larger error counts as this much.
PLAYERS_WEIGHT = 0.25  # beside 1 for the ball
OPPONENTS = replace(CLUB, holds_course_beyond=0.0)


def passing_game(team: Playbook | Team, seed: int) -> Attempt:
    """Return the mean error about the ball, plus a part of that about the players, in cm."""
    rng = np.random.default_rng(seed)
    ball = Vec(rng.uniform(-25, -5), rng.uniform(-15, 15))
    ours = {n: FOUR_THREE_THREE(ball, n) + polar(3.0, rng.uniform(0, 360)) for n in OUR_SHIRTS}
    theirs = {n: -FOUR_THREE_THREE(-ball, n) for n in THEIR_SHIRTS}
    ours[6] = ball - Vec(0.6, 0.0)
    result = drill(
        team, ours, ball, theirs, against=OPPONENTS, cycles=LENGTH, seed=seed, full_state=False
    )
    errors = [
        _ball_error(*now) + PLAYERS_WEIGHT * _players_error(*now)
        for now in beliefs_and_truth(result)
    ]
    return Attempt(100 * statistics.fmean(errors or [WORST]), result)


def _ball_error(thoughts: dict[int, Thought], frame: Frame) -> float:
    """Return the metres by which our players misplace the ball, on average."""
    believed = (thoughts.get(number - 1) for number in OUR_SHIRTS)
    return statistics.fmean(
        min(WORST, distance(Vec(*one.ball[:2]), frame.ball)) if one else WORST for one in believed
    )


def _players_error(thoughts: dict[int, Thought], frame: Frame) -> float:
    """Return the metres by which our player nearest to the ball misplaces those near it."""
    places = frame.players["x"] + 1j * frame.players["y"]
    present = frame.players["status"] & Status.PRESENT.value != 0
    gaps = np.where(present, abs(places - complex(*frame.ball.position)), np.inf)
    holder = int(gaps[:TEAM_SIZE].argmin())
    if holder not in thoughts:
        return WORST
    x, y, ages = np.frombuffer(bytes.fromhex(thoughts[holder].players), np.int8).reshape(-1, 3).T
    misses = np.where(ages == UNSEEN, WORST, abs(places[:, None] - GRID * (x + 1j * y)))
    is_ours = np.arange(2 * TEAM_SIZE) < TEAM_SIZE
    misses[is_ours[:, None] != is_ours] = WORST  # The shirt may be wrong, but not the team.
    gaps[holder] = np.inf
    return float(misses.min(axis=1).clip(max=WORST)[gaps <= max(NEAR, gaps.min())].mean())


MISSION = Mission(
    lab=3,
    functions=("my_talk", "my_listen"),
    goal="Let the team know where the ball is, and let its holder know where the others are.",
    task=Task("centimetres of error about the ball and the players near it", -1, passing_game),
    starts=50,
    levels=Levels(80, 62, 49),
    teammates=BASICS,
    played=("pack_digits", "unpack_digits", "spell_number"),
)
