import math

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from soccer2d.model.geometry import Vec, cap, direction, length, polar, resize, rotate, wrap
from soccer2d.model.pitch import LANDMARKS

angles = st.floats(-1000, 1000)
vectors = st.builds(Vec, st.floats(-100, 100), st.floats(-100, 100))


@given(angles)
def test_wrap_keeps_the_direction(angle):
    assert -180.0001 <= wrap(angle) <= 180
    assert polar(1, wrap(angle)) == approx(polar(1, angle))


@given(st.floats(0.01, 100), angles)
def test_polar_is_undone_by_length_and_direction(radius, angle):
    vector = polar(radius, angle)
    assert length(vector) == approx(radius)
    assert wrap(direction(vector) - angle) == approx(0, abs=1e-9)


@given(vectors, angles)
def test_rotation_can_be_undone(vector, angle):
    assert rotate(rotate(vector, angle), -angle) == approx(vector, abs=1e-9)


@given(vectors, st.floats(0, 50))
def test_cap_only_shortens(vector, limit):
    assert length(cap(vector, limit)) == approx(min(limit, math.hypot(*vector)), abs=1e-9)


def test_angles_grow_clockwise_on_screen():
    assert rotate(Vec(1, 0), 90) == approx(Vec(0, 1))


def test_a_zero_vector_can_be_resized():
    assert resize(Vec(0, 0), 2) == (2, 0)


def test_a_number_times_a_vec_scales_it():
    assert 2 * Vec(1, 2) == Vec(1, 2) * 2 == (2, 4)


def test_reversing_the_landmarks_mirrors_them():
    places = list(LANDMARKS.values())
    assert len(places) == 55
    assert places[::-1] == [-place for place in places]
    assert LANDMARKS["f p r t"] == (36, -20.16) and LANDMARKS["f l b 30"] == (-57.5, 30)
