"""Error rate, coverage and power of `compare`'s test, on simulated goals: `sequential.py [RUNS]`.

Each run goes through the code that `compare` uses. It prints the tables of docs/experiments.md.
"""

import functools
import math
import sys

import numpy as np
from ablation import DESIGN, last_look

from soccer2d.match.comparison.sequential import Design
from soccer2d.match.series import interval


def poisson(spread, rng, difference, pairs):
    """Each team's goals are Poisson, and a match's goal difference has that standard deviation."""
    ours, theirs = (spread**2 + difference) / 2, (spread**2 - difference) / 2
    return (rng.poisson(ours, (pairs, 2)) - rng.poisson(theirs, (pairs, 2))).mean(axis=1)


def routs(rng, difference, pairs):
    """Heavy tails: in one match of twenty, either team wins by eight more goals."""
    extra = rng.choice([-8, 0, 8], (pairs, 2), p=[0.025, 0.95, 0.025]).mean(axis=1)
    return poisson(1.6, rng, difference, pairs) + extra


def collapses(rng, difference, pairs):
    """Skewed: the new team is a little better, but loses by six more in one match of twenty."""
    extra = rng.choice([-6, 0], (pairs, 2), p=[0.05, 0.95]).mean(axis=1)
    return poisson(1.6, rng, difference + 0.3, pairs) + extra


def rare_change(rng, difference, pairs):
    """The change acts in one pair of five. In the others, the two matches cancel exactly."""
    return poisson(3.0, rng, 5 * difference, pairs) * (rng.random(pairs) < 0.2)


def third_team(rng, difference, pairs):
    """Each plays a weaker team, and the new one scores that many more goals."""
    new, old = (rng.poisson(mean, pairs) - rng.poisson(1, pairs) for mean in (4 + difference, 4))
    return new - old


MODELS = {
    **{f"Poisson, spread {one}": functools.partial(poisson, one) for one in (1.6, 2.0, 2.3, 2.6)},
    "rare routs": routs,
    "rare collapses": collapses,
    "a change that seldom acts": rare_change,
    "against a third team": third_team,
}


def simulate(model, difference, runs, design=None):
    """Return the look at which each run stops."""
    design, rng = design or Design(), np.random.default_rng(0)
    draws = (model(rng, difference, design.budget // 2).tolist() for _ in range(runs))
    return [last_look(design, values) for values in draws]


def peeking_error(runs):
    """How often an ordinary interval, read after every batch, shows a difference that is none."""
    rng, fooled = np.random.default_rng(0), 0
    for _ in range(runs):
        values = poisson(2.0, rng, 0.0, 80).tolist()
        intervals = (interval(values[:pairs]) for pairs in Design().schedule)
        fooled += any(low > 0 or high < 0 for low, high in intervals)
    return fooled / runs


def percent(events):
    return f"{100 * np.mean(list(events)):.1f} %"


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 10_000
    print("| goals | false verdicts | worst coverage | 1 goal in 48 | ½ goal in 160 |")
    print("|---|---|---|---|---|")
    for name, model in MODELS.items():
        looks = {true: simulate(model, true, runs) for true in (0.0, 0.25, 0.5, 1.0)}
        covered = ([one.low <= true <= one.high for one in looks[true]] for true in looks)
        cells = [
            percent(look.verdict != "unclear" for look in looks[0.0]),
            percent(min(covered, key=sum)),
            percent(look.verdict == "better" and look.matches <= 48 for look in looks[1.0]),
            percent(look.verdict == "better" for look in looks[0.5]),
        ]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    margins = (196 * math.sqrt(share * (1 - share) / runs) for share in (0.05, 0.8))
    print("\n95 % margins: {:.1f} points near 5 %, and {:.1f} near 80 %.".format(*margins))
    print(f"An ordinary interval gives {100 * peeking_error(runs // 10):.0f} % false verdicts.\n")
    long_runs = simulate(MODELS["Poisson, spread 2.0"], 0.0, runs // 2, DESIGN)
    false = percent(look.verdict != "unclear" for look in long_runs)
    print(f"The design of ablation.py gives {false} false verdicts.\n")
    print("| true difference | mean matches | mean estimate |\n|---|---|---|")
    for true in (0.0, 0.5, 1.0, 2.0, 3.0):
        matches, estimate, _, _ = np.mean(simulate(MODELS["Poisson, spread 2.0"], true, runs), 0)
        print(f"| {true} | {matches:.0f} | {estimate:.2f} |")
