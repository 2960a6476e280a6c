"""The learned value of a choice: its network, its targets, and the command that trains it."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from soccer2d import Soccer2dError
from soccer2d.learn import backpropagation as bp
from soccer2d.learn.experience import DISCOUNT, TRACE, Experience, Step, td_targets
from soccer2d.learn.self_play import Schedule, explore, learn_by_self_play
from soccer2d.model.choices import Choice, Play
from soccer2d.model.geometry import Vec
from soccer2d.model.table import table_of
from soccer2d.skills.valuation.features import FEATURES, GUESSES
from soccer2d.skills.valuation.learned_value import Network, foresee
from soccer2d.tactics.policies.foresight import features_of, weigh_up
from soccer2d.team.learned import Learned, read_learned
from soccer2d.team.named import REFERENCE, VETERAN
from soccer2d.world.scene import make_scene
from tests.helpers import soccer2d
from tests.team.test_veteran import random_places, scene_of

NETWORK = REFERENCE.choose_play.args[0]


def random_layers(rng, dtype=np.float32):
    return [rng.normal(0, 0.2, layer.shape).astype(dtype) for layer in NETWORK]


@pytest.mark.parametrize("seed", range(5))
def test_a_player_and_the_training_get_the_same_answers(seed):
    rng = np.random.default_rng(seed)
    layers, features = random_layers(rng), rng.normal(size=(1, FEATURES)).astype(np.float32)
    trained = bp.answer(layers, features, features[:, :GUESSES])[-1][0]
    assert foresee(Network(*layers), tuple(features[0])) == approx(trained, abs=1e-5)


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(0)
    layers, inputs = random_layers(rng, float), rng.normal(size=(20, FEATURES))
    guesses, targets = inputs[:, :GUESSES], rng.random((20, GUESSES))

    def loss():
        chances = bp.answer(layers, inputs, guesses)[-1]
        return -(targets * np.log(chances) + (1 - targets) * np.log(1 - chances)).sum()

    activity, before = bp.answer(layers, inputs, guesses), loss()
    slopes = bp.gradients(layers, activity, activity[-1] - targets)
    for layer, slope in zip(layers, slopes, strict=True):
        for row in (0, 3, -1):
            layer[row, 2] += 1e-7
            assert (loss() - before) / 1e-7 == approx(slope[row, 2], abs=1e-4)
            layer[row, 2] -= 1e-7


def test_a_goal_is_passed_back_and_changes_sides_with_the_ball():
    steps = [Step(later=1, cycles=2, changes_sides=True), Step(goal=1, cycles=5), Step()]
    estimates = np.array([[0, 0], [0.3, 0.1], [0.2, 0.4]], np.float32)
    targets, goal, trace = td_targets(table_of(Step, steps), estimates), DISCOUNT**5, TRACE**2
    first = DISCOUNT**2 * np.array([(1 - trace) * 0.1, (1 - trace) * 0.3 + trace * goal])
    assert targets == approx(np.array([first, [goal, 0], [0.2, 0.4]]), abs=1e-6)


def test_the_fit_finds_the_feature_that_decides_whether_a_shot_scores():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(20_000, FEATURES)).astype(np.float32)
    features[:, :GUESSES], features[:, 20] = 0, 30 + 10 * features[:, 20]
    scores = (features[:, 20] > 30).tolist()
    steps = table_of(Step, [Step(works=one, goal=1 if one else -1) for one in scores])
    network = bp.fit(bp.blank_network(rng, features), Experience(features, steps), 12, rng)
    outlooks = [foresee(network, tuple(row)) for row in features[:200]]
    assert np.mean([(one.odds > 0.5) for one in outlooks] == np.array(scores[:200])) > 0.95
    assert np.mean([one.we_score for one in outlooks if one.odds > 0.9]) > 0.9


def test_a_match_gives_sound_experience_of_every_kind_of_play():
    features, steps = explore(REFERENCE, NETWORK, seed=1, cycles=1200)
    assert features.shape == (len(steps), FEATURES) and np.isfinite(features).all()
    assert 0.75 < steps["works"].mean() < 0.98 and steps["changes_sides"].any()
    assert (np.arange(len(steps)) + steps["later"] < len(steps)).all()
    assert features[:, 5:8].any(axis=0).all()  # Passes, runs without a touch, and holds.
    kept = steps["works"] & (steps["later"] > 0) & (steps["goal"] == 0)
    assert steps["changes_sides"][kept].mean() < 0.1


def test_the_same_seed_learns_the_same_network():
    with ThreadPoolExecutor(1) as executor:
        runs = (learn_by_self_play(REFERENCE, None, Schedule(2, 1, 200), executor) for _ in "ab")
        one, other = ([network.to_stored() for network in run] for run in runs)
    assert one == other and one[0] != one[1]


@pytest.mark.parametrize("play", Play)
def test_each_kind_of_play_has_its_own_flags(play):
    scene = make_scene((30, 0), (30.5, 0), [(40, 5)], [(50, 0)])
    choice = Choice(0.0, play, Vec(40.0, 5.0), 2.0, 0.9, 6, 0)
    flags = features_of(scene, REFERENCE.weights, choice)[6:10].tolist()
    assert flags == [play is one for one in (Play.RUN_ON, Play.HOLD, Play.SHOT, Play.CLEARANCE)]


@pytest.mark.parametrize("seed", range(10))
def test_the_values_are_the_same_in_a_mirror_and_for_a_finder_with_another_scale(seed):
    def inflated(scene, weights, one_touch):
        return [
            one._replace(score=99.0) for one in REFERENCE.find_passes(scene, weights, one_touch)
        ]

    scene, mirrored = (scene_of(*random_places(seed), flip) for flip in (1, -1))
    values = [one.score for one in weigh_up(NETWORK, scene, REFERENCE)]
    for other, book in ((mirrored, REFERENCE), (scene, replace(REFERENCE, find_passes=inflated))):
        assert [one.score for one in weigh_up(NETWORK, other, book)] == approx(values, abs=1e-4)


def test_the_shipped_network_values_their_area_above_ours():
    def value(x):
        scene = make_scene((x, 0), (x + 0.5, 0), [(x, 12)], [(50, 0), (x + 8, 3), (x + 8, -9)])
        return REFERENCE.choose_play(scene, REFERENCE).score

    assert value(-40) < value(0) < value(35)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda value: value.update(version=2), "only version 1"),
        (lambda value: value["layers"].pop(), "three layers"),
        (lambda value: value["layers"][0].pop(), "do not fit"),
        (lambda value: value["layers"][1][0].__setitem__(0, 1e99), "not a plain number"),
        (lambda value: value["layers"][1][0].pop(), "not a sound weights file"),
        (lambda value: value.pop("layers"), "not a sound weights file"),
    ],
)
def test_a_spoiled_network_is_refused(tmp_path, spoil, message):
    spoil(value := NETWORK.to_stored())
    (file := tmp_path / "w.json").write_text(json.dumps({"version": 1, "value": value}))
    with pytest.raises(Soccer2dError, match=message):
        read_learned(file)


def test_a_journal_of_a_team_without_a_network_still_knows_it():
    assert "value" not in repr(Learned("club")) and "value" in repr(Learned(value={"version": 1}))


def test_the_command_writes_a_network_that_changes_the_team(tmp_path):
    out, options = tmp_path / "w.json", ("--rounds", 2, "--games", 1, "--cycles", 200, "--tests", 2)
    run = soccer2d("self-play", "veteran", "--out", out, *options)
    assert "Over 2 trials" in run.stdout and [*tmp_path.iterdir()] == [out]
    book = read_learned(out).applied_to(VETERAN)
    assert book.choose_play.args[0].last.any() and book.look is VETERAN.look
