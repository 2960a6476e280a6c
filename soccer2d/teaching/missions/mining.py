"""Lab 17's mission: aim a tackle by a model that is mined from logs."""

from dataclasses import replace
from typing import Any

import numpy as np

from soccer2d.learn.tasks import Attempt, Task, last_frame, quiet_drill
from soccer2d.logs.recording import Frame
from soccer2d.logs.strikes import shipped_strikes
from soccer2d.match.drill import play_stops
from soccer2d.model.calls import OFFENCES, OURS, THEIRS, Mode, Side
from soccer2d.model.geometry import Vec, bearing, distance, polar
from soccer2d.model.pitch import THEIR_GOAL, onto_pitch
from soccer2d.model.state import Status, side_of
from soccer2d.model.team import Team
from soccer2d.skills.defending.tackle import can_tackle, tackle_step
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.teaching.mission import Levels, Mission, Work
from soccer2d.team.basics import BASICS
from soccer2d.team.playbook import Playbook

PLAYERS = 6  # of each team: those whose places are nearest to the ball
SCATTER = 4.0  # m round a place in the formation
CLEAR = 4.0  # m round the ball, where only the tackler and the dribbler start
ASKEW = 20.0  # degrees
LIMIT = 30  # cycles
GET_AWAY = 2  # cycles after the tackle, in which the ball is still nobody's
REACH = 1.085  # m
WORTHLESS = 120.0  # m from the goal, at which having the ball would be worth nothing
OWN_GOAL = -2.0

TEAM = replace(BASICS, name="tacklers", holds_course_beyond=0.0)
OPPONENTS = replace(TEAM, name="opponents", try_tackle=None)  # Two tackles at once would add up.


def tackle(team: Playbook | Team, seed: int) -> Attempt:
    """Return what the ball is worth to whoever gets it after our tackle: below 0 if they do."""
    rng = np.random.default_rng(seed)
    ball = Vec(rng.uniform(-42, 5), rng.uniform(-26, 26))
    (tackler, ours), (dribbler, theirs) = _line_up(OURS, ball, rng), _line_up(THEIRS, ball, rng)
    # The tackler faces an opponent, so a tackle that is not aimed seldom keeps the ball by luck.
    faced = min(theirs.values(), key=lambda place: distance(place, ball))
    body = bearing(ball, faced) + rng.uniform(-ASKEW, ASKEW)
    way = body + rng.choice([-1, 1]) * rng.uniform(60, 130)

    def over(frame: Frame) -> bool:
        if not _has_tackled(frame, tackler) or play_stops(frame):
            return True
        return frame.moment.cycle > GET_AWAY and _nearest(frame, tackler)[0] < REACH

    result = quiet_drill(
        *(team, ours | {tackler: (*(ball - polar(1.12, body)), body)}, ball),
        theirs | {dribbler: (*(ball - polar(1.4, way)), way)},
        against=OPPONENTS,
        until=over,
        cycles=LIMIT,
        seed=seed,
    )
    return Attempt(_worth(last_frame(result), tackler), result)


def _line_up(side: Side, ball: Vec, rng: np.random.Generator) -> tuple[int, dict[int, Vec]]:
    """Return the shirt of the player who is nearest to the ball, and the places of the others."""
    homes = {number: FOUR_THREE_THREE(ball * side, number) * side for number in range(2, 12)}
    first, *others = sorted(homes, key=lambda number: distance(homes[number], ball))[:PLAYERS]
    places = {}
    for number in others:
        place = ball
        while distance(place, ball) < CLEAR:
            place = onto_pitch(homes[number] + Vec(*rng.normal(0, SCATTER, 2).tolist()), 1.0)
        places[number] = place
    return first, places


def _has_tackled(frame: Frame, tackler: int) -> bool:
    return bool(frame.players["tackles"][tackler - 1])


def _nearest(frame: Frame, tackler: int) -> tuple[float, Side]:
    """Return the metres from the ball to the nearest player but the tackler, and whose that is."""
    players = frame.players
    gaps = np.hypot(players["x"] - frame.ball.x, players["y"] - frame.ball.y)
    gaps[(players["status"] & Status.PRESENT.value) == 0] = gaps[tackler - 1] = np.inf
    return float(gaps.min()), side_of(int(gaps.argmin()))


def _worth(end: Frame, tackler: int) -> float:
    mode, side, _ = end.mode
    if mode is Mode.GOAL and side is THEIRS:
        return OWN_GOAL
    if not _has_tackled(end, tackler):
        side = THEIRS
    elif side is None:
        side = _nearest(end, tackler)[1]
    elif mode in OFFENCES:
        side = side.other
    return side * (1 - distance(end.ball, THEIR_GOAL * side) / WORTHLESS)


def training(work: Work, seed: int) -> Any:
    """Return the model that the student mines from the shipped strikes. It needs no luck."""
    return work.functions["my_mining"](shipped_strikes())


MISSION = Mission(
    lab=17,
    functions=("my_tackle", "my_mining"),
    goal="Send a tackled ball to where a teammate gets it, far from our goal.",
    task=Task("worth of the ball after a tackle", 1, tackle),
    starts=420,
    levels=Levels(bronze=-0.3, silver=-0.04, gold=0.12),
    teammates=TEAM,
    played=("heat_counts", "pass_record", "mined_odds"),
    tools=(can_tackle, tackle_step),
    training=training,
)
