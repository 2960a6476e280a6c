"""Shadow play, for labs 07 and 14: the players take their places, but nobody plays the ball.

Goals in real play are too rare to tell two good answers apart in a few seconds. So these drills
stop the true state of the game, try every kick, and count what the best passes would be worth.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from soccer2d.model.choices import Choice, Weights
from soccer2d.model.commands import Turn
from soccer2d.model.geometry import Vec, cap, direction, distance, resize
from soccer2d.model.pitch import OUR_GOAL, TEAM_SIZE, THEIR_GOAL
from soccer2d.model.state import PlayerState, Status
from soccer2d.model.table import Table
from soccer2d.skills.passing.kick_search import find_passes
from soccer2d.tactics.body_shape import on_the_half_turn
from soccer2d.tactics.formations.formation import Places
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.team.basics import BASICS
from soccer2d.world.beliefs import NEVER, Ball, Me
from soccer2d.world.scene import Scene, unknown_players

if TYPE_CHECKING:
    from soccer2d.sim.game import Game

# With these, a pass's score is about the chance that it leads to a goal.
JUDGE = Weights(progress=0.08, goal_threat=0.25, space=0.2, turnover=0.03, caution=0.1)
PASSES = 3  # that count, since a real passer does not see every teammate
POINTS = 100.0  # for a certain goal
KEEPER_OUT = 3.0  # m from the middle of the goal, toward the ball
NOBODY_SEEN = unknown_players()

SHADOWS = replace(
    BASICS,
    name="shadows",
    choose_types=None,
    should_chase=lambda scene: False,
    try_tackle=None,
    on_ball=lambda scene, book: Turn(0.0),
    save_point=lambda scene: None,
    try_catch=lambda scene: None,
    dive=None,
    body_shape=on_the_half_turn,
    holds_course_beyond=0.0,
)


def pass_worth(players: Table[PlayerState], ball: Vec, holder: int, apart: float = 0.0) -> float:
    """Return the mean points of the left team's best passes, to three different players.

    `holder` is the shirt number of the passer. A pass that is not there counts as 0. One to a
    player who is less than `apart` metres from the ball counts in proportion to that distance.
    """
    tracks = NOBODY_SEEN.copy()
    for column in ("x", "y", "vx", "vy", "body"):
        tracks[column] = players[column]
    present = (players["status"] & Status.PRESENT.value) > 0
    tracks["age"] = tracks["body_age"] = np.where(present, 0, NEVER)
    tracks["x"][~present] = OUR_GOAL.x  # Out of the way.
    scene = Scene(Me(ball.x, ball.y, number=holder), Ball(ball.x, ball.y), tracks)

    def worth(choice: Choice) -> float:
        gap = distance(players[choice.receiver - 1], ball)
        return max(0.0, choice.score) * (gap / apart if gap < apart else 1.0)

    scores = sorted(map(worth, find_passes(scene, JUDGE)))
    return POINTS * sum(scores[-PASSES:]) / PASSES


def rival_formation(rng: np.random.Generator) -> Places:
    """Return the right team's 4-3-3. Its depth and width are random, so its gaps are not known."""
    forward, width = rng.uniform(-4.0, 2.0), rng.uniform(0.8, 1.1)

    def place(ball: Vec, number: int) -> Vec:
        if number == 1:
            return THEIR_GOAL + resize(ball - THEIR_GOAL, KEEPER_OUT)
        x, y = FOUR_THREE_THREE(-ball, number)
        return Vec(-max(x + forward, min(x, -46.0)), -y * width)

    return place


def move_rivals(game: "Game", targets: Sequence[Vec], speed: float) -> None:
    """Move the right team's first players toward their targets, by at most `speed` metres.

    This is much quicker than to let each of them think.
    """
    rivals = game.player_table[TEAM_SIZE : TEAM_SIZE + len(targets)]
    places = map(Vec, rivals["x"].tolist(), rivals["y"].tolist())
    steps = [cap(target - place, speed) for place, target in zip(places, targets, strict=True)]
    rivals["x"] += [step.x for step in steps]
    rivals["y"] += [step.y for step in steps]
    rivals["body"] = [direction(step) if step.x else 180.0 for step in steps]
