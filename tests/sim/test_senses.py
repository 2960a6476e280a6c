import math

import numpy as np
import pytest
from pytest import approx

from soccer2d.model.calls import OURS, THEIRS
from soccer2d.model.commands import Command, Dash, ViewWidth
from soccer2d.model.percepts import Thing
from tests.helpers import Stage

NARROW = Command(view=ViewWidth.NARROW)


def seen(stage, index, thing):
    sight = stage.percepts[index].sight
    return sight[sight["thing"] == thing]


@pytest.mark.parametrize(("width", "looks"), [(60, 12), (120, 6), (180, 4)])
def test_a_wider_view_comes_less_often(width, looks):
    stage, order = Stage({1: (0, 5)}), {1: Command(view=ViewWidth(width))}
    assert sum(stage.step(order).percepts[1].sight is not None for _ in range(12)) == looks


def test_a_distance_is_rounded_on_a_log_scale_and_the_focus_point_sharpens_it():
    stage = Stage({1: (0, 0)}, ball=(21, 0)).step({1: NARROW})
    assert seen(stage, 1, Thing.BALL)[0].distance == approx(20.1)  # e to the 3.
    stage.step({1: Command(change_focus=(21, 0))})
    assert seen(stage, 1, Thing.BALL)[0].distance == approx(20.5)


def test_what_is_behind_him_is_felt_only_when_close():
    stage = Stage({1: (0, 0), 12: (-2, 0), 13: (-4, 0)}, ball=(0, 2)).step({1: NARROW})
    assert seen(stage, 1, Thing.PLAYER)[["distance", "in_view"]].tolist() == [(2, False)]
    assert seen(stage, 1, Thing.BALL)[["direction", "in_view"]].tolist() == [(90, False)]


def test_shirts_fade_between_twenty_and_forty_metres():
    stage = Stage({1: (0, 0), 12: (18, 0), 13: (30, 1), 14: (45, 2)}, drop_ball_time=0, ball=(9, 9))
    numbers = [seen(stage.step({1: NARROW}), 1, Thing.OPPONENT)["number"] for _ in range(400)]
    assert np.mean(np.array(numbers) > 0, axis=0) == approx([1, 0.5, 0], abs=0.075)


def test_both_teams_see_a_mirrored_scene_alike():
    stage = Stage({1: (-10, 4, 20), 12: (10, -4, -160)}).step({1: NARROW, 12: NARROW})
    fields = ["thing", "number", "distance", "direction"]
    left, right = (stage.percepts[index].sight[fields].tolist() for index in (1, 12))
    assert sorted(row for row in left if row[0] < 3) == sorted(row for row in right if row[0] < 3)
    assert len(left) > 10


def test_gaussian_sight_has_its_spread():
    stage = Stage({1: (0, 0)}, ball=(20, 0), drop_ball_time=0)
    stage.players[1].gaussian_see = stage.simulator.senses.needs_normal_luck = True
    metres = [seen(stage.step({1: NARROW}), 1, Thing.BALL)[0].distance for _ in range(400)]
    assert (np.mean(metres), np.std(metres)) == approx((20, 0.5), abs=0.075)


def test_no_noise_of_gaussian_sight_is_used_twice_as_the_views_change():
    stage = Stage({1: (0, 0), 2: (0, 1)}, ball=(20, 0), drop_ball_time=0)
    stage.players[2].gaussian_see = stage.simulator.senses.needs_normal_luck = True
    metres = []
    for width in [*ViewWidth] * 60:  # Player 1's sight decides which rows player 2's takes.
        stage.step({1: Command(view=width), 2: NARROW})
        metres.append(seen(stage, 2, Thing.BALL)[0].distance)
    assert len({*metres}) == len(metres)


def test_a_pointing_arm_is_seen_for_twenty_cycles():
    stage = Stage({1: (0, 5), 2: (5, 5)}).step({1: NARROW, 2: Command(point=(30, 90))})
    assert seen(stage, 1, Thing.TEAMMATE)[0].arm == approx(90, abs=5)
    assert stage.percepts[2].body.arm_expires == 19
    assert math.isnan(seen(stage.step(times=19), 1, Thing.TEAMMATE)[0].arm)


def test_the_body_is_felt_from_the_face():
    body = Stage({1: (0, 5)}).step({1: Command(Dash(100), turn_neck=30.9)}).percepts[1].body
    assert (body.speed, body.speed_direction, body.neck, body.dashes) == (0.24, -30, 30, 1)


def test_he_hears_whom_he_attends_to_and_one_opponent_within_earshot():
    stage = Stage({1: (0, 5), 2: (5, 5), 3: (0, 9), 12: (49, 5), 13: (51, 5)})
    orders = {index: Command(say=f"i am {index}") for index in (2, 3, 12, 13)}
    for _ in range(10):
        speech = stage.step(orders | {1: Command(attention=4)}).percepts[1].speech
        assert speech == ((OURS, 4, 90, "i am 3"), (THEIRS, -1, 0, "i am 12"))
    assert stage.step({2: Command(say="eleven long")}).percepts[1].speech == ()
