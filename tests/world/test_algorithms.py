import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from soccer2d.model.commands import SAY_ALPHABET, SAYABLE
from soccer2d.model.geometry import Vec, polar
from soccer2d.model.table import table
from soccer2d.world.intercept_table import HORIZON, can_reach
from soccer2d.world.localisation.particle_filter import PARTICLES, ParticleFilter, resample
from soccer2d.world.messages import CAPACITY, DIGITS, Report, decode, encode
from soccer2d.world.offside import offside_line
from soccer2d.world.scene import make_scene
from soccer2d.world.tracking import kalman

places = st.builds(Vec, st.floats(-52, 52), st.floats(-34, 34))
velocities = st.builds(polar, st.floats(0, 2.8), st.floats(-180, 180))


@given(st.integers(0, 1000))
def test_particles_are_weighed_by_the_product_of_all_the_landmarks_likelihoods(seed):
    rng = np.random.default_rng(seed)
    landmarks, particles = rng.uniform(-40, 40, (5, 2)), rng.normal(0, 0.1, (PARTICLES, 2))
    distances = np.hypot(*landmarks.T) + rng.normal(0, 0.05, 5)
    bearings = np.degrees(np.arctan2(landmarks[:, 1], landmarks[:, 0])) + rng.normal(0, 0.2, 5)
    weights = np.ones(PARTICLES)
    for place, distance, bearing in zip(landmarks, distances, bearings, strict=True):
        errors = particles - (place - polar(distance, bearing))
        weights *= np.exp(-0.5 * (errors**2).sum(axis=1) / ((0.006 * distance) ** 2 + 0.03**2))
    cloud = ParticleFilter(np.random.default_rng(seed))
    cloud.particles = particles.copy()
    cloud.correct(landmarks, distances, bearings)
    picks = resample(weights, np.random.default_rng(seed).random())
    assert cloud.particles.tolist() == particles[picks].tolist()


@given(st.integers(0, 1000), st.sampled_from([kalman.PLACE, kalman.STEP]))
def test_the_filter_agrees_with_the_textbook_matrices(seed, pair):
    rng = np.random.default_rng(seed)
    root, mean, axis = rng.normal(size=(4, 4)), rng.normal(size=4), polar(1, rng.uniform(0, 360))
    covariance, push, reading = root @ root.T, rng.normal(size=2), rng.normal(size=2)
    state = table(kalman.Filter, 1)[0]
    state.mean, state.covariance = mean, covariance
    kalman.predict(state, 0.9, Vec(*push), 0.3)
    kalman.update(state, pair, axis, Vec(*reading), 0.2)

    belief = kalman.textbook_predict(kalman.Gaussian(mean, covariance), 0.9, Vec(*push), 0.3)
    belief = kalman.textbook_update(belief, np.roll([*axis, 0, 0], pair), reading @ axis, 0.2)
    assert state.mean == approx(belief.mean) and state.covariance == approx(belief.covariance)


@given(places, velocities, st.integers(0, 3), st.integers(0, 11), st.integers(-1, 21), places)
def test_a_report_fits_in_a_say(ball, velocity, age, receiver, row, player):
    text = encode(Report(ball, velocity, age, receiver, row, player))
    assert len(text) == 10 and SAYABLE.fullmatch(text)
    heard = decode(text)
    assert heard.ball == approx(ball, abs=0.051) and heard.player == approx(player, abs=0.51)
    assert heard.ball_velocity == approx(velocity, abs=0.031)
    assert (heard.ball_age, heard.receiver, heard.row) == (age, receiver, row)


@given(st.text(SAY_ALPHABET + "é", min_size=9, max_size=9))
def test_any_words_decode_to_nothing_or_to_a_report_that_says_them(words):
    assert len(SAY_ALPHABET) ** DIGITS >= CAPACITY
    report = decode(f"<{words}")
    assert report is None or encode(report) == f"<{words}"


@settings(max_examples=300)
@given(places, places, velocities, st.floats(-180, 180))
def test_skipping_ahead_finds_the_first_cycle_that_brute_force_does(me, ball, velocity, body):
    scene = make_scene(me, ball, ball_velocity=velocity, body=body)
    track = scene.players[10]
    first = (n for n in range(1, HORIZON) if can_reach(track, scene.ball_after(n), n))
    if scene.race.mine > 0:
        assert min(scene.race.mine, HORIZON) == next(first, HORIZON)


@given(places, places, velocities)
def test_the_race_is_the_same_on_either_wing(me, ball, velocity):
    flipped = [Vec(x, -y) for x, y in (me, ball, velocity)]
    scenes = [make_scene(a, b, ball_velocity=v) for a, b, v in ((me, ball, velocity), flipped)]
    assert scenes[0].race == scenes[1].race


def test_the_offside_line():
    def line(*opponents, ball_x=5.0):
        return offside_line(make_scene((0, 0), (0, 0), opponents=opponents).opponents, ball_x)

    assert line((50, 0), (20, 0), (30, 5)) == 30
    assert line((10, 0), (20, 0), (30, 5)) == 20  # Their keeper has come out.
    assert line((50, 0), (-20, 0), ball_x=-30.0) == 0
    assert line() == 5
