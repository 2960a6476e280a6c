import dataclasses
import functools
import json
import math

import numpy as np
import pytest
from distributed import LocalCluster

from soccer2d import Soccer2dError
from soccer2d.learn import tasks
from soccer2d.learn.examples import Example, mine
from soccer2d.learn.fitting import fit, log_loss, train
from soccer2d.learn.gain import HELD_OUT, Gain
from soccer2d.learn.q_learning import learn_duel, try_duel
from soccer2d.learn.q_update import q_update
from soccer2d.learn.tuning import Plan, Tuner
from soccer2d.logs.analysis import Analysis
from soccer2d.match.embedded import play_match
from soccer2d.match.executors import open_executor
from soccer2d.tactics.network import forward
from soccer2d.team.learned import Learned, read_learned
from soccer2d.team.named import LEARNED, PLAYBOOKS, REFERENCE, built_in, trained
from soccer2d.team.squad import Squad
from tests.helpers import assert_refused, soccer2d

MAKE_BOOK = functools.partial(trained, Learned("reference"), "pupil")
SMALL = Plan("run", population=4, trials=3)


def test_tuning_finds_the_top_of_a_known_hill_and_never_sees_the_test_seeds(monkeypatch):
    seeds = []

    def hill(team, seed):
        weights = team._books(1).weights
        seeds.append(seed)
        return tasks.Attempt(
            math.log(weights.caution / 0.6) ** 2 + math.log(weights.space / 0.02) ** 2, None
        )

    monkeypatch.setitem(tasks.TASKS, "run", tasks.Task("height", -1, hill))
    monkeypatch.setattr(Tuner, "_has_any_effect", lambda self: True)
    tuner = Tuner(MAKE_BOOK, Plan("run", ["caution", "space"], trials=1))
    found = tuner.tune(30)
    assert found == pytest.approx({"caution": 0.6, "space": 0.02}, rel=0.02)
    assert (
        max(seeds) < HELD_OUT and tuner.test(found, 2).verdict == "a gain" and seeds[-1] > HELD_OUT
    )


def test_a_resumed_run_ends_as_an_unbroken_one_and_refuses_other_options(tmp_path):
    journal = tmp_path / "journal"
    Tuner(MAKE_BOOK, SMALL, journal=journal).tune(2)
    resumed = Tuner(MAKE_BOOK, SMALL, journal=journal)
    assert len(resumed.history) == 2 and resumed.tune(4) == Tuner(MAKE_BOOK, SMALL).tune(4)
    with pytest.raises(Soccer2dError, match="other options"):
        Tuner(MAKE_BOOK, dataclasses.replace(SMALL, seed=1), journal=journal)


def test_weights_that_the_team_does_not_read_are_refused():
    with pytest.raises(Soccer2dError, match="none of least_turn"):
        Tuner(lambda: PLAYBOOKS["club"], SMALL).tune(1)


def test_tuning_on_a_cluster_gives_the_same_weights():
    plan = Plan("match", ["caution"], population=4, trials=1, against="rookie", cycles=120)
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=1, **options) as cluster,
        open_executor(scheduler=cluster.scheduler_address) as executor,
    ):
        assert Tuner(MAKE_BOOK, plan, executor).tune(1) == Tuner(MAKE_BOOK, plan).tune(1)


def test_the_tune_command_writes_weights_that_a_team_plays_with(tmp_path):
    out, small = tmp_path / "quick.json", ["--generations", 1, "--population", 4, "--trials", 2]
    run = soccer2d("tune", "--on", "run", "--weights", "run_miss", "--out", out, *small)
    assert "Over 20 trials the change is" in run.stdout and [*read_learned(out).weights] == [
        "run_miss"
    ]
    assert soccer2d("match", out, "idle", "--cycles", 10).stdout.startswith("quick 0 - 0 idle")
    assert_refused(soccer2d("tune", "--weights", "luck", "--out", tmp_path / "b.json"), "luck")
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert_refused(soccer2d("tune", "--out", notes), "notes.txt")
    assert notes.read_text() == "mine"


def test_a_gain_is_claimed_only_if_the_interval_shows_it():
    before = [10, 12, 14, 16]
    assert Gain("cycles", -1, before, [9, 11, 13, 14.5]).verdict == "a gain"
    assert Gain("goals", 1, before, [9, 11, 13, 14.5]).verdict == "a loss"
    assert Gain("goals", 1, before, [13, 11, 15, 15]).verdict == "no clear gain"


def examples(log_odds, count, seed):
    rng = np.random.default_rng(seed)
    points = rng.uniform((0, -5), (40, 5), (count, 2)).tolist()
    return [Example(p, rng.random() < 1 / (1 + math.exp(-log_odds(*p)))) for p in points]


def test_the_linear_fit_recovers_known_weights_in_plain_units():
    judges = train(examples(lambda x, y: -0.1 * x + 0.5 * y + 1, 8000, 0))
    assert judges["linear"][0][0] == pytest.approx([-0.1, 0.5, 1], rel=0.12)
    assert forward(judges["constant"], (0, 0)) == forward(judges["constant"], (30, 4))
    assert log_loss([[[0, 0, 0]]], [Example((1, 2), True)]) == pytest.approx(math.log(2))


def test_the_network_wins_on_held_out_matches_only_where_there_is_a_curve_to_learn():
    curved = fit([examples(lambda x, y: 2 - 0.4 * y * y, 300, seed) for seed in range(5)])
    assert curved.gain("linear", "network").verdict == "a gain"
    noise = fit([examples(lambda x, y: 0, 300, seed) for seed in range(5)])
    assert "a gain" not in {noise.gain("constant", name).verdict for name in ("linear", "network")}
    with pytest.raises(Soccer2dError, match="4 or more"):
        fit([examples(lambda x, y: 0, 9, 0)])


def test_mined_actions_are_labelled_by_what_followed_them():
    result = play_match(built_in("reference"), built_in("rookie"), seed=2, cycles=700)
    match = Analysis(result.recording)
    found = mine(match)
    shots = [example for example in found["evaluation"] if example.features[4]]
    kicked = [leg for move in match.moves for leg in move.shots if leg.touch.contact == "kick"]
    assert len(shots) == len(kicked) > 0 and all(example.shot for example in shots)  # No tackles.
    for kind in found.values():
        assert np.isfinite([example.features for example in kind]).all()
    assert {example.shot for example in found["threats"]} == {False, True}


def test_q_learning_settles_on_the_discounted_values_of_a_corridor():
    values = [0.0, 0.0, 0.0]
    for _ in range(60):
        for state in range(3):
            values[state] = q_update(values[state], state == 2, values[state + 1 :][:1], 0.5, 0.9)
    assert values == pytest.approx([0.81, 0.9, 1.0])


def test_the_duel_repeats_with_its_seed_and_the_shipped_table_beats_the_rules():
    assert (
        learn_duel(REFERENCE, 8, seed=1)
        == learn_duel(REFERENCE, 8, seed=1)
        != learn_duel(REFERENCE, 8)
    )
    # The table was trained against plain tackling. Over `reference`'s bolder rules, its gain
    # is too small for 60 duels to show.
    assert try_duel(PLAYBOOKS["veteran"], LEARNED.duel, 60).verdict == "a gain"


def test_the_learner_plays_with_every_part_that_was_learned():
    book, alice = PLAYBOOKS["learner"], PLAYBOOKS["alice"]
    changed = {name for name, slot in vars(book).items() if slot != getattr(alice, name)}
    assert changed == {"name", "weights", "choose_play", "make_run", "choose_role", "press"}
    team = Squad(book)
    play_match(team, built_in("club"), cycles=400, record=False)
    assert team.faults == {}


def test_weights_survive_saving(tmp_path):
    LEARNED.save(tmp_path / "w.json")
    assert read_learned(tmp_path / "w.json") == LEARNED


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"version": 2}, "only version 1"),
        ({"weights": {"cuation": 1}}, "'cuation' is none of"),
        ({"weights": {"caution": "0,5"}}, "'0,5' is not a plain number"),
        ({"weights": {"caution": math.nan}}, "nan is not"),
        ({"runs": [[[1, 2, 3]]]}, "do not fit"),
        ({"duel": [[1]]}, "108 rows"),
        ({"wieghts": {}}, "'wieghts'"),
    ],
)
def test_unsound_weights_are_refused_with_the_cause(tmp_path, parts, words):
    (tmp_path / "w.json").write_text(json.dumps({"version": 1} | parts))
    with pytest.raises(Soccer2dError, match=words):
        read_learned(tmp_path / "w.json")
