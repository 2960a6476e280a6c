"""Sets overlapping bodies apart. Only the end of a step counts: a fast ball passes through."""

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, distance, resize
from soccer2d.model.rules import PlayerType
from soccer2d.model.state import Status
from soccer2d.model.table import Table
from soccer2d.sim.bodies import Ball, Player

ROUNDS = 10  # Setting one pair apart may push it into a third body.
REBOUND = -0.1  # What a collision leaves of a velocity.
HAIR = 1e-9  # Metres, so that bodies just set apart do not overlap by a rounding error.
BALL = 22  # The ball's row in `targets`, after the players'.


@kernel
def resolve_collisions(
    balls: Table[Ball],
    players: Table[Player],
    kinds: Table[PlayerType],
    ball_size: float,
    ball_is_live: bool,
    holder: int,
) -> int:
    """Gives the players who touched the ball, as one bit for each index.

    A ball that is not live keeps its place. The keeper who is its `holder` passes through it.
    """
    ball, bumped, touched = balls[0], 0, 0
    targets = np.empty(
        (BALL + 1, 3)
    )  # For each body: the sum of its targets' x and y, their count.
    for _ in range(ROUNDS):
        targets.fill(0.0)
        for i in range(len(players)):
            a = players[i]
            if not a.status & Status.PRESENT:
                continue
            reach = kinds[a.type_id].player_size + ball_size
            if i != holder and distance(a.position, ball.position) < reach:
                touched |= 1 << i
                a.status |= Status.HIT_BALL
                share = 0.5 if ball_is_live else 1.0
                part(targets, i, a.position, BALL, ball.position, reach, share)
            for j in range(i + 1, len(players)):
                b = players[j]
                reach = kinds[a.type_id].player_size + kinds[b.type_id].player_size
                if b.status & Status.PRESENT and distance(a.position, b.position) < reach:
                    a.status |= Status.HIT_PLAYER
                    b.status |= Status.HIT_PLAYER
                    part(targets, i, a.position, j, b.position, reach, 0.5)
        settled = True
        for i in range(BALL + 1):
            if targets[i, 2] > 0:
                settled = False
                bumped |= 1 << i
                x, y = targets[i, 0] / targets[i, 2], targets[i, 1] / targets[i, 2]
                if i == BALL:
                    ball.x, ball.y = x, y
                else:
                    players[i].x, players[i].y = x, y
        if settled:
            break
    for i in range(len(players)):
        if bumped >> i & 1:
            players[i].vx, players[i].vy = players[i].velocity * REBOUND
    if touched:
        ball.vx, ball.vy = ball.velocity * REBOUND
    return touched


@formula
def part(
    targets: NDArray[np.float64], i: int, a: Vec, j: int, b: Vec, reach: float, share: float
) -> None:
    """Note where bodies i and j would just touch, if i made `share` of the move."""
    gap = resize(a - b, reach + HAIR - distance(a, b))
    for row, target in ((i, a + gap * share), (j, b - gap * (1 - share))):
        targets[row, 0] += target.x
        targets[row, 1] += target.y
        targets[row, 2] += 1
