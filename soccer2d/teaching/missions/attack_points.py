"""How the drills of labs 09, 10 and 15 are played and scored."""

from dataclasses import replace

import numpy as np

from soccer2d.learn.tasks import Attempt, quiet_drill
from soccer2d.logs.recording import Frame
from soccer2d.match.drill import Placing, have_played_ball, play_stops
from soccer2d.model.calls import Mode
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.pitch import OUR_GOAL, TEAM_SIZE, THEIR_GOAL
from soccer2d.model.table import snapshots
from soccer2d.model.team import Team
from soccer2d.skills.run.curved import curve_to
from soccer2d.team.basics import BASICS
from soccer2d.team.playbook import Playbook

GOAL = 100.0  # Points.
LOST_SHARE = 0.5  # Of the metres gained, which still count if the ball is then lost.
DANGER_ZONE = 45.0  # Metres from our goal.
DANGER_COST = 3.0  # Points for each metre inside that zone at which the ball is lost.
CLOSE = 12.0  # Metres. The ball is ours if the nearest player is ours, and is this close to it.


# All have the default body. Those far from the ball hold their course, which makes a check quicker.
DEFENDERS = replace(BASICS, choose_types=None, holds_course_beyond=0.0)
ATTACKERS = replace(DEFENDERS, run=curve_to)


def play_attack(
    team: Playbook | Team,
    ours: Placing,
    ball: Vec,
    theirs: Placing,
    cycles: int,
    seed: int,
    bonus: float = 0.0,
) -> Attempt:
    """Return the points of one attack, which ends when the ball is lost or play stops.

    The bonus is for a ball that is still ours when the time is over.
    """
    result = quiet_drill(
        team, ours, ball, theirs, against=DEFENDERS, until=_is_over, cycles=cycles, seed=seed
    )
    assert result.recording
    if result.score.goals[0]:
        return Attempt(GOAL, result)
    return Attempt(points(result.recording.frames, bonus), result)


def points(frames: list[Frame], bonus: float) -> float:
    """Return the points of an attack with no goal: the metres gained, less the cost of a loss."""
    start, end = frames[0], frames[-1]
    backward = range(len(frames) - 1, 0, -1)
    # A kick shows in the frame after it, when the ball has already moved on.
    kicked = (frames[k - 1] for k in backward if have_played_ball(frames[k].players[:TEAM_SIZE]))
    gained = distance(start.ball, THEIR_GOAL) - distance(next(kicked, start).ball, THEIR_GOAL)
    if not _is_over(end):
        gaps = [distance(player, end.ball) for player in snapshots(end.players) if player.status]
        ours = int(np.count_nonzero(end.players["status"][:TEAM_SIZE]))
        return gained + bonus * (min(gaps[:ours]) < min(CLOSE, *gaps[ours:]))
    lost_at = OUR_GOAL if end.mode.what is Mode.GOAL else end.ball.position
    depth = max(0.0, DANGER_ZONE - distance(lost_at, OUR_GOAL))
    return min(gained, LOST_SHARE * gained) - DANGER_COST * depth


def _is_over(frame: Frame) -> bool:
    return play_stops(frame) or have_played_ball(frame.players[TEAM_SIZE:])
