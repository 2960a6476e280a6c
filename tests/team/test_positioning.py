"""What a player does without the ball: the weights reach it, and a held course does no harm."""

import math
from dataclasses import replace

import pytest

from soccer2d.match.drill import drill
from soccer2d.model.calls import Call, Mode
from soccer2d.model.commands import Dash, LegDash, Turn
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.percepts import BodySense, Percept
from soccer2d.model.rules import Rules
from soccer2d.model.table import table
from soccer2d.skills.run.course import repeats, set_course
from soccer2d.team.learned import Learned
from soccer2d.team.open_play import take_position
from soccer2d.team.reference import REFERENCE
from soccer2d.team.veteran import VETERAN
from soccer2d.world.memory import Course
from soccer2d.world.scene import make_scene, size_up
from soccer2d.world.world import World


def never_kicks(scene, book):
    return None


def tuned(**weights):
    """As `tune` makes its candidates. Nobody kicks, so only the play off the ball can differ."""
    return Learned(weights=weights).applied_to(replace(REFERENCE, choose_play=never_kicks))


def test_tuned_weights_reach_the_runs():
    def end_of_run(book):
        opponents = {1: (50, 0), 2: (40, 9), 3: (40, -9), 6: (27, -2)}
        result = drill(book, {7: (4.5, 0), 11: (22, 0)}, (5, 0), opponents, cycles=14)
        return result.recording.frames[-1].players[10].position

    assert distance(end_of_run(tuned()), end_of_run(tuned(progress=1e-3, goal_threat=1e-3))) > 1


def test_tuned_weights_reach_the_tackles_aim():
    def knock(book):
        ours = {2: (0, 0, 0), 6: (2, -10), 9: (22, 6)}
        result = drill(book, ours, (1.2, 0), {1: (50, 0), 9: (1.9, 0), 5: (25, 0)}, cycles=1)
        frame = result.recording.frames[-1]
        assert frame.players[1].tackles == 1
        return frame.ball.position

    assert distance(knock(tuned()), knock(tuned(caution=2.0))) > 0.5


@pytest.mark.parametrize(
    ("step", "ball_x", "target_x", "stamina", "cycles"),
    [
        (Dash(100.0), 40, -30, 8000, 4),
        (Dash(100.0), 14, -30, 8000, 2),
        (Dash(100.0), 5, -30, 8000, 0),  # The ball is near.
        (Dash(100.0), 40, -3.5, 8000, 1),  # The player would overshoot.
        (Dash(100.0), 40, -30, 2700, 0),  # It would harm the recovery.
        (Dash(100.0, 90.0), 40, -30, 8000, 0),
        (Turn(10.0), 40, -30, 8000, 0),  # A dash must come next.
        (Turn(10.0), 40, -1, 8000, 4),
        (Turn(180.0), 40, -1, 8000, 0),
    ],
)
def test_a_step_is_held_only_while_that_is_safe(step, ball_x, target_x, stamina, cycles):
    scene = make_scene((0, 0), (ball_x, 0))
    scene.me.stamina = stamina
    course = set_course(scene, step, Vec(target_x, 0.0), slack=2.0)
    assert sum(bool(course and repeats(course, age)) for age in range(1, 9)) == cycles
    assert not course or course.step == (step if isinstance(step, Dash) else Turn(0.0))


def test_a_course_is_not_taken_up_again_after_a_gap():
    course = set_course(make_scene((0, 0), (40, 0)), Dash(50.0), Vec(-30.0, 0.0), slack=2.0)
    assert [repeats(course, age) for age in (1, 3, 4)] == [True, False, False]


def test_a_course_does_not_outlive_its_play_mode():
    world, body = World(Rules(), 7), table(BodySense, 1)[0]
    world.scene.memory.course = Course(Dash(50.0), start=0, longest=4)
    assert world.update(Percept(1, body)).memory.course
    assert not world.update(Percept(2, body, calls=(Call(Mode.PLAY_ON),))).memory.course


def test_a_player_who_holds_a_course_gets_home_all_the_same():
    def end(book):
        result = drill(book, {4: (10, 20), 11: (29.5, 0)}, (30, 0), cycles=60)
        return result.recording.frames[-1].players[3].position

    never, always = (replace(tuned(), holds_course_beyond=metres) for metres in (math.inf, 0.0))
    assert distance(end(never), end(always)) < 2


@pytest.mark.parametrize(("beyond", "holds"), [(0.0, True), (19.0, True), (21.0, False)])
def test_only_a_player_who_is_far_enough_from_the_ball_holds_a_course(beyond, holds):
    scene = make_scene((0, 0), (20, 0), body=180)
    book = replace(VETERAN, formation=lambda *_: Vec(-30.0, 0.0), holds_course_beyond=beyond)
    assert take_position(scene, book) == Dash(100.0)
    assert bool(scene.memory.course) == holds


def test_the_sweeper_holds_a_course_while_the_ball_is_far_but_never_sits_out_a_surprise():
    scene = make_scene((-44, 0), (20, 0), opponents=[(50, 0), (20.5, 0)], number=1)
    scene.me.x, scene.me.y = REFERENCE.guard_point(scene)
    assert REFERENCE.keep_goal(scene, REFERENCE) == scene.memory.course.step == Turn(0.0)
    scene.mode_age, scene.ball.x, scene.ball.vx = 1, -5.0, -2.5
    assert isinstance(REFERENCE.keep_goal(size_up(scene), REFERENCE), Dash | LegDash)
