"""Mined matches on the pitch (Alice, §4). In each, the team attacks to the right."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from soccer2d.logs.analysis import Analysis
from soccer2d.logs.plays import Move, outcome
from soccer2d.model.calls import Side
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.pitch import HALF_LENGTH, HALF_WIDTH
from soccer2d.model.state import Status, number_of, side_of
from soccer2d.viz.palette import BALL, INK, LEFT, LINE, RIGHT
from soccer2d.viz.pitch import arrow, label, new_pitch

CELLS = (35, 23)  # Of 3 m.
WIDTH = 5.6  # Inches.
SHOT_MARKS = {
    "goal": ("*", LEFT, 220),
    "saved": ("o", RIGHT, 60),
    "blocked": ("s", BALL, 40),
    "missed": ("X", "#cc79a7", 60),
}
LAST_TOUCHES = 25


def draw_pass_network(passes: pd.DataFrame) -> Figure:
    """Each player where he passed and received on average; thick lines for many passes."""
    figure, axes = new_pitch(width=WIDTH)
    done = passes[passes["outcome"] == "completed"]
    received = done[["receiver", "end_x", "end_y"]].set_axis(["player", "x", "y"], axis=1)
    places = pd.concat([done[["player", "x", "y"]], received]).groupby("player").mean()
    pairs, counts = np.unique(np.sort(done[["player", "receiver"]]), axis=0, return_counts=True)
    for pair, share in zip(pairs, counts / counts.max(initial=1), strict=True):
        xs, ys = places.loc[pair].to_numpy().T
        axes.plot(xs, ys, color=LINE, linewidth=0.3 + 6 * share, alpha=0.25 + 0.6 * share)
    axes.scatter(places["x"], places["y"], 230, LEFT, edgecolors=INK, zorder=3)
    for number, x, y in places.itertuples():
        label(axes, Vec(x, y), str(number), INK)
    axes.set_title(f"Pass network: {len(done)} of {len(passes)} completed")
    return figure


def draw_shot_map(shots: pd.DataFrame) -> Figure:
    figure, axes = new_pitch((-2, 57.5), (-25, 25), width=0.8 * WIDTH)
    for ending, (marker, colour, size) in SHOT_MARKS.items():
        some = shots[shots["outcome"] == ending]
        text = f"{ending}: {len(some)}"
        axes.scatter(some["x"], some["y"], size, colour, marker=marker, edgecolors=INK, label=text)
    axes.legend(loc="upper left", facecolor="#cfd8d2")
    axes.set_title("Shots")
    return figure


def heat(places: NDArray[np.float64]) -> NDArray[np.float64]:
    """How many of the places fall in each cell of the pitch. Those of many matches add up."""
    pitch = ((-HALF_LENGTH, HALF_LENGTH), (-HALF_WIDTH, HALF_WIDTH))
    return np.asarray(np.histogram2d(places[:, 0], places[:, 1], CELLS, pitch)[0])


def draw_heat_map(counts: NDArray[np.float64], title: str, smooth: bool = True) -> Figure:
    """`counts` has a row for each x and a column for each y."""
    figure, axes = new_pitch(width=WIDTH)
    extent = (-HALF_LENGTH, HALF_LENGTH, HALF_WIDTH, -HALF_WIDTH)
    # One cell in which somebody stood for long must not black out the rest.
    brightest = np.percentile(counts[counts > 0], 98) if counts.any() else 1.0
    blend = "bilinear" if smooth else "nearest"
    axes.imshow(counts.T, "inferno", interpolation=blend, extent=extent, vmax=brightest)
    axes.set(xlim=(-57.5, 57.5), ylim=(38, -38), title=title)
    return figure


def draw_lines(events: pd.DataFrame, title: str, good: str) -> Figure:
    """Passes or dribbles, each from its dot. Those whose outcome is `good` are orange."""
    figure, axes = new_pitch(width=WIDTH)
    for colour, wanted in ((LEFT, True), (RIGHT, False)):
        some = events[(events["outcome"] == good) == wanted]
        axes.plot(some[["x", "end_x"]].T, some[["y", "end_y"]].T, color=colour, linewidth=0.7)
        axes.scatter(some["x"], some["y"], 8, colour)
    axes.set_title(f"{title}: orange {good}, blue lost")
    return figure


def draw_move(match: Analysis, move: Move, attackers: Side) -> Figure:
    """Its last touches, with everyone where he was at the very last."""
    figure, axes = new_pitch(width=WIDTH)
    legs, turn = move.legs[-LAST_TOUCHES:], move.side * attackers
    for row, player in enumerate(match.recording.frames[legs[-1].touch.frame].players):
        if player.status & Status.PRESENT:
            colour = LEFT if side_of(row) is attackers else RIGHT
            x, y = player.position * attackers
            axes.scatter(x, y, 75, colour, edgecolors=INK, zorder=3)
            axes.text(x, y, str(number_of(row)), size=5.5, ha="center", va="center", zorder=4)
    for leg in legs:
        start, end = leg.touch.ball * turn, leg.end * turn
        if outcome(leg) == "kept" or distance(start, end) < 1:
            axes.plot([start.x, end.x], [start.y, end.y], color=BALL, linestyle=":")
        else:
            arrow(axes, start, end, BALL)
            label(axes, start + Vec(0.0, -3.0), str(leg.touch.number))
    return figure
