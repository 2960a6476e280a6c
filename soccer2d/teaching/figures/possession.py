"""The pictures and explorers of lab 06."""

import numpy as np
from matplotlib.figure import Figure

from soccer2d.model.calls import OURS, THEIRS
from soccer2d.teaching.exercise import Function
from soccer2d.teaching.figures.explorer import explorer
from soccer2d.viz.scenes import draw_timeline
from soccer2d.world.intercept_table import Race
from soccer2d.world.memory import Possession
from soccer2d.world.possession import situation, step_automaton


@explorer(step_automaton, noise=(0.0, 6.0, 0.5, 3.0), lead=(1, 10, 1, 4))
def explore_automaton(yours: Function, noise: float, lead: int) -> Figure:
    rng, state = np.random.default_rng(0), Possession()
    rows: dict[str, list[Possession]] = {"the truth": [], "first to the ball": [], "automaton": []}
    for side in [OURS] * 25 + [THEIRS] * 30 + [OURS] * 25:
        race = Race(20, 99, 3, 20 + round(side * lead + rng.normal(0, noise)), 14)
        state = yours(state, situation(race))
        rows["the truth"].append(Possession(side, situation(race)))
        rows["first to the ball"].append(Possession(OURS if race.is_ours else THEIRS))
        rows["automaton"].append(state)
    return draw_timeline(rows)
