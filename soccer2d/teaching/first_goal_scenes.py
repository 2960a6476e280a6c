"""The pictures, explorers and practice of lab 01, kept here so that the notebook stays short."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import numpy as np
from IPython.display import display
from matplotlib.figure import Figure

from soccer2d.answers.program import describe
from soccer2d.match.drill import drill
from soccer2d.model.geometry import Vec, bearing, polar
from soccer2d.model.pitch import HALF_LENGTH
from soccer2d.model.team import Team
from soccer2d.skills.aim import AIM_YS, opening, widest_aim
from soccer2d.team.rebind import rebind
from soccer2d.viz.palette import BALL, LEFT, RIGHT
from soccer2d.viz.pitch import arc, arrow, ball, label, new_pitch, picture, player

STRIKER = 9
KEEPER = {1: (50.0, 0.0)}


def show_pitch() -> None:
    """The axes, and which way angles go."""
    figure, axes = new_pitch()
    for angle, text in ((0, "0°  (+x)"), (90, "90°  (+y)"), (180, "±180°"), (-90, "−90°")):
        arrow(axes, Vec(0, 0), polar(17, angle), BALL)
        label(axes, polar(26 if angle % 180 == 0 else 21, angle), text)
    arc(axes, Vec(0, 0), 0, 90, 12, LEFT)
    label(axes, Vec(17, 13), "clockwise", LEFT)
    label(axes, Vec(44.5, -12.5), "their goal\n(52.5, 0)")
    label(axes, Vec(-44.5, -12.5), "our goal\n(−52.5, 0)")
    display(picture(figure))


def explore_turn(turn_needed: Callable[[Vec, float, Vec], float]) -> None:
    """Sliders for the body and the ball. The white arrow is where your turn makes him face."""

    def draw(body: int, ball_x: int, ball_y: int) -> Figure:
        figure, axes = new_pitch(x_range=(-22, 22), y_range=(-13, 13), width=5.5)
        me, target = Vec(0.0, 0.0), Vec(float(ball_x), float(ball_y))
        ball(axes, target)
        player(axes, me, LEFT, body)
        turn = float(turn_needed(me, float(body), target))
        arc(axes, me, body, body + turn, 4.5, BALL)
        arrow(axes, me, polar(8, body + turn), BALL)
        axes.set_title(f"Your function says: turn by {turn:.0f}°")
        return figure

    _explore(draw, body=(-180, 180, 5, -30), ball_x=(-20, 20, 1, 6), ball_y=(-12, 12, 1, 10))


def explore_aim(your_opening: Callable[[Vec, Vec, Vec], float]) -> None:
    """Sliders for the ball and the keeper. The team's own search picks a corner by your angles."""
    [search] = rebind([widest_aim], {opening: your_opening})

    def draw(keeper_y: int, ball_y: int) -> Figure:
        figure, axes = new_pitch(x_range=(30, 62), y_range=(-12, 12), width=5.0)
        start, keeper = Vec(39.0, float(ball_y)), Vec(49.5, float(keeper_y))
        for y in AIM_YS:
            angle = your_opening(start, Vec(HALF_LENGTH, y), keeper)
            label(axes, Vec(HALF_LENGTH + 5, y), f"{angle:.0f}°")
        target = search(start, keeper)
        arrow(axes, start, target, LEFT)
        arrow(axes, start, keeper, RIGHT)
        arc(axes, start, bearing(start, keeper), bearing(start, target), 5, BALL)
        player(axes, keeper, RIGHT, bearing(keeper, start))
        ball(axes, start)
        axes.set_title("The opening of each aim point, by your function")
        return figure

    _explore(draw, keeper_y=(-6, 6, 1, -1), ball_y=(-11, 11, 1, 0))


def practise(team: Team, attempts: int = 20) -> None:
    """Count the goals in that many duels with the keeper, each from a different start."""
    rng, goals = np.random.default_rng(1), 0
    for seed in range(attempts):
        x, y = rng.uniform(25, 32), rng.uniform(-15, 15)
        striker = (x - rng.uniform(3, 8), y + rng.uniform(-8, 8), rng.uniform(-180, 180))
        goals += drill(team, {STRIKER: striker}, (x, y), KEEPER, cycles=100, seed=seed).score.goals[
            0
        ]
    print(f"{team.name} scored in {goals} of {attempts} attempts.")


def _explore(draw: Callable[..., Figure], **sliders: tuple[int, int, int, int]) -> None:
    """Each slider is given as its lowest value, highest value, step and first value."""

    def redraw(**values: Any) -> None:
        try:
            display(picture(draw(**values)))
        except NotImplementedError:
            print("Write the function above and run its cell. Then run this cell again.")
        except Exception as error:
            print(f"Your function does not work yet ({describe(error)}). Try `check` on it.")

    widgets = {
        name: ipywidgets.IntSlider(first, low, high, step, description=name.replace("_", " "))
        for name, (low, high, step, first) in sliders.items()
    }
    display(ipywidgets.VBox([*widgets.values(), ipywidgets.interactive_output(redraw, widgets)]))
