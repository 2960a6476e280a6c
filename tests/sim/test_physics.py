"""Each figure here is worked out by hand from the server's formulas."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from soccer2d.model.calls import Mode
from soccer2d.model.commands import Catch, Command, Dash, Kick, LegDash, Move, Tackle, Turn
from soccer2d.model.geometry import Vec, distance
from soccer2d.model.state import Status
from tests.helpers import RIGHT, Stage


def test_full_dashes_from_rest():
    stage = Stage({1: (0, 10)})
    places = [stage.step({1: Dash(100)}).players[1].x for _ in range(4)]
    assert np.diff([0, *places]) == approx([0.6, 0.84, 0.936, 0.9744])
    assert stage.players[1].stamina == approx(8000 - 4 * (100 - 45))


@pytest.mark.parametrize(
    ("dash", "step"),
    [
        (Dash(100, 90), (0, 0.24)),
        (Dash(100, 180), (-0.42, 0)),
        (Dash(-100), (0, 0)),
        (Dash(500), (0.6, 0)),
    ],
)
def test_a_dash_by_direction_and_power(dash, step):
    assert Stage({1: (0, 0)}, ball=(9, 9)).step({1: dash}).players[1].position == approx(step)


@pytest.mark.parametrize(
    ("left", "right", "body"),
    [
        (Dash(100), Dash(0), 57.296),
        (Dash(0), Dash(100), -57.296),
        (Dash(100), None, 57.296),
        (None, Dash(100), 0),
    ],
)
def test_unequal_legs_turn_the_body(left, right, body):
    player = Stage({1: (0, 10)}).step({1: LegDash(left, right)}).players[1]
    assert (player.x, player.body, player.stamina) == approx((0.3, body, 7995), abs=1e-3)


def test_an_exhausted_player_veers_and_loses_recovery():
    stage = Stage({1: (0, 10)})
    player = stage.players[1]
    player.stamina, player.effort = 0, 0.6
    stage.step({1: Dash(100)})
    assert (player.body, player.recovery, player.effort) == approx((-5.73, 0.998, 0.6), abs=0.01)
    assert player.stamina == approx(0.998 * 45)


def test_a_running_player_turns_less_and_his_neck_has_limits():
    stage = Stage({1: (0, 10)})
    stage.players[1].vx = 0.4
    stage.step({1: Command(Turn(180), turn_neck=170)})
    assert (stage.players[1].body, stage.players[1].neck) == approx((60, 90))


def test_only_the_first_body_command_counts():
    stage = Stage({1: (0, 10)})
    for action in (Move(-5, 0), Turn(30), Dash(100)):  # A move out of turn leaves the slot free.
        stage.simulator.command(1, Command(action))
    player = stage.step().players[1]
    assert (player.position, player.body) == ((0, 10), 30)


def test_a_kick_is_weaker_from_behind_and_adds_to_the_roll():
    stage = Stage({1: (0, 0, 180)}, ball=(0.735, 0), velocity=(0, 1)).step({1: Kick(100, 180)})
    assert stage.ball.position == approx((0.735 + 2.7 * (1 - 0.25 - 0.125), 1))
    assert stage.ball.velocity == approx((1.6875 * 0.94, 0.94))


def test_a_kick_beyond_reach_fails_and_the_ball_has_a_top_speed():
    assert Stage({1: (0, 0)}, ball=(1.09, 0)).step({1: Kick(100, 0)}).ball.velocity == (0, 0)
    assert Stage({1: (0, 0)}, (0.5, 0), (2, 0)).step({1: Kick(100, 0)}).ball.x == approx(3.5)


def test_a_tackle_floors_the_player_for_ten_cycles():
    stage = Stage({1: (0, 0)}, ball=(1.5, 0)).luck(True).step({1: Tackle(90)})
    assert stage.ball.position == approx((1.5, 1.35))
    assert stage.step({1: Dash(100)}, times=9).players[1].x == 0
    assert stage.step({1: Dash(100)}).players[1].x == approx(0.6)


def test_tackles_succeed_as_often_as_the_formula_says():
    stages = (Stage({1: (0, 0)}, ball=(1.8, 0), seed=seed) for seed in range(400))
    wins = sum(stage.step({1: Tackle(0)}).ball.vx > 0 for stage in stages)
    assert wins / 400 == approx(1 - 0.9**6, abs=0.075)  # Three standard errors.


def test_the_keeper_holds_the_ball_and_may_move_twice():
    stage = Stage({11: (50, 0, 180)}, ball=(49, 0.4), velocity=(2, 0)).step({11: Catch(0)})
    assert stage.game.mode[:2] == (Mode.FREE_KICK, RIGHT)
    complaints = []
    for y in (1, 2, 3):
        complaints.append(stage.simulator.command(11, Command(Move(-40, y))))
        stage.step()
    assert complaints == [None, None, "(error too_many_moves)"]
    assert stage.players[11].position == (40, -2)
    assert distance(stage.ball, stage.players[11]) == approx(0.385)


def test_a_missed_catch_bans_the_next_four():
    stage = Stage({11: (50, 0, 180)}, ball=(45, 0)).step({11: Catch(0)})
    stage.ball.x = 49
    assert stage.step({11: Catch(0)}, times=4).calls == []
    assert stage.step({11: Catch(0)}).calls == ["goalie_catch_ball_r", "free_kick_r"]


def test_a_slow_ball_bounces_off_a_player_and_a_fast_one_passes_through():
    slow = Stage({1: (1, 0)}, velocity=(0.8, 0)).step()
    assert (slow.ball.x, slow.players[1].x) == approx((0.9 - 0.1925, 0.9 + 0.1925))
    assert slow.ball.vx == approx(-0.1 * 0.8 * 0.94)
    assert slow.percepts[1].body.status == Status.HIT_BALL
    assert Stage({1: (1, 0)}, velocity=(2, 0)).step().ball.x == 2


def test_the_ball_comes_back_off_a_post():
    stage = Stage({}, ball=(51, 7.07), velocity=(2, 0)).step()
    assert stage.ball.position == approx((52.295 - 0.705, 7.07))
    assert stage.ball.velocity == approx((-1.88, 0)) and stage.calls == []


@given(st.lists(st.tuples(st.floats(0, 2), st.floats(0, 2)), min_size=2, max_size=3))
def test_players_end_up_apart(places):
    players = Stage(dict(enumerate(places)), ball=(9, 9)).step().players[: len(places)]
    assert all(distance(a, b) > 0.59 for a, b in itertools.combinations(players, 2))


def test_the_noise_fills_its_bound_evenly():
    stage, shares = Stage({}, noisy=True, drop_ball_time=0), []
    for _ in range(2000):
        stage.game.ball_table[0] = (0, 0, 2, 0, 0, 0)
        stage.step()
        shares.append(distance(stage.ball, Vec(2, 0)) / 0.1)
    assert np.quantile(shares, [0.1, 0.5, 0.9, 1]) == approx([0.1, 0.5, 0.9, 1], abs=0.04)
