"""How `reference` defends, and how it plays to the score."""

import numpy as np
import pytest
from pytest import approx

from soccer2d.match.drill import drill
from soccer2d.model.calls import OURS, THEIRS, Call, Mode
from soccer2d.model.geometry import Vec, distance, polar
from soccer2d.model.percepts import BodySense, Percept
from soccer2d.model.pitch import GOAL_Y, OUR_GOAL, on_pitch
from soccer2d.model.rules import Rules
from soccer2d.model.table import table
from soccer2d.skills.defending.fouls import cut_out, tackle_or_foul
from soccer2d.skills.keeping.sweeper import sweep_up, sweeper_point
from soccer2d.tactics.first_defender import blocker, chase_or_block, meet_the_dribbler
from soccer2d.tactics.formations.compact import COMPACT
from soccer2d.tactics.marking.high_line import in_line_or_in_the_lane, mark_in_our_half
from soccer2d.tactics.stakes import adapt_to_the_score, expected_points, fear
from soccer2d.team.named import REFERENCE
from soccer2d.world.scene import make_scene
from soccer2d.world.world import World


def test_the_player_in_front_of_a_dribbler_blocks_and_one_far_behind_does_not_chase():
    opponents = [(50, 0), (0.5, 0)]
    behind = make_scene((9, 0), (0, 0), [(-11, 2)], opponents, body=180, number=7)
    assert blocker(behind) == 2 and not chase_or_block(behind)


@pytest.mark.parametrize("seed", range(20))
def test_a_block_is_on_the_pitch_and_no_farther_from_our_goal_line_than_the_ball(seed):
    rng = np.random.default_rng(seed)
    ball = Vec(rng.uniform(-44, 40), rng.uniform(-32, 32))
    me = ball + polar(rng.uniform(2, 25), rng.uniform(0, 360))
    velocity = polar(rng.uniform(0, 0.3), rng.uniform(0, 360))
    point = meet_the_dribbler(make_scene(me, ball, [], [(50, 0), ball], velocity))
    assert on_pitch(point, 0.0) and point.x <= ball.x


@pytest.mark.parametrize(
    ("me", "holder", "is_foul"),
    [((0, 0), (2.2, 0), True), ((0, 0), (0.8, 0), False), ((-42, 0), (-39.8, 0), False)],
    ids=["from the front", "from behind", "in our area"],
)
def test_a_foul_risks_neither_a_card_nor_a_penalty(me, holder, is_foul):
    scene = make_scene(me, (me[0] + 1.4, 0), [], [(50, 0), holder])
    assert tackle_or_foul(scene, 0.5).foul is is_foul


def test_lower_odds_are_enough_near_our_goal():
    def tackle(x):
        return tackle_or_foul(make_scene((x, 0), (x + 1.72, 0), [], [(50, 0), (x + 9, 0)]), 0.7)

    assert tackle(-46) and not tackle(0)


def test_a_pass_is_cut_out_only_if_an_opponent_would_get_it():
    def tackle(opponent):
        return cut_out(make_scene((0, 0), (1.5, 0), [(2, 16)], [(50, 0), opponent], (0, 2.2)))

    assert tackle((1.5, 9)) and not tackle((30, 0))


@pytest.mark.parametrize("seed", range(20))
def test_the_keeper_waits_inside_the_triangle_of_the_ball_and_the_posts(seed):
    rng = np.random.default_rng(seed)
    ball = Vec(rng.uniform(-46, 30), rng.uniform(-30, 30))
    place = sweeper_point(make_scene((-50, 0), ball, number=1))
    y_at_the_line = ball.y + (place.y - ball.y) * (OUR_GOAL.x - ball.x) / (place.x - ball.x)
    assert OUR_GOAL.x < place.x < min(ball.x, -41) and abs(y_at_the_line) < GOAL_Y


def test_the_keeper_leaves_the_area_only_when_clearly_first():
    def sweep(opponent):
        return sweep_up(make_scene((-42, 0), (-33, 0), [], [(50, 0), opponent], number=1))

    assert sweep((-15, 0)) == approx((-33, 0)) and sweep((-23.5, 0)) is None


def test_the_keeper_takes_a_pass_behind_the_line_before_the_runner():
    frames = drill(REFERENCE, {1: (-43, 0)}, (-31, 2), cycles=25).recording.frames
    assert min(distance(frame.players[0], frame.ball) for frame in frames) < 1.1


def test_a_defender_steps_up_to_an_opponent_but_does_not_follow_one_behind_the_line():
    scene = make_scene((-11, 16), (0, 0), [(-3, 0)], [(50, 0), (0.5, 0), (-8, 20)], number=5)
    assert mark_in_our_half(scene, COMPACT).mark == 3
    xs = [in_line_or_in_the_lane(scene, Vec(x, 20.0)).x for x in (-30.0, -8.0, 10.0)]
    assert xs == approx([-12.0, -10.0, -7.5])


def test_expected_points_are_those_of_the_table_when_no_time_is_left():
    points = [expected_points(lead, 0.0) - 0.3 * lead for lead in (-2, -1, 0, 1)]
    assert points == approx([0, 0, 1, 3])


def test_late_in_a_match_a_leader_fears_a_goal_and_a_team_that_is_behind_goes_forward():
    def at(cycle, lead):
        scene = make_scene((0, 0), (5, 0))
        scene.cycle, scene.lead = cycle, lead
        places = adapt_to_the_score(scene, COMPACT)
        shifts = (places(Vec(0, 0), n).x - COMPACT(Vec(0, 0), n).x for n in (2, 7))
        return fear(scene), *shifts

    leading, behind, early, safe = at(5800, 1), at(5800, -1), at(100, 1), at(5800, 5)
    assert leading[0] == 2 and leading[1] == 0 and leading[2] < -4
    assert behind[0] == 0.5 and min(behind[1:]) > 2
    assert early[1:] == (0, 0) and safe == approx((1, 0, 0), abs=0.01)


def test_a_player_keeps_the_score_even_if_a_call_is_lost_or_repeated():
    world, body = World(Rules(), 7), table(BodySense, 1)[0]
    for side, total in ((OURS, 1), (THEIRS, 1), (OURS, 3), (OURS, 3)):
        world.update(Percept(1, body, None, (Call(Mode.GOAL, side, total),)))
    assert world.scene.lead == 2
