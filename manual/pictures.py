"""The pictures of each algorithm's page: a lab's figure, a docstring's example, or a drawing."""

import doctest
import inspect
import io
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from unittest import mock

from matplotlib.figure import Figure
from PIL import Image

from manual import drawings
from soccer2d import Choice, Scene, Vec, Weights
from soccer2d.skills.aim.by_danger import danger_shots
from soccer2d.skills.clearing.empty_region import empty_clearances
from soccer2d.skills.clearing.to_the_wings import wing_clearances
from soccer2d.skills.defending.block_by_regions import block_by_regions
from soccer2d.skills.dribbling.by_regions import matrix_dribbles
from soccer2d.skills.keeping.sweeper import sweeper_point
from soccer2d.skills.passing.by_regions import matrix_passes
from soccer2d.tactics.body_shape import on_the_half_turn
from soccer2d.tactics.first_defender import meet_the_dribbler
from soccer2d.tactics.formations.compact import COMPACT
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.tactics.marking.back_line import hold_the_line
from soccer2d.tactics.marking.high_line import mark_in_our_half
from soccer2d.tactics.runs.get_free import get_free
from soccer2d.teaching.figures import (
    action_chains,
    danger,
    formations,
    interception,
    keeper,
    learning,
    localisation,
    marking,
    motion,
    passes,
    phases,
    possession,
    regions,
    roles,
    voronoi,
)
from soccer2d.teaching.figures.explorer import Explorer
from soccer2d.viz.palette import YELLOW
from soccer2d.viz.pitch import arrow, png
from soccer2d.viz.scenes import draw_choices, draw_scene
from soccer2d.world.beliefs import NEVER

FRAME_TIME = 1200  # ms
IN_VIEW = 40.0  # m from the ball. A player farther away would only make the others small.


class Picture(NamedTuple):
    """An image file that is drawn when it is needed."""

    draw: Callable[[], bytes]
    caption: str
    format: str = "png"


def drawn(draw: Callable[[], Figure]) -> Picture:
    """Return the picture of a function that returns a figure."""
    return Picture(lambda: png(draw()), _caption(draw))


def explored(explorer: Explorer) -> Picture:
    """Return the picture with which a lab's explorer opens."""
    return Picture(lambda: _frame(explorer), _caption(explorer.draw))


def animated(explorer: Explorer, slider: str, values: Iterable[float]) -> Picture:
    """Return an animation in which one of the explorer's sliders takes each value in turn."""

    def draw() -> bytes:
        frames = (_frame(explorer, **{slider: value}) for value in values)
        first, *rest = (Image.open(io.BytesIO(frame)).convert("RGB") for frame in frames)
        file = io.BytesIO()
        first.save(file, "GIF", save_all=True, append_images=rest, duration=FRAME_TIME, loop=0)
        return file.getvalue()

    return Picture(draw, _caption(explorer.draw), "gif")


def shown(show: Callable[..., None], *arguments: Any) -> Picture:
    """Return the picture that a lab's function displays in a notebook."""

    def draw() -> bytes:
        with mock.patch(f"{show.__module__}.display") as display:
            show(*arguments)
        return bytes(display.call_args.args[0].data)

    return Picture(draw, _caption(show))


def example_choices(finder: Callable[[Scene, Weights], list[Choice]]) -> Picture:
    """Return a picture of what the finder offers in the scene of its module's doctest."""

    def draw() -> bytes:
        scene = _example_scene(finder)
        return png(draw_choices(scene, finder(scene, Weights())))

    caption = f"The picture shows what `{finder.__name__}` offers in its example, with the scores."
    return Picture(draw, caption)


def example_place(slot: Callable[..., Any], meaning: str, *arguments: Any) -> Picture:
    """Return a picture of the place, or of the role's opponent, that the slot's doctest finds."""

    def draw() -> bytes:
        scene = _example_scene(slot)
        found = slot(scene, *arguments)
        place = found if isinstance(found, Vec) else scene.opponents[found.mark - 1].position
        scene.players["age"][abs(scene.players["x"] - scene.ball.x) > IN_VIEW] = NEVER
        figure, axes = draw_scene(scene, [place])
        arrow(axes, scene.me.position, place, YELLOW, linewidth=3)
        return png(figure)

    return Picture(draw, f"The picture shows the example below. The arrow points to {meaning}.")


def _example_scene(function: Callable[..., Any]) -> Scene:
    scope = dict(function.__globals__)
    for example in doctest.DocTestParser().get_examples(scope["__doc__"]):
        exec(example.source, scope)
    assert isinstance(scope["scene"], Scene)
    return scope["scene"]


def _frame(explorer: Explorer, **changes: float) -> bytes:
    first_values = {name: slider[-1] for name, slider in explorer.sliders.items()}
    return png(explorer.draw(explorer.taught, **first_values | changes))


def _caption(function: Callable[..., Any]) -> str:
    """A drawing's docstring starts with "Draw" or "Show", and then says what one sees."""
    summary = (inspect.getdoc(function) or "").splitlines()[0]
    return f"The picture shows {summary.partition(' ')[2]}"


MARKING = explored(marking.explore_marking)
AUTOMATON = explored(possession.explore_automaton)
ASSIGNMENT = explored(roles.explore_assignment)
PICTURES = {
    "R1": [drawn(drawings.phases), example_choices(wing_clearances)],
    "R2": [explored(passes.explore_score)],
    "R3": [explored(passes.explore_through)],
    "R4": [explored(danger.explore_routes)],
    "R5": [example_choices(danger_shots)],
    "R6": [explored(marking.explore_block)],
    "R7": [MARKING],
    "R8": [explored(danger.explore_danger)],
    "R9": [drawn(drawings.bandit)],
    "R10": [animated(learning.explore_values, "episodes", (1, 4, 10, 30))],
    "I1": [explored(interception.explore_race)],
    "I2": [AUTOMATON],
    "I3": [AUTOMATON],
    "I5": [MARKING, shown(roles.show_prices, [[1, 2, 3], [2, 4, 6], [3, 6, 9]])],
    "I6": [ASSIGNMENT],
    "Z1": [explored(regions.explore_regions)],
    "Z2": [example_choices(matrix_dribbles)],
    "Z3": [example_choices(matrix_passes)],
    "Z4": [example_place(block_by_regions, "where the defender goes")],
    "A1": [drawn(drawings.evaluations)],
    "A2": [shown(action_chains.show_chains)],
    "A3": [explored(voronoi.explore_gaps)],
    "A4": [MARKING],
    "A5": [drawn(drawings.network)],
    "A6": [drawn(drawings.mined_passes)],
    "M1": [shown(formations.show_formation), explored(formations.explore_shares)],
    "M2": [ASSIGNMENT],
    "M3": [explored(phases.explore_shots)],
    "M4": [example_choices(empty_clearances)],
    "M5": [explored(keeper.explore_keeper)],
    "M6": [animated(learning.explore_evolution, "generations", (1, 3, 10))],
    "M7": [drawn(drawings.corner_routine)],
    "M8": [animated(localisation.explore_particles, "sightings", (0, 1, 2, 3))],
    "M9": [explored(regions.explore_dominance)],
    "B1": [explored(localisation.explore_fixes)],
    "B2": [drawn(drawings.kalman_update)],
    "O1": [drawn(drawings.best_passes)],
    "O2": [drawn(drawings.odds_of_a_kick)],
    "O3": [drawn(drawings.place_values)],
    "O4": [drawn(drawings.shot_odds)],
    "O5": [drawn(drawings.dribbles)],
    "O6": [example_place(get_free, "where the player runs", Vec(20.0, 0.0))],
    "O7": [example_place(hold_the_line, "the opponent who is marked", FOUR_THREE_THREE)],
    "O8": [explored(keeper.explore_tackle)],
    "O9": [shown(motion.show_legs)],
    "O10": [example_place(on_the_half_turn, "the place that the defender faces")],
    "O11": [drawn(drawings.dash_power)],
    "O12": [drawn(drawings.urgency_of_players)],
    "O13": [drawn(drawings.tip)],
    "O14": [drawn(drawings.learned_values)],
    "O15": [drawn(drawings.close_control)],
    "O16": [example_place(meet_the_dribbler, "where the player blocks")],
    "O17": [explored(keeper.explore_tackle)],
    "O18": [example_place(mark_in_our_half, "the opponent who is marked", COMPACT)],
    "O19": [example_place(sweeper_point, "where the keeper waits")],
    "O20": [drawn(drawings.stakes)],
    "O21": [drawn(drawings.held_steps)],
}
