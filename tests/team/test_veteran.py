"""The methods that `veteran` has beyond the papers', mostly against what the simulator does."""

import dataclasses

import numpy as np
import pytest
from pytest import approx

from soccer2d.learn import tasks
from soccer2d.match.drill import drill, play_stops
from soccer2d.model.calls import OURS
from soccer2d.model.choices import Play, Role
from soccer2d.model.geometry import Vec, bearing, distance, polar, wrap
from soccer2d.model.motion import leg_twist
from soccer2d.model.pitch import GOAL_Y, on_pitch
from soccer2d.model.rules import PlayerType, ServerParams
from soccer2d.skills.aim.goal_chance import find_shots
from soccer2d.skills.dribbling.kick_and_run import find_dribbles
from soccer2d.skills.passing.kick_search import find_passes
from soccer2d.skills.run.curved import curve
from soccer2d.skills.run.stamina import cruise_power, power_with_reserve
from soccer2d.skills.run.steering import steer_to
from soccer2d.tactics.formations.four_three_three import FOUR_THREE_THREE
from soccer2d.tactics.marking.back_line import hold_the_line, level_or_tight
from soccer2d.tactics.runs.get_free import get_free
from soccer2d.team.reference import REFERENCE
from soccer2d.team.veteran import VETERAN, WEIGHTS
from soccer2d.world.beliefs import Me
from soccer2d.world.memory import Possession
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import make_scene
from tests.helpers import Stage


def random_places(seed, x=(-30, 45)):
    """The ball, five teammates, and a keeper with six others."""
    rng = np.random.default_rng(seed)
    ball = Vec(rng.uniform(*x), rng.uniform(-18, 18))

    def near():
        offset = polar(rng.uniform(5, 15), rng.uniform(0, 360))
        return Vec(min(50.0, ball.x + offset.x), ball.y + offset.y)

    return ball, [near() for _ in range(5)], [Vec(50.0, 0.0), *(near() for _ in range(6))]


def scene_of(ball, mates, opponents, flip=1):
    mates, opponents = ([(x, flip * y) for x, y in team] for team in (mates, opponents))
    return make_scene((ball.x - 0.5, flip * ball.y), (ball.x, flip * ball.y), mates, opponents)


@pytest.mark.parametrize("angle", [-95, -40, -7, 3, 30, 57, 90])
def test_a_curve_turns_him_as_asked_and_as_he_predicts(angle):
    dash = curve(Me(), angle)
    body = Stage({1: (10, 10)}).step({1: dash}).players[1].body
    assert body == approx(angle, abs=1.5)
    assert leg_twist(dash, 1.0, PlayerType(), ServerParams()) == approx(body)


def test_curving_gets_him_to_the_ball_sooner():
    plain = dataclasses.replace(VETERAN, run=steer_to)
    gains = [tasks.run(plain, s).value - tasks.run(VETERAN, s).value for s in range(100)]
    assert np.mean(gains) > 2 * np.std(gains) / 10


@pytest.mark.parametrize("seed", range(20))
def test_the_finders_are_the_same_in_a_mirror_and_stay_on_the_pitch(seed):
    scenes = [scene_of(*random_places(seed), flip) for flip in (1, -1)]
    for find in (find_passes, find_dribbles, find_shots):
        one, other = (find(scene, WEIGHTS) for scene in scenes)
        assert [c.score for c in one] == approx([c.score for c in other])
        assert all(on_pitch(c.target, 0.0) and 0 <= c.odds <= 1 for c in one)


def test_passes_that_it_rates_safe_get_there():
    arrived = []
    for seed in range(60):
        ball, mates, opponents = random_places(seed, x=(-25, 20))
        choices = find_passes(scene_of(ball, mates, opponents), WEIGHTS, one_touch=True)
        if not choices or (best := max(choices)).odds < 0.9:
            continue

        def over(frame, ball=ball):
            gaps = [distance(player, frame.ball) for player in frame.players]
            return (distance(ball, frame.ball) > 2 and min(gaps) < 1.085) or play_stops(frame)

        book = dataclasses.replace(VETERAN, choose_play=lambda scene, book, best=best: best)
        ours = {11: (ball.x - 0.5, ball.y)} | dict(enumerate(mates, start=2))
        theirs = {n: (*place, 180) for n, place in enumerate(opponents, start=1)}
        end = tasks.last_frame(drill(book, ours, ball, theirs, until=over, cycles=40, seed=seed))
        arrived.append(min(distance(mate, end.ball) for mate in end.players[:10]) < 1.085)
    assert len(arrived) >= 30 and np.mean(arrived) >= 0.85


@pytest.mark.parametrize("book", [VETERAN, REFERENCE], ids=lambda book: book.name)
def test_no_choice_is_lost_on_a_bare_or_crowded_scene(book):
    alone = make_scene((0, 0), (0.5, 0))
    heap = make_scene((45, 0), (45, 0), [(45, 0)] * 3, [(45, 0)] * 3)
    outside = make_scene((54, 35), (54.5, 35), [(40, 20)])
    assert book.choose_play(alone, book).play is Play.DRIBBLE
    for scene in (heap, outside):
        choice = book.choose_play(scene, book)
        assert choice is None or np.isfinite([choice.score, *choice.target]).all()


def test_he_shoots_wide_of_the_keeper_and_inside_the_post():
    [shot] = find_shots(make_scene((41.5, 0), (42, 0), opponents=[(50, -2)]), WEIGHTS)
    assert 2 < shot.target.y < GOAL_Y - 1


def test_a_tired_dribbler_does_not_knock_it_far_and_a_rolling_ball_needs_no_touch():
    fresh, tired = (make_scene((0, 0), (0.5, 0)) for _ in range(2))
    tired.me.stamina = 2600.0
    assert find_dribbles(tired, WEIGHTS)[0].speed < 0.7 * find_dribbles(fresh, WEIGHTS)[0].speed
    rolling = make_scene((0, 0), (0.5, 0), ball_velocity=(1.25, 0))
    assert find_dribbles(rolling, WEIGHTS)[0].play is Play.RUN_ON


@pytest.mark.parametrize("book", [VETERAN, REFERENCE], ids=lambda book: book.name)
def test_a_tackle_never_heads_for_our_goal(book):
    scene = make_scene((-46, 0), (-47.2, 0), [(-50, 1)], [(50, 0), (-47, 1)], body=180)
    assert abs(book.try_tackle(scene, 0.5).direction) > 60


@pytest.mark.parametrize("seed", range(20))
def test_he_gets_free_onside_and_near_his_place(seed):
    ball, mates, opponents = random_places(seed)
    scene = make_scene(mates[0], ball, [ball, *mates[1:]], opponents, number=9)
    home = Vec(min(mates[0].x, offside_line(scene.opponents, ball.x) - 1.2), mates[0].y)
    spot = get_free(scene, home)
    assert spot.x < offside_line(scene.opponents, ball.x) and distance(spot, home) < 7.6


@pytest.mark.parametrize("seed", range(20))
def test_defenders_who_see_alike_mark_no_man_twice(seed):
    rng, ball = np.random.default_rng(seed), Vec(-40.0, 25.0)
    places = {n: FOUR_THREE_THREE(ball, n) for n in range(2, 12)}
    forwards = [(rng.uniform(-48, -36), rng.uniform(-12, 12)) for _ in range(4)]
    marks = []
    for number, place in places.items():
        others = [other for n, other in places.items() if n != number]
        scene = make_scene(place, ball, others, [(50, 0), ball, *forwards], number=number)
        marks += filter(None, [hold_the_line(scene, FOUR_THREE_THREE).mark])
    assert len(marks) == len(set(marks)) >= 3


def test_a_defender_keeps_the_line_and_a_midfielder_his_place():
    scene = make_scene((-10, 0), (0, 0), opponents=[(50, 0), (0.5, 0), (-16, 0)], number=6)
    assert hold_the_line(scene, FOUR_THREE_THREE) == Role(6)
    assert level_or_tight(FOUR_THREE_THREE, scene, Vec(-30.0, 20.0)) == approx((-20.0, 19.2))


def test_a_waiting_forward_can_still_see_the_ball():
    scene = make_scene((20, 0), (0, 1), number=11)
    scene.memory.possession = Possession(OURS)
    way = bearing(scene.me, VETERAN.body_shape(scene))
    assert abs(way) < 90 and abs(wrap(bearing(scene.me, scene.ball) - way)) == approx(120)


def test_the_reserve_is_spent_only_near_a_goal():
    midfield, box = (make_scene((x, 0), (x, 5)) for x in (0, -40))
    midfield.me.stamina = box.me.stamina = 5600.0
    assert power_with_reserve(midfield) < cruise_power(midfield) == power_with_reserve(box)
