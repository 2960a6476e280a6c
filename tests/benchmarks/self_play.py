"""`compare` on real matches of a team against itself, where every verdict is a false one.

    self_play.py FOLDER [--team reference] [--runs 20] [--budget 160] [--cycles 6000] [--jobs J]

A team against an exact copy would prove nothing: the two matches of a pair mirror each other, and
the difference is always zero. So each copy adds a little noise of its own to its turns. The copies
are equally good, and their matches are as different as those of two real versions.

It resumes from FOLDER. Real runs are slow, so it also deals the pairs that were played into many
more runs. That shows the error rate on real goal differences, and for full matches the power too.
"""

import argparse
import dataclasses
import random
import statistics
from pathlib import Path

import numpy as np
from scipy.stats import binomtest
from sequential import percent, simulate

from soccer2d import Turn, built_in, compare
from soccer2d.match.comparison.report import lead
from soccer2d.match.comparison.sequential import Design
from soccer2d.model.rules import MATCH_CYCLES

NOISE = 0.5  # Degrees.
DEALT_RUNS = 5000


class Twin:
    """A built-in team whose turns are a little off, in a way that depends on its name."""

    def __init__(self, team, name):
        self.team, self.name = built_in(team), name

    def prepare(self):
        self.team.prepare()

    def start(self, rules):
        self.rng = random.Random(f"{self.name} {rules.types}")  # The types differ with the seed.
        return self.team.start(rules)

    def step(self, percepts):
        return [self.shaken(command) for command in self.team.step(percepts)]

    def shaken(self, command):
        if not command or not isinstance(command.body, Turn):
            return command
        moment = command.body.moment + self.rng.uniform(-NOISE, NOISE)
        return dataclasses.replace(command, body=Turn(moment))

    def close(self):
        self.team.close()


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--team", default="reference")
    for name, usual in (("runs", 20), ("budget", 160), ("cycles", 6000), ("jobs", None)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    options = parser.parse_args()
    false, values = 0, []
    for run in range(options.runs):
        comparison = compare(
            *(Twin(options.team, name) for name in ("one", "other")),
            seed=run * options.budget,
            budget=options.budget,
            within=0.0,  # Every run goes on to its last look, unless it has a verdict.
            cycles=options.cycles,
            jobs=options.jobs,
            out=options.folder / f"run-{run + 1}",
        )
        false += comparison.verdict != "unclear"
        values += [lead(pair, against_third=False) for pair in comparison.pairs]
        print(f"Run {run + 1}. {comparison.looks[-1]}", flush=True)
    low, high = binomtest(false, options.runs).proportion_ci()
    print(f"{false} of {options.runs} runs gave a verdict (95 % interval {low:.0%} to {high:.0%}).")
    spread = statistics.stdev(values) * 2**0.5
    print(f"{len(values)} pairs, {values.count(0)} of them level. Spread a match: {spread:.2f}.")

    def deal(rng, difference, pairs):
        """Either copy could have been called the new one, so a pair may take either sign."""
        return rng.choice(np.array(values), pairs) * rng.choice([-1, 1], pairs) + difference

    design = Design(within=0.0, cycles=options.cycles)
    none = simulate(deal, 0.0, DEALT_RUNS, design)
    print(f"Dealt into {DEALT_RUNS} runs with the usual budget:")
    print("  false verdicts:", percent(look.verdict != "unclear" for look in none))
    if options.cycles == MATCH_CYCLES:
        half, one = (simulate(deal, true, DEALT_RUNS, design) for true in (0.5, 1.0))
        print("  1 goal in 48:", percent(x.verdict == "better" and x.matches <= 48 for x in one))
        print("  ½ goal in 160:", percent(look.verdict == "better" for look in half))


if __name__ == "__main__":
    main()
