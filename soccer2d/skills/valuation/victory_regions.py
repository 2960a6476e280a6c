"""A square grid round a player, with a yes or no in each cell (Ziziphus 2015, §2 and §2.1).

Each cell answers one of three questions about a kick to that cell:

1. If I kick the ball there, do I get it first? (dribbling)
2. If I kick it there, does a teammate? (passing)
3. If an opponent kicks it there, can I intercept it? (blocking)

The victory regions are the connected patches of yes. Ours: the sizes, that cells join only by
their edges, and that a race is decided by `time_margin`.

>>> from soccer2d.world.scene import make_scene
>>> scene = make_scene((-20, 0), (-19.5, 0), [(-20, 15), (-20, -15)], [(-28, 0), (-12, 0)])
>>> len(regions(pass_matrix(scene, cell=2.0, radius=10)))
2
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from soccer2d.model.compiled import formula, kernel
from soccer2d.model.geometry import Vec, distance, length, resize
from soccer2d.model.motion import speed_to_roll
from soccer2d.model.pitch import on_pitch
from soccer2d.model.table import Table, table_of
from soccer2d.skills.packed_scene import PackedScene, pack
from soccer2d.skills.receivers import pass_speed, receivers
from soccer2d.skills.roll import Roll, rolling_time, speed_after
from soccer2d.skills.valuation.time_margin import time_margin
from soccer2d.world.beliefs import Track
from soccer2d.world.intercept_table import run_cycles
from soccer2d.world.scene import Scene

SAFE_LEAD = 1.0  # Cycles by which the ball must beat whoever would intercept it.
LONGEST_RUN = 16  # Cycles.
MAX_AGE = 6  # Cycles since a receiver was seen.
LINE_MARGIN = 1.5  # Metres inside the pitch.
THEIR_KICK = 2.2  # Metres a cycle.
FEEBLE = 0.15  # A kick that arrives with less than this share of its speed is too long.

Cell = tuple[int, int]  # A row and a column.
Points = NDArray[np.float64]  # Each cell's centre: rows × columns × (x, y).
Wins = NDArray[np.bool_]  # Each cell's answer: rows × columns.
Region = NDArray[np.float64]  # The centres of its cells, one a row.


class Matrix(NamedTuple):
    """A grid of places on the pitch, with a yes or no for each."""

    points: Points
    wins: Wins

    def distances_to(self, point: Vec) -> NDArray[np.float64]:
        """Return the metres from each cell's centre to the point."""
        return np.asarray(np.hypot(self.points[..., 0] - point.x, self.points[..., 1] - point.y))

    def within(self, part: Wins) -> "Matrix":
        """Return the matrix with a no in every cell outside that part."""
        return Matrix(self.points, self.wins & part)


def regions(matrix: Matrix) -> list[Region]:
    """Return the victory regions, largest first."""
    patches = sorted(find_patches(matrix.wins.tolist()), key=len, reverse=True)
    return [matrix.points[tuple(np.transpose(patch))] for patch in patches]


def find_patches(wins: list[list[bool]]) -> list[list[Cell]]:
    """Return the cells of each connected patch of yes, by a flood fill from each one not yet met.

    >>> find_patches([[True, False, True], [True, False, False]])
    [[(0, 0), (1, 0)], [(0, 2)]]
    """
    cells = [(r, c) for r, row in enumerate(wins) for c, win in enumerate(row) if win]
    unmet, patches = set(cells), []
    for start in cells:
        if start in unmet:
            unmet.remove(start)
            patch = [start]
            for r, c in patch:  # The list grows as neighbours are found.
                for neighbour in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                    if neighbour in unmet:
                        unmet.remove(neighbour)
                        patch.append(neighbour)
            patches.append(sorted(patch))
    return patches


def heart(region: Region) -> Vec:
    """Return the cell nearest to the region's middle, which may lie outside a bent region."""
    middle = region.mean(axis=0)
    gaps = np.hypot(*(region - middle).T)
    return Vec(*region[gaps.argmin()].tolist())


def grid(centre: Vec, cell: float, radius: int) -> Points:
    """Return the centres of (2·radius + 1)² cells, each `cell` metres wide."""
    offsets = np.arange(-radius, radius + 1) * cell
    points = np.empty((len(offsets), len(offsets), 2))
    points[..., 0], points[..., 1] = centre.x + offsets, centre.y + offsets[:, None]
    return points


def dribble_matrix(scene: Scene, cell: float, radius: int) -> Matrix:
    """Return the cells round me to which I can kick the ball and get it first."""
    points, me = grid(scene.me.position, cell, radius), table_of(Track, [scene.me])
    return Matrix(points, safe_kicks(pack(scene, scene.weights), me, points))


def pass_matrix(scene: Scene, cell: float, radius: int) -> Matrix:
    """Return the cells round me to which I can kick the ball so that a teammate gets it first."""
    points = grid(scene.me.position, cell, radius)
    mates = table_of(Track, receivers(scene, MAX_AGE))
    return Matrix(points, safe_kicks(pack(scene, scene.weights), mates, points))


def block_matrix(scene: Scene, ball: Vec, standpoint: Vec, cell: float, radius: int) -> Matrix:
    """Return the cells round `standpoint` to which a kick from `ball` is mine, if I stand there."""
    points = grid(standpoint, cell, radius)
    me = table_of(Track, [Track(*standpoint, top_speed=scene.me.top_speed)])
    return Matrix(points, blocked_kicks(ball, scene.server.ball_decay, me, points))


def timed_kick(scene: Scene, runner: Track, target: Vec) -> tuple[float, int]:
    """Return the speed and the cycles of the kick that meets the runner at the target."""
    ball, decay = scene.ball.position, scene.server.ball_decay
    speed = pass_speed(distance(ball, target), decay)
    roll = timed_roll(ball, target, speed, run_cycles(runner, target) + 1, decay)
    return length(roll.step), roll.cycles


@kernel
def safe_kicks(scene: PackedScene, runners: Table[Track], points: Points) -> Wins:
    """Return for each point whether a kick, timed for the quickest runner, gets there safely."""
    ball, decay, wins = scene.ball, scene.ball_decay, np.zeros(points.shape[:2], np.bool_)
    for row, column in np.ndindex(wins.shape):
        point, soonest = Vec(points[row, column, 0], points[row, column, 1]), LONGEST_RUN + 1
        for runner in runners:
            if distance(runner.position, point) < soonest + 1:  # The others cannot be sooner.
                soonest = min(soonest, run_cycles(runner, point) + 1)
        if soonest <= LONGEST_RUN and on_pitch(point, LINE_MARGIN):
            roll = timed_roll(ball, point, pass_speed(distance(ball, point), decay), soonest, decay)
            wins[row, column] = roll.cycles > 0 and time_margin(roll, scene.opponents) > SAFE_LEAD
    return wins


@kernel
def blocked_kicks(ball: Vec, decay: float, blockers: Table[Track], points: Points) -> Wins:
    """Return for each point whether an opponent's kick to it can be intercepted."""
    wins = np.zeros(points.shape[:2], np.bool_)
    for row, column in np.ndindex(wins.shape):
        point = Vec(points[row, column, 0], points[row, column, 1])
        roll = timed_roll(ball, point, THEIR_KICK, 1, decay)
        wins[row, column] = time_margin(roll, blockers) < SAFE_LEAD
    return wins


@formula
def timed_roll(start: Vec, end: Vec, hardest: float, earliest: int, decay: float) -> Roll:
    """Return the quickest roll that takes `earliest` cycles or more; of 0 cycles if it is too long.

    Its first speed is `hardest` metres a cycle at most.
    """
    metres = distance(start, end)
    if speed_after(metres, hardest, decay) < FEEBLE * hardest:
        return Roll(start, Vec(0.0, 0.0), 0, decay)
    cycles = max(earliest, math.ceil(rolling_time(metres, hardest, decay)))
    return Roll(start, resize(end - start, speed_to_roll(metres, cycles, decay)), cycles, decay)
