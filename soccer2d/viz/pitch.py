"""Draws on the pitch with Matplotlib. As on the server's monitor, +y points down."""

import io

import numpy as np
from IPython.display import Image
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from soccer2d.model.geometry import Vec, polar
from soccer2d.model.pitch import (
    CENTRE_CIRCLE,
    GOAL_AREA_X,
    GOAL_AREA_Y,
    GOAL_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
)
from soccer2d.viz.palette import BALL, GRASS, INK, LINE

GOAL_DEPTH = 2.4  # Metres.
BOXES = (  # Each reaches from a goal line to this x, and this far to either side.
    (0.0, HALF_WIDTH),
    (PENALTY_AREA_X, PENALTY_AREA_Y),
    (GOAL_AREA_X, GOAL_AREA_Y),
    (HALF_LENGTH + GOAL_DEPTH, GOAL_Y),
)


def new_pitch(
    x_range: tuple[float, float] = (-57.5, 57.5),
    y_range: tuple[float, float] = (-38.0, 38.0),
    width: float = 7.0,
    markings: bool = True,
) -> tuple[Figure, Axes]:
    """A figure, `width` inches wide, that shows that part of the pitch."""
    height = width * (y_range[1] - y_range[0]) / (x_range[1] - x_range[0])
    figure = Figure((width, height + 0.3), layout="constrained")
    axes = figure.add_subplot(facecolor=GRASS, aspect="equal", xlim=x_range, ylim=y_range[::-1])
    axes.set(xlabel="x (m)", ylabel="y (m)")
    if not markings:
        return figure, axes
    axes.add_patch(Circle((0, 0), CENTRE_CIRCLE, fill=False, color=LINE, alpha=0.5))
    for end in (-1, 1):
        for x, y in BOXES:
            corner, depth = (end * HALF_LENGTH, -y), end * (x - HALF_LENGTH)
            axes.add_patch(Rectangle(corner, depth, 2 * y, fill=False, color=LINE, alpha=0.5))
    return figure, axes


def player(axes: Axes, place: Vec, colour: str, body: float, number: int = 0) -> None:
    nose = place + polar(2.5, body)
    axes.plot([place.x, nose.x], [place.y, nose.y], color=colour, linewidth=3, zorder=4)
    axes.add_patch(Circle(place, 1.0, facecolor=colour, edgecolor=INK, zorder=5))
    if number:
        axes.text(*place, str(number), color=INK, ha="center", va="center", size=6, zorder=6)


def ball(axes: Axes, place: Vec) -> None:
    axes.add_patch(Circle(place, 0.5, facecolor=BALL, edgecolor=INK, zorder=6))


def arrow(axes: Axes, start: Vec, end: Vec, colour: str) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.8, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=style, annotation_clip=False)


def arc(axes: Axes, centre: Vec, start: float, end: float, radius: float, colour: str) -> None:
    points = np.array([centre + polar(radius, angle) for angle in np.linspace(start, end, 60)])
    axes.plot(points[:, 0], points[:, 1], color=colour, linestyle="--")


def label(axes: Axes, place: Vec, text: str, colour: str = BALL) -> None:
    axes.text(place.x, place.y, text, color=colour, ha="center", va="center", parse_math=False)


def png(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=100, metadata={"Software": None})
    return file.getvalue()


def picture(figure: Figure) -> Image:
    """The figure as an image that a notebook shows, whatever Matplotlib's backend is."""
    return Image(png(figure))
