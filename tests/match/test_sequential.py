import math

import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal
from sequential import MODELS, simulate

from soccer2d import Soccer2dError
from soccer2d.match.comparison.sequential import ERROR_RATE, TWO_GOOD_LOOKS, Design, normal_limits

RUNS = 500


@pytest.mark.parametrize("spending", [TWO_GOOD_LOOKS, ((0.0, 0.0), (0.2, 0.5), (1.0, 1.0))])
def test_the_limits_spend_the_whole_error_rate_by_scipys_integral(spending):
    schedule = Design(budget=32).schedule  # Its last batch is a short one.
    times, limits = np.array(schedule), np.array(normal_limits(schedule, spending))
    correlations = np.sqrt(np.minimum.outer(times, times) / np.maximum.outer(times, times))
    inside = multivariate_normal(cov=correlations, seed=0).cdf(limits, lower_limit=-limits)
    assert 1 - inside == approx(ERROR_RATE, abs=3e-4)


@pytest.mark.parametrize(
    ("model", "true"),
    [("Poisson, spread 2.0", 0.0), ("rare collapses", 0.0), ("a change that seldom acts", 0.25)],
)
def test_the_interval_at_which_a_run_stops_misses_at_most_one_time_in_twenty(model, true):
    misses = sum(not x.low <= true <= x.high for x in simulate(MODELS[model], true, RUNS))
    assert 0 < misses <= 0.05 * RUNS + 2 * math.sqrt(0.05 * 0.95 * RUNS)


@pytest.mark.parametrize(("true", "matches"), [(1.0, 48), (0.5, 160)])
def test_a_true_difference_is_found_eight_times_in_ten(true, matches):
    looks = simulate(MODELS["Poisson, spread 2.0"], true, RUNS)
    assert sum(x.verdict == "better" and x.matches <= matches for x in looks) >= 0.8 * RUNS


def test_a_run_stops_once_the_interval_is_close_enough_to_zero():
    looks = simulate(MODELS["Poisson, spread 2.0"], 0.0, 20, Design(600, within=0.5))
    assert all(x.matches < 600 for x in looks)
    assert all(x.verdict != "unclear" or -0.5 <= x.low < x.high <= 0.5 for x in looks)


def test_a_design_that_spends_its_error_rate_early_has_a_narrower_first_interval():
    early, values = Design(spending=((0.0, 0.0), (0.05, 0.9), (1.0, 1.0))), [3.0, -1.0, 1.0]
    assert early.look(0, values).high < Design().look(0, values).high / 2


def test_a_few_equal_pairs_do_not_pass_for_certainty():
    assert Design().look(0, [1.0] * 3).verdict == "unclear"
    assert not Design().is_settled(Design().look(1, [0.0] * 6))


@pytest.mark.parametrize(
    "bad", [{"budget": n} for n in (2, 7, 10**6, 8.0)] + [{"within": math.nan}]
)
def test_a_design_that_makes_no_sense_is_refused(bad):
    with pytest.raises(Soccer2dError, match=next(iter(bad))):
        Design(**bad)
