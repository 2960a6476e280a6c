"""`compare` on real matches of a team against itself, where every verdict is a false one.

    self_play.py FOLDER [--team reference] [--runs 20] [--budget 160] [--cycles 6000] [--jobs J]

A team against an exact copy would prove nothing: the two matches of a pair mirror each other, and
the difference is always zero. So each copy's players sway their necks a little. The copies
are equally good, and their matches are as different as those of two real versions.

It resumes from FOLDER. Real runs are slow, so it also deals the pairs that were played into many
more runs. That shows the error rate on real goal differences, and for full matches the power too.
"""

import argparse
import dataclasses
import math
import time
from pathlib import Path

import numpy as np
from scipy.stats import binomtest
from sequential import percent, simulate

from soccer2d import compare
from soccer2d.match.comparison.report import lead
from soccer2d.match.comparison.sequential import Design
from soccer2d.model.rules import MATCH_CYCLES
from soccer2d.skills.look import Look
from soccer2d.team.named import PLAYBOOKS

SWAY = 0.5  # Degrees.
DEALT_RUNS = 5000
POWERS = ((1.0, 48, 160), (0.5, 160, 160), (1.0, 72, 240), (0.5, 240, 240))  # As `power` takes.


def twin(book, name, sign):
    """The playbook with a neck that sways. Twins with opposite signs sway in opposite ways."""

    def look(scene, action):
        view, neck = book.look(scene, action)
        return Look(view, neck and neck + sign * SWAY * math.sin(scene.cycle))

    return dataclasses.replace(book, name=name, look=look)


def play_run(options, run):
    """Return one real comparison of the twins."""
    folder, start = options.folder / f"run-{run + 1}", time.perf_counter()
    is_resumed = folder.exists()
    comparison = compare(
        twin(PLAYBOOKS[options.team], "one", 1),
        twin(PLAYBOOKS[options.team], "other", -1),
        seed=run * options.budget,
        budget=options.budget,
        within=0.0,  # Every run goes on to its last look, unless it has a verdict.
        cycles=options.cycles,
        jobs=options.jobs,
        out=folder,
    )
    taken = "resumed" if is_resumed else f"{time.perf_counter() - start:.0f} s"
    print(f"Run {run + 1} ({taken}). {comparison.looks[-1]}", flush=True)
    return comparison


def spreads(values):
    """Return a match's spread, from the pairs' means, and the two ends of its 95 % interval."""
    draws = np.random.default_rng(0).choice(values, (DEALT_RUNS, len(values)))
    low, high = np.percentile(draws.std(axis=1, ddof=1), [2.5, 97.5])
    return math.sqrt(2) * np.array([values.std(ddof=1), low, high])


def dealt(values, difference, design):
    """Return the last look of many runs whose pairs are drawn from these, plus a difference."""

    def deal(rng, difference, pairs):
        """Either copy could have been called the new one, so a pair may take either sign."""
        return rng.choice(values, pairs) * rng.choice([-1, 1], pairs) + difference

    return simulate(deal, difference, DEALT_RUNS, design)


def power(values, difference, matches, budget):
    """Return the share of the dealt runs that find the difference within so many matches."""
    looks = dealt(values, difference, Design(budget, within=0.0))
    return percent(look.verdict == "better" and look.matches <= matches for look in looks)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--team", default="reference")
    for name, usual in (("runs", 20), ("budget", 160), ("cycles", 6000), ("jobs", None)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    runs = [play_run(options, run) for run in range(options.runs)]
    false = sum(run.verdict != "unclear" for run in runs)
    low, high = binomtest(false, options.runs).proportion_ci()
    print(f"{false} of {options.runs} runs gave a verdict (95 % interval {low:.0%} to {high:.0%}).")
    values = np.array([lead(pair, against_third=False) for run in runs for pair in run.pairs])
    spread, least, most = spreads(values)
    print(f"{len(values)} pairs, {np.sum(values == 0)} of them level.")
    print(f"Spread a match: {spread:.2f} ({least:.2f} to {most:.2f}).")
    print(f"Dealt into {DEALT_RUNS} runs:")
    none = dealt(values, 0.0, Design(within=0.0, cycles=options.cycles))
    print("  false verdicts in 160 matches:", percent(look.verdict != "unclear" for look in none))
    if options.cycles == MATCH_CYCLES:
        for case in POWERS:  # The power is only as certain as the spread is.
            shares = (power(values * one / spread, *case) for one in (spread, most, least))
            print("  {} goals in {} of {} matches: {} ({} to {})".format(*case, *shares))


if __name__ == "__main__":
    main()
