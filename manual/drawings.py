"""Drawings of the algorithms that no lab draws. The first line of a docstring is its caption."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.figure import Figure

from manual import ROOT
from soccer2d import REFERENCE, VETERAN, Analysis, Choice, Dash, Vec, make_scene
from soccer2d.logs.reader import read_logs
from soccer2d.model.calls import Mode
from soccer2d.model.choices import scored
from soccer2d.model.pitch import HALF_LENGTH, HALF_WIDTH
from soccer2d.skills.aim import possible_shots
from soccer2d.skills.dribbling import possible_dribbles
from soccer2d.skills.dribbling.close_control import try_every_touch
from soccer2d.skills.packed_scene import pack
from soccer2d.skills.passing import find_passes
from soccer2d.skills.passing.bandit import weigh_score
from soccer2d.skills.roll import Roll
from soccer2d.skills.run.course import set_course
from soccer2d.skills.run.stamina import thrifty_power
from soccer2d.skills.scouting import make_tip
from soccer2d.skills.valuation.interception_odds import arrival_odds
from soccer2d.skills.valuation.place_value import position_value
from soccer2d.skills.watch import nearness, staleness
from soccer2d.tactics.evaluation import evaluate
from soccer2d.tactics.keyframes import ROUTINES
from soccer2d.tactics.phases import OUR_THIRD, phase_of
from soccer2d.tactics.stakes import fear
from soccer2d.teaching.figures.explorer import new_chart
from soccer2d.team.named import LEARNED
from soccer2d.viz.charts import draw_lines
from soccer2d.viz.palette import BROWN, DARK, INK, LEFT, YELLOW
from soccer2d.viz.pitch import arrow, ball, label, new_pitch, player
from soccer2d.viz.scenes import draw_choices, draw_scene
from soccer2d.world.beliefs import NEVER, Track
from soccer2d.world.scene import Scene
from soccer2d.world.tips import BASE, PLAYERS, unpack_player
from soccer2d.world.tracking.kalman import Gaussian, textbook_update

WEIGHTS = VETERAN.weights
ATTACK = make_scene((20, 0), (20.5, 0), [(29, 14), (27, -13)], [(50, 0), (27, 1), (33, -9)])


def phases() -> Figure:
    """Draw the phase of play for each place of the ball. We attack to the right."""
    figure, axes = new_pitch(width=6.0)
    axes.axvline(OUR_THIRD, color=YELLOW, linestyle="--")
    for x, ours in itertools.product((-35.0, 17.0), (True, False)):
        name = phase_of(ours, x).name.lower().replace("_", "-")
        label(axes, Vec(x, -26.0 if ours else 26.0), f"{'our' if ours else 'their'} ball: {name}")
    return figure


def bandit() -> Figure:
    """Draw the factor for a kind of pass that always works, and for one that always fails."""
    figure, axes = new_chart("What a player learns", "passes tried", "factor for the score")
    tries = range(9)
    axes.plot([weigh_score(0, n, n) for n in tries], "o-", color=DARK, label="all completed")
    axes.plot([weigh_score(0, n, 0) for n in tries], "s--", color=BROWN, label="all lost")
    axes.legend()
    return figure


def best_passes() -> Figure:
    """Draw the best pass to each teammate, with its score."""
    return draw_choices(ATTACK, find_passes(ATTACK, WEIGHTS))


def evaluations() -> Figure:
    """Draw a pass to each teammate, with its evaluation E."""
    passes = find_passes(ATTACK, WEIGHTS)
    return draw_choices(ATTACK, [scored(one, evaluate(ATTACK, one)) for one in passes])


def network() -> Figure:
    """Draw the network by which `learner` judges a run. A thick line is a large weight."""
    figure, axes = new_chart("A dashed line is a negative weight", "", "")
    assert LEARNED.runs
    for depth, layer in enumerate(LEARNED.runs):
        largest = max(abs(weight) for unit in layer for weight in unit[:-1])
        for y, (*weights, _) in zip(_heights(len(layer)), layer, strict=True):
            for source, weight in zip(_heights(len(weights)), weights, strict=True):
                line, colour = ("o-", DARK) if weight > 0 else ("o--", BROWN)
                width = 0.3 + 3 * abs(weight) / largest
                axes.plot([depth, depth + 1], [source, y], line, c=colour, lw=width, mfc=INK, ms=9)
    axes.set(xticks=[0, 1, 2], xticklabels=["inputs", "hidden units", "score"], yticks=[])
    axes.grid(False)
    return figure


def _heights(count: int) -> list[float]:
    return [k - (count - 1) / 2 for k in range(count)]


def mined_passes() -> Figure:
    """Draw one team's passes in a short log of rcssserver. A cross marks one that failed."""
    passes = Analysis(read_logs(ROOT / "tests" / "recording" / "match.rcg.gz")).passes
    return draw_lines(passes[passes["team"] == passes["team"].iloc[0]], "completed")


def corner_routine() -> Figure:
    """Draw our routine for a corner kick. Each player goes back and forth between two places."""
    figure, axes = new_pitch((15, 58), (-9, 37), 4.2)
    for number, frames in ROUTINES[Mode.CORNER_KICK].items():
        places = [frame.pose for frame in frames if isinstance(frame.pose, Vec)]
        player(axes, places[0], LEFT, None, number)
        for start, end in itertools.pairwise(places):
            arrow(axes, start, end, YELLOW)
    ball(axes, Vec(HALF_LENGTH - 1, HALF_WIDTH - 1))
    return figure


def kalman_update() -> Figure:
    """Draw the example's belief about x, before and after the reading."""
    before = Gaussian(np.zeros(4), 3 * np.eye(4))
    after = textbook_update(before, np.array([1.0, 0, 0, 0]), reading=4.0, variance=1.0)
    figure, axes = new_chart("One update", "x (m)", "probability density")
    xs = np.linspace(-5, 8, 200)
    for name, mean, variance, line, colour in (
        ("before", before.mean[0], before.covariance[0, 0], "--", BROWN),
        ("the reading", 4.0, 1.0, ":", INK),
        ("after", after.mean[0], after.covariance[0, 0], "-", DARK),
    ):
        density = np.exp(-((xs - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
        axes.plot(xs, density, line, color=colour, label=name)
    axes.legend()
    return figure


def odds_of_a_kick() -> Figure:
    """Draw the odds of a hard kick, when one or two opponents stand 10 m along its line."""

    def odds(*opponents: tuple[float, float]) -> float:
        scene = pack(make_scene((0, 0), (0, 0), opponents=opponents), WEIGHTS)
        return arrival_odds(scene, Roll(scene.ball, Vec(2.5, 0.0), 8, 0.94), 0.0)

    figure, axes = new_chart("Does the ball get past?", "metres from the line", "odds")
    ys = np.arange(0, 8.1, 0.25).tolist()
    axes.plot(ys, [odds((10, y)) for y in ys], color=DARK, label="one opponent")
    axes.plot(ys, [odds((10, y), (10, -y)) for y in ys], "--", color=BROWN, label="one each side")
    axes.legend()
    return figure


def place_values() -> Figure:
    """Draw `position_value` for each place of the ball, with the weights of `veteran`."""
    figure, axes = new_pitch(width=6.0)
    xs, ys = np.arange(-52, 53, 2.0).tolist(), np.arange(-33, 34, 2.0).tolist()
    values = [[position_value(Vec(x, y), WEIGHTS) for x in xs] for y in ys]
    figure.colorbar(axes.pcolormesh(xs, ys, values, cmap="cividis"), shrink=0.7, label="value")
    return figure


def shot_odds() -> Figure:
    """Draw the chance of a goal from the best shot at each point."""
    scene = make_scene((41, 3), (41.5, 3), opponents=[(51, 1.5)])
    return _draw_odds(scene, possible_shots(scene, WEIGHTS))


def dribbles() -> Figure:
    """Draw where each dribble would end, with its odds."""
    scene = make_scene((0, 0), (0.5, 0), opponents=[(6, 3)])
    return _draw_odds(scene, possible_dribbles(scene, WEIGHTS))


def close_control() -> Figure:
    """Draw where each curved run or hold would leave the ball, with its odds."""
    scene = make_scene((0, 0), (0.5, 0), opponents=[(4, 2)])
    return _draw_odds(scene, try_every_touch(pack(scene, WEIGHTS), 50.0))


def learned_values() -> Figure:
    """Draw the best pass to each teammate and the best dribble, with their learned values."""
    passes = REFERENCE.find_passes(ATTACK, REFERENCE.weights, False)
    return draw_choices(ATTACK, passes + REFERENCE.find_dribbles(ATTACK, REFERENCE.weights))


def urgency_of_players() -> Figure:
    """Draw how much a player with the ball needs to look at an opponent in front."""
    figure, axes = new_chart("Where to look next", "metres to the opponent", "urgency")
    metres = np.arange(0, 30.1, 0.5).tolist()
    for age, line, colour in ((4, "-", DARK), (2, "--", BROWN), (0, ":", INK)):
        urgency = [nearness(one) * staleness(Track(age=age)) for one in metres]
        axes.plot(metres, urgency, line, color=colour, label=f"seen {age} cycles ago")
    axes.legend()
    return figure


def tip() -> Figure:
    """Draw the three players of whom a scout tells the teammate with the ball."""
    scene = make_scene((14, 6), (0.5, 0), [(0, 0)], [(50, 0), (7, 5), (11, 1), (5, -9)])
    scene.opponents[0].age = NEVER
    number = make_tip(scene.players, scene.me.number - 1, 0.5, 0.0)
    figure, axes = draw_scene(scene, [])
    xs, ys = np.transpose([unpack_player(number // BASE**k).place for k in range(PLAYERS)])
    axes.scatter(xs, ys, 900, facecolors="none", edgecolors=YELLOW, linewidths=2.5, zorder=3)
    return figure


def stakes() -> Figure:
    """Draw how many times more a goal against us matters than a goal for us."""
    figure, axes = new_chart("Playing to the score", "cycle", "fear")
    cycles, scene = range(0, 6000, 100), make_scene((0, 0), (0, 0))
    for lead, line, colour in ((1, "-", DARK), (0, ":", INK), (-1, "--", BROWN)):
        fears = [fear(replace(scene, cycle=cycle, lead=lead)) for cycle in cycles]
        axes.plot(cycles, fears, line, color=colour, label=f"our lead is {lead}")
    axes.legend()
    return figure


def held_steps() -> Figure:
    """Draw for how many more cycles a player repeats a straight dash toward a distant place."""
    figure, axes = new_chart("Holding a course", "metres from the ball", "cycles")
    metres = np.arange(0, 40.1, 0.25).tolist()
    scenes = (make_scene((0, 0), (one, 0)) for one in metres)
    courses = (set_course(scene, Dash(60.0), Vec(-30.0, 0.0), slack=2.0) for scene in scenes)
    axes.plot(metres, [course.longest if course else 0 for course in courses], color=DARK)
    nearest = REFERENCE.holds_course_beyond
    axes.axvline(nearest, color=BROWN, linestyle="--", label="the limit in reference")
    axes.set_yticks(range(5))
    axes.legend()
    return figure


def _draw_odds(scene: Scene, choices: Sequence[Choice]) -> Figure:
    ordered = sorted(choices, key=lambda choice: choice.odds)  # The best is drawn on top.
    figure, axes = draw_scene(scene, [choice.target for choice in ordered])
    xs, ys = np.transpose([choice.target for choice in ordered])
    odds = [choice.odds for choice in ordered]
    dots = axes.scatter(xs, ys, 45, odds, cmap="cividis", vmin=0, vmax=1, edgecolors=INK, zorder=3)
    figure.colorbar(dots, shrink=0.7, label="odds")
    return figure


def dash_power() -> Figure:
    """Draw how hard a player dashes when nothing is urgent, with no reserve."""
    figure, axes = new_chart("A tired player saves stamina", "share of full stamina", "dash power")
    shares = np.linspace(0, 1, 101).tolist()
    axes.plot(shares, [thrifty_power(share, 45, 100) for share in shares], color=DARK)
    axes.set_ylim(0, 105)
    return figure
